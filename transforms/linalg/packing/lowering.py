"""Turns packing and unpacking into padding, reshapes, transpositions and slices."""

from __future__ import annotations

from pyopt.define.types import signless_integer_or_index
from pyopt.dialects import affine, arith, linalg, tensor, ub
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed, as_mixed, split_mixed
from pyopt.interfaces.reshapes import collapsed_shape
from pyopt.interfaces.slices import reduction_mismatch
from pyopt.ir import DYNAMIC, FloatType, Operation, TensorType, Type, Value
from pyopt.ir.affine import AffineDim, AffineSymbol
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.tensor.padding import corner, into_corner, pad_to, type_with_sizes

single_tiles = PatternSet()
"""For ops with one tile along each tiled dimension."""

_MISSING = AffineDim(0) * AffineSymbol(0) - AffineDim(1)


class _Strips:
    """The layout between plain and packed: each count of tiles is followed by the tile's size."""

    def __init__(self, op: linalg.Relayout) -> None:
        self.order: list[int] = []  # for each dimension, the packed one
        self.groups: list[list[int]] = []  # for each plain dimension, those that it is cut into
        for dim, outer in enumerate(linalg.inverted(op.outer_order)):
            inner = [op.plain_type.rank + i for i, d in enumerate(op.inner_dims_pos) if d == dim]
            self.groups.append([len(self.order) + i for i in range(1 + len(inner))])
            self.order += [outer, *inner]
        element = op.packed_type.element_type
        self.type = TensorType([op.packed_type.shape[dim] for dim in self.order], element)
        self.whole_type = TensorType(collapsed_shape(self.type.shape, self.groups), element)


def _only_pads(op: linalg.Relayout) -> bool:
    dims = list(op.inner_dims_pos)
    return dims == list(range(len(dims))) and set(op.tile_counts) <= {1}


def _filler(b: Builder, element: Type) -> Value:
    """For the border of a pad that adds nothing."""
    has_zero = isinstance(element, FloatType) or signless_integer_or_index.accepts(element)
    return arith.constant(b, 0, element) if has_zero else b.emit(ub.Poison(type=element))


def lower_pack(op: linalg.Pack, rw: Rewriter, by_slices: bool = True) -> list[Operation] | Refusal:
    """Replaces `op`, and returns the ops that do its work.

    With `by_slices`, a single tile is inserted rather than reshaped and transposed.
    """
    if not op.is_on_tensors:
        return Refusal("it is not on tensors")
    rw.before(op)
    strips, rank = _Strips(op), op.plain_type.rank
    high: list[Mixed] = [0] * rank
    for dim, tile in zip(op.inner_dims_pos, op.tiles):
        size = tensor.mixed_size(rw, op.source, dim)
        count = tensor.mixed_size(rw, op.dest, op.outer_order.index(dim))
        high[dim] = affine.folded_apply(rw, _MISSING, [count, size, tile])
    border = op.padding_value or _filler(rw, op.type.element_type)
    pad = rw.insert(tensor.Pad.of(op.source, [0] * rank, high, border))
    shape = list(map(max, pad.type.shape, strips.whole_type.shape))  # static if either is
    pad.result.type = TensorType(shape, border.type)
    whole = tensor.cast_to(rw, pad.result, strips.whole_type)
    if by_slices and _only_pads(op) and not reduction_mismatch(op.type, whole.type):
        rw.replace(op, into_corner(rw, whole, op.dest, tensor.mixed_sizes(rw, op.dest)))
        return [pad]
    sizes = tensor.expanded_sizes(rw, whole, strips.groups, strips.type)
    sizes = sizes or [tensor.mixed_size(rw, op.dest, dim) for dim in strips.order]
    expand = rw.insert(tensor.ExpandShape.of(whole, strips.groups, sizes, strips.type))
    transpose = linalg.Transpose(expand.result, op.dest, linalg.inverted(strips.order))
    rw.replace(op, transpose)
    return [pad, expand, transpose]


def _transpose(
    b: Builder, source: Value, sizes: Sequence[Mixed], order: Sequence[int]
) -> linalg.Transpose:
    empty = b.emit(tensor.Empty.of([sizes[dim] for dim in order], source.type.element_type))
    return b.insert(linalg.Transpose(source, empty, order))


def lower_unpack(
    op: linalg.UnPack, rw: Rewriter, by_slices: bool = True
) -> list[Operation] | Refusal:
    """The inverse of `lower_pack`."""
    if not op.is_on_tensors:
        return Refusal("it is not on tensors")
    rw.before(op)
    count = len(op.tiles)
    if by_slices and _only_pads(op) and count in (0, op.type.rank):
        slice = corner(rw, op.source, [*[1] * count, *tensor.mixed_sizes(rw, op.dest)], op.type)
        rw.replace(op, slice)
        return [slice]
    strips = _Strips(op)
    transpose = _transpose(rw, op.source, tensor.mixed_sizes(rw, op.source), strips.order)
    collapse = rw.insert(tensor.CollapseShape(transpose.result, strips.groups))
    slice = corner(rw, collapse.result, tensor.mixed_sizes(rw, op.dest), op.type)
    rw.replace(op, linalg.Copy([slice.result], [op.dest]))
    return [transpose.init.producer or transpose, transpose, collapse, slice]


def _has_one_tile(op: linalg.Relayout) -> bool:
    counts = [op.tile_counts[dim] for dim in op.inner_dims_pos]
    # MLIR looks at these instead, having permuted the outer sizes the wrong way.
    counts += [op.packed_type.shape[op.outer_order[dim]] for dim in op.inner_dims_pos]
    return op.is_on_tensors and set(counts) <= {1}


def _size(b: Builder, value: Value, dim: int) -> Mixed:
    size = value.type.shape[dim]
    return b.emit(tensor.Dim(value, arith.index(b, dim))) if size == DYNAMIC else size


@single_tiles.on(linalg.Pack)
def pack_one_tile(op: linalg.Pack, rw: Rewriter) -> Replacement:
    """pack(x)  ->  insert_slice(transpose(pad(x)))"""
    dims, source, rank = op.inner_dims_pos, op.source, op.plain_type.rank
    untiled = [dim for dim in range(rank) if dim not in dims]
    long = [dim for dim in op.outer_order if op.tile_counts[dim] != 1]
    if not _has_one_tile(op) or long != sorted(long):
        return None
    tiles = dict(zip(dims, map(as_mixed, op.tiles)))
    if op.padding_value is not None:
        source = pad_to(rw, source, [tiles.get(d) for d in range(rank)], op.padding_value).result
    sizes = [tiles[dim] if dim in tiles else _size(rw, source, dim) for dim in range(rank)]
    source = tensor.cast_to(rw, source, type_with_sizes(source, sizes))
    if long:  # the dimensions of size 1 must be where the packed tensor has them
        untiled.sort(key=op.outer_order.index)
    tile = _transpose(rw, source, sizes, [*untiled, *dims]).result
    counts = [1 if dim in tiles else sizes[dim] for dim in op.outer_order]
    return into_corner(rw, tile, op.dest, [*counts, *tiles.values()])


@single_tiles.on(linalg.UnPack)
def unpack_one_tile(op: linalg.UnPack, rw: Rewriter) -> Replacement:
    """unpack(x)  ->  insert_slice(extract_slice(transpose(extract_slice(x))))"""
    if not _has_one_tile(op):
        return None
    counts = [_size(rw, op.source, dim) for dim in range(op.type.rank)]
    long = {dim: count for dim, count in zip(op.outer_order, counts) if count != 1}
    sizes, dims = [*long.values(), *op.tiles], [*long, *op.inner_dims_pos]
    type = TensorType(split_mixed(sizes)[0], op.type.element_type)
    tile = corner(rw, op.source, [*counts, *op.tiles], type).result
    order = sorted(range(len(dims)), key=dims.__getitem__)
    tile = _transpose(rw, tile, sizes, order).result
    kept = {dim: tensor.mixed_size(rw, op.dest, dim) for dim in sorted(dims)}
    tile = corner(rw, tile, list(kept.values())).result
    return into_corner(rw, tile, op.dest, [kept.get(dim, 1) for dim in range(op.type.rank)])
