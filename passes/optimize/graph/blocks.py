"""--block-channels: images are stored as [N, C / b, H, W, b]. With b = C, their channels are last.

A layer reads one b and writes another as it goes. Every other op passes its channels on, so the
images between layers get their b together, and nothing is ever copied to change it.
"""

from __future__ import annotations

from math import prod

from pyopt.analysis.graphs import reachable
from pyopt.dialects import linalg, tensor
from pyopt.hints import Sequence, TypeVar
from pyopt.ir import DYNAMIC, F32, F64, AffineMap, Operation, Use, Value
from pyopt.ir.affine import AffineDim
from pyopt.passes.optimize.contractions.packing import CACHE_LINE
from pyopt.passes.optimize.contractions.recognition import CONTRACTION, kind_of
from pyopt.passes.optimize.targets import Target, TargetedPass
from pyopt.rewrite import Rewriter
from pyopt.transforms.building import tensors
from pyopt.transforms.constants.known import Known
from pyopt.transforms.linalg.rearrangements import reorder_loops, transposed
from pyopt.transforms.tensor.padding import padding_value

T = TypeVar("T")

_IMAGE_RANK = 3  # H, W and C
_FEWEST_BLOCKS = 4
# In blocks, a window over each channel finds its rows and weights in L1, and takes a third less
# time. A layer takes a few hundredths more, though each of its multiply-adds is much faster.
_MOST_LAYER_WORK = 24  # for each step of such a window


class BlockChannels(TargetedPass, name="block-channels"):
    """Store the channels of images in blocks, where that is faster than all of them last."""

    def run(self, op: Operation) -> None:
        known, seen = Known(), set[Value]()
        for found in op.find(linalg.Generic):
            if found.results and _slides(found) and found.result not in seen:
                images = _Images(found.result, known)
                seen.update(images.values)
                if (block := images.best_block(self.target)) != images.channels:
                    images.cut_into(block)


def _slides(op: linalg.Generic) -> bool:
    """Whether it is a pooling or a depthwise convolution, of images with their channels last."""
    if kind_of(op) in (None, CONTRACTION) or op.type.rank < _IMAGE_RANK:
        return False
    channel = op.maps[-1].results[-1]
    windows = [map for map in op.maps if not map.is_projected_permutation(allow_zeros=True)]
    return all(map.results[-1] is channel for map in windows)


class _Images:
    """The tensors that have the channels of `first`, and the loops that run over those."""

    def __init__(self, first: Value, known: Known) -> None:
        self.known = known
        self.channels, self.element = first.type.shape[-1], first.type.element_type
        self.loops: dict[linalg.Generic, set[int]] = {}
        self.is_closed = self.channels != DYNAMIC  # so every op on them can take any b
        self.values = dict.fromkeys(reachable([first], self._neighbours))

    def _neighbours(self, value: Value) -> list[Value]:
        uses, producer, found = list(value.uses), value.producer, list[Value]()
        if isinstance(producer, linalg.Generic | tensor.Pad):
            uses.append(producer.uses[-1 if isinstance(producer, linalg.Generic) else 0])
        else:
            self.is_closed = False
        for use in uses:
            op = use.op
            if isinstance(op, tensor.Pad) and op.uniform_value is not None:
                self.is_closed &= op.static_low[-1] == op.static_high[-1] == 0
                found += op.source, op.result
            elif isinstance(op, linalg.Generic) and len(op.results) == 1 and not op.index_ops:
                found += self._beside(op, use)
            else:
                self.is_closed = False
        return found

    def _beside(self, op: linalg.Generic, use: Use) -> list[Value]:
        channel = op.map_of(use).results[-1]
        if not isinstance(channel, AffineDim):
            self.is_closed = False
            return []
        self.loops.setdefault(op, set()).add(channel.position)
        alike = [x for x in op.uses if op.map_of(x).results[-1:] == (channel,)]
        found = [x.value for x in alike if x.value not in self.known and not _is_blank(x.value)]
        found += [op.result] * (op.uses[-1] in alike)
        return [value for value in found if value.type.rank >= _IMAGE_RANK]

    def _is_image(self, op: linalg.Generic, use: Use) -> bool:
        return (op.result if use is op.uses[-1] else use.value) in self.values

    # Choosing

    def best_block(self, target: Target) -> int:
        """The width of a tile of registers, or all the channels."""
        if not self.is_closed or self.element not in (F32, F64):
            return self.channels
        block = max(2 * target.lanes(self.element), CACHE_LINE * 8 // self.element.width)
        has_fixed_tiles = not target.is_scalable and not target.tile_elements
        fits = has_fixed_tiles and self.channels % block == 0
        if not fits or self.channels < _FEWEST_BLOCKS * block or not self._can_split():
            return self.channels
        windows = sum(_work(op) for op in self.loops if _slides(op))
        layers = sum(_work(op) for op in self.loops if kind_of(op) and not _slides(op))
        return block if layers <= _MOST_LAYER_WORK * windows else self.channels

    def _can_split(self) -> bool:
        """Whether each of the loops runs through one whole dimension: of an image, the last."""
        for op, loops in self.loops.items():
            for use, loop in ((use, loop) for use in op.uses for loop in loops):
                subscripts, type = op.map_of(use).results, use.value.type
                match [dim for dim, expr in enumerate(subscripts) if expr.uses_dim(loop)]:
                    case []:
                        pass
                    case [dim] if subscripts[dim] is AffineDim(loop):
                        is_misplaced = self._is_image(op, use) and dim != type.rank - 1
                        if is_misplaced or type.shape[dim] != self.channels:
                            return False
                    case _:
                        return False
        return True

    # Rewriting

    def cut_into(self, block: int) -> None:
        for op, loops in self.loops.items():
            count = op.num_loops
            for loop in loops:
                self._split_loop(op, loop, block)
            reductions = sorted(op.maps[-1].unused_dims, key=lambda loop: loop < count)
            reorder_loops(op, op.maps[-1].dim_positions + reductions)
        for value in self.values:
            shape = _blocked([*value.type.shape[:-1], self.channels // block, block])
            value.type = value.tensor_type.with_shape(shape)
        for pad in [value.producer for value in self.values]:
            if isinstance(pad, tensor.Pad):
                rw = Rewriter(pad, pad.location)
                low, high = (_blocked([*margin, 0]) for margin in (pad.mixed_low, pad.mixed_high))
                border = padding_value(rw, pad)
                rw.replace(pad, tensor.Pad.of(pad.source, low, high, border, type=pad.type))

    def _split_loop(self, op: linalg.Generic, loop: int, block: int) -> None:
        """Leaves `loop` within a block, and adds one over the blocks. Other operands are viewed."""
        rw, count, maps = Rewriter(op, op.location), op.num_loops, []
        for use, map in zip(op.uses, op.maps):
            subscripts = list(map.results)
            if map.uses_dim(loop):
                dim = subscripts.index(AffineDim(loop))
                subscripts.insert(dim, AffineDim(count))
                if self._is_image(op, use):
                    subscripts = _blocked(subscripts)
                    if use.value not in self.values:
                        use.set(_in_blocks(rw, use.value, block))
                else:
                    use.set(tensors.split(rw, use.value, dim, block))
                    if use is op.uses[-1]:
                        _join_result(op)
            maps.append(AffineMap(count + 1, 0, subscripts))
        op.indexing_maps, op.iterator_types = maps, [*op.iterators, op.iterators[loop]]


def _work(op: linalg.Generic) -> int:
    return prod(size for size in op.static_loop_sizes if size != DYNAMIC)


def _is_blank(value: Value) -> bool:
    """Those are shared by unrelated ops, and made anew."""
    return isinstance(value.producer, tensor.Empty | linalg.Fill)


def _blocked(items: Sequence[T]) -> list[T]:
    """[..., H, W, C / b, b]  ->  [..., C / b, H, W, b]"""
    *batch, height, width, blocks, block = items
    return [*batch, blocks, height, width, block]


def _in_blocks(rw: Rewriter, init: Value, block: int) -> Value:
    *sizes, _ = tensor.mixed_sizes(rw, init)
    sizes, op = _blocked([*sizes, init.type.shape[-1] // block, block]), init.producer
    if isinstance(op, tensor.Empty):
        return tensors.empty(rw, sizes, init.type.element_type)
    if isinstance(op, linalg.Fill) and op.value.type is init.type.element_type:
        return tensors.full(rw, sizes, op.value)
    split = tensors.split(rw, init, init.type.rank - 1, block)
    return transposed(rw, split, _blocked(range(split.type.rank)))


def _join_result(op: linalg.Generic) -> None:
    """Undoes the split of its init."""
    rw, type, uses, split = Rewriter(op, op.location), op.type, op.result.uses, op.uses[-1].value
    assert isinstance(split.producer, tensor.ExpandShape)
    op.result.type = split.type
    rw.after(op)
    joined = rw.emit(tensor.CollapseShape(op.result, split.producer.groups, type=type))
    for use in uses:
        use.set(joined)
