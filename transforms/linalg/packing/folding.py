"""Patterns that make the ops beside a pack or an unpack a part of it."""

from __future__ import annotations

from pyopt.dialects import linalg, tensor
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, Operation, Type
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.linalg.packing.operands import Layout
from pyopt.transforms.tensor.padding import is_corner, padding_value

into_packing = PatternSet()
into_empty = PatternSet()


@into_empty.on(linalg.Pack, linalg.UnPack)
def skip_empty(op: linalg.Relayout, rw: Rewriter) -> Replacement:
    """There is nothing to move in an empty tensor."""
    has_border = isinstance(op, linalg.Pack) and op.padding_value is not None
    return op.dest if isinstance(op.source.producer, tensor.Empty) and not has_border else None


def _needs_all_tiles(op: linalg.Relayout, plain: Type) -> bool:
    """Whether a tensor of type `plain` is known to reach into the last tile of each dimension."""
    for dim, tile in zip(op.inner_dims_pos, op.static_inner_tiles):
        size, count = plain.shape[dim], op.tile_counts[dim]
        if DYNAMIC in (size, count, tile) or count * tile - size >= tile:
            return False
    return True


@into_packing.on(linalg.Pack)
def absorb_pad(op: linalg.Pack, rw: Rewriter) -> Replacement:
    """pack(pad(x))  ->  pack(x)"""
    pad, own = op.source.producer, op.padding_value
    if not isinstance(pad, tensor.Pad) or pad.nofold or not pad.has_zero_low:
        return None
    border = pad.uniform_value
    if border is None or (
        own is not None and (own.constant or own) is not (border.constant or border)
    ):
        return None
    if not pad.padded_dims <= set(op.inner_dims_pos) or not _needs_all_tiles(op, pad.source.type):
        return None
    return Layout.of(op).pack(pad.source, op.dest, padding_value(rw, pad))


@into_packing.on(tensor.ExtractSlice)
def absorb_slice(op: tensor.ExtractSlice, rw: Rewriter) -> Replacement:
    """extract_slice(unpack(x))  ->  unpack(x)"""
    unpack = op.source.producer
    if not isinstance(unpack, linalg.UnPack) or not is_corner(op):
        return None
    for dim, (size, whole) in enumerate(zip(op.type.shape, unpack.type.shape)):
        if dim not in unpack.inner_dims_pos and (size != whole or size == DYNAMIC):
            return None
    if not _needs_all_tiles(unpack, op.type):
        return None
    dest = rw.emit(tensor.Empty.of(op.mixed_sizes, op.type.element_type))
    return Layout.of(unpack).unpack(unpack.source, dest)


def _permutation(op: Operation | None) -> Sequence[int] | None:
    """That of a linalg.transpose on tensors, or of another op that does the same."""
    if not isinstance(op, linalg.Structured) or len(op.uses) != 2 or len(op.results) != 1:
        return None
    read, written = op.maps
    if not (read.is_permutation and written.is_permutation and op.is_parallel):
        return None
    if len(op.body.ops) != 1 or op.yielded != op.body.arguments[:1]:
        return None
    if read is written and not isinstance(op, linalg.Transpose):
        return None
    return [read.dim_positions.index(loop) for loop in written.dim_positions]


def _permuted(op: linalg.Relayout, order: Sequence[int]) -> Layout | None:
    """The layout of `op` with its packed tensor transposed, if the tiles stay innermost."""
    rank = op.plain_type.rank
    if any(dim >= rank for dim in order[:rank]):
        return None
    return Layout.of(op).permuted(order[:rank], [dim - rank for dim in order[rank:]])


@into_packing.on(linalg.Structured)
def absorb_later_transpose(op: linalg.Structured, rw: Rewriter) -> Replacement:
    """transpose(pack(x))  ->  pack(x), and the same for unpack"""
    order = _permutation(op)
    source = op.operands[0].producer if order is not None else None
    if order is not None and isinstance(source, linalg.UnPack):
        layout = Layout.of(source).renamed(linalg.inverted(order))
        return layout.unpack(source.source, op.init_values[0])
    if order is None or not isinstance(source, linalg.Pack):
        return None
    new = _permuted(source, order)
    if new is None:
        return None
    packed = new.pack(source.source, new.empty(rw, source.source), source.padding_value)
    return tensor.cast_to(rw, rw.emit(packed), op.type)


@into_packing.on(linalg.Pack, linalg.UnPack)
def absorb_earlier_transpose(op: linalg.Relayout, rw: Rewriter) -> Replacement:
    """pack(transpose(x))  ->  pack(x), and the same for unpack"""
    transpose = op.source.producer
    order = _permutation(transpose)
    if transpose is None or order is None:
        return None
    source = transpose.operands[0]
    if isinstance(op, linalg.Pack):
        layout = Layout.of(op).renamed(order)
        packed = layout.pack(source, layout.empty(rw, source), op.padding_value)
        return tensor.cast_to(rw, rw.emit(packed), op.type)
    new = _permuted(op, linalg.inverted(order))
    if new is None:
        return None
    dest = rw.emit(tensor.Empty.of(op.reify_shapes(rw)[0], op.type.element_type))
    return new.unpack(source, dest)
