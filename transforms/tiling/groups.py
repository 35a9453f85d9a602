"""One loop around several ops, in which each runs a tile and hands it to the next."""

from __future__ import annotations

from itertools import combinations
from math import prod

from pyopt.dialects import memref, tensor
from pyopt.hints import Any, Collection, Mapping, Sequence, TypeAlias
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.interfaces.mixed import Mixed
from pyopt.interfaces.slices import Slice
from pyopt.interfaces.tiling import Tile, Tileable, Tiled, tiling_model
from pyopt.ir import Operation, TensorType, Value
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.building.emitter import Emitter, Number, ceil_div, tentatively
from pyopt.transforms.tensor.creation import stay_empty
from pyopt.transforms.tiling.coverage import is_same_place
from pyopt.transforms.tiling.loops import Tiler

Group: TypeAlias = "Mapping[Operation, Sequence[int | None]]"
"""Ops in the order they run. Each of their loops is cut like one of the last op's, or is whole.

The caller has made sure that an op takes just the tile that an earlier one makes.
"""


def tile_on_tensors(group: Group, sizes: Sequence[Mixed], order: Sequence[int]) -> None:
    """Replaces the last op, which has one result, by an scf.forall. The others stay."""
    tiler = _GroupTiler(group, sizes, order)
    (loop,) = tiler.in_forall(None).loops
    for slice in loop.find(tensor.ExtractSlice):
        with tiler.rw.before(slice):
            if isinstance(empty := stay_empty(slice, tiler.rw), Value):
                tiler.rw.replace(slice, empty)


class _GroupTiler(Tiler):
    def __init__(self, group: Group, sizes: Sequence[Mixed], order: Sequence[int]) -> None:
        *_, last = group
        super().__init__(_model(last), sizes, Rewriter(last, last.location), order)
        self.group = group
        self.first = last
        """The first of the ops that update the result in turn."""
        while (earlier := _init_of(self.first).producer) and earlier in group:
            self.first = earlier

    def destinations(self) -> list[Value]:
        return [_init_of(self.first)]

    def run_tile(
        self, tile: Tile, indices: Sequence[Value], carried: Sequence[Value]
    ) -> tuple[Tiled, list[Tile]]:
        tiles = _run_tiles(self.rw, self.group, tile, {})
        start = _init_of(tiles[self.first].ops[-1]).producer
        assert start is not None
        start.uses[0].set(carried[0])
        return tiles[self.op], [self.model.result_tile(self.rw, self.op.result, tile)]


def tile_on_buffers(
    group: Group, depth: int, temporaries: Mapping[Value, Collection[int]], threads: int
) -> None:
    """Replaces the ops by one loop over the iterations of the last one's first `depth` loops.

    Each of the `threads` takes a share, with its own `temporaries`: those have size 1 in the
    dimensions given.
    """
    *_, last = group
    with tentatively(last) as e, e.b.after(last):  # a model asks for its sizes before its op
        sizes = list(map(e.number, _model(last).domain(e.b)[:depth]))
        count: Number = prod(sizes)
        if threads == 1:
            _run_share(e, group, temporaries, sizes, 0, count)
        else:
            share = e.max(ceil_div(count, threads), 1)
            with e.loop(0, count, share, parallel=True) as first:
                _run_share(e, group, temporaries, sizes, first, e.min(first + share, count))
    for op in group:
        op.erase()


def _run_share(
    e: Emitter,
    group: Group,
    temporaries: Mapping[Value, Collection[int]],
    sizes: Sequence[Number],
    first: Number,
    end: Number,
) -> None:
    own = {}
    for buffer, units in temporaries.items():
        shape = [1 if dim in units else e.size(buffer, dim) for dim in range(buffer.type.rank)]
        own[buffer] = e.allocate(buffer.type.element_type, shape)
    with e.loop(first, end) as number:
        tile = Tile(e.values(e.delinearize(number, sizes)), [1] * len(sizes))
        for tiled in _run_tiles(e.b, group, tile, own).values():
            _merge_equal(tiled.slices)
    for buffer in own.values():
        e.b.insert(memref.Dealloc(buffer))


def _merge_equal(slices: Sequence[Operation]) -> None:
    """So that an op that works in place is still seen to."""
    for one, other in combinations([x for x in slices if isinstance(x, Slice)], 2):
        if one.operands[0] is other.operands[0] and is_same_place(one, other):
            other.replace_uses(one.results)


def _run_tiles(
    b: Builder, group: Group, tile: Tile, given: Mapping[Value, Value]
) -> dict[Operation, Tiled]:
    """Any slice of an array that is `given`, or that the group makes, is the part at hand."""
    parts, tiles = dict(given), {}
    for op, loops in group.items():
        model = _model(op)
        ranges = [
            (0, size) if loop is None else (tile.offsets[loop], tile.sizes[loop])
            for loop, size in zip(loops, model.domain(b))
        ]
        tiled, kept = model.tile(b, Tile.of(ranges)), []
        for slice in tiled.slices:
            if (part := parts.get(slice.operands[0])) is None:
                kept.append(slice)
                continue
            with b.before(slice):
                is_tensor = isinstance(slice.type, TensorType)
                slice.replace_uses([tensor.cast_to(b, part, slice.type) if is_tensor else part])
            slice.erase()
        parts.update(zip(op.results, tiled.values))
        tiles[op] = Tiled(tiled.ops, kept, tiled.values)
    return tiles


def _model(op: Operation) -> Tileable[Any]:
    model = tiling_model(op)
    assert model is not None
    return model


def _init_of(op: Operation) -> Value:
    assert isinstance(op, DestinationStyle)
    return op.init_values[0]
