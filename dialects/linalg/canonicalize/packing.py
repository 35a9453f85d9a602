"""Patterns for pack and unpack.

An unpack of a pack is otherwise left as it is, so that the two may still come to cancel.
"""

from __future__ import annotations

from pyopt.dialects import tensor
from pyopt.dialects.linalg import Pack, Relayout, UnPack
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.interfaces.mixed import as_mixed, same_mixed, split_mixed
from pyopt.ir import DYNAMIC, Value
from pyopt.rewrite import Replacement, Rewriter, patterns


def _with_tensors(rw: Rewriter, op: Relayout, source: Value, dest: Value) -> Value:
    """Does what `op` does on tensors of more static types, and casts the result back."""
    new = rw.insert_like(op, [source, dest, *op.operands[2:]], [dest.type])
    inner = new.packed_type.shape[new.plain_type.rank :]
    tiles = [tile if size == DYNAMIC else size for size, tile in zip(inner, op.tiles)]
    assert isinstance(new, Pack | UnPack)
    new.static_inner_tiles, new.inner_tiles = split_mixed(tiles)
    return tensor.cast_to(rw, new.result, op.type)


@patterns.on(Relayout, benefit=2, group="linalg")
def absorb_casts(op: Relayout, rw: Rewriter) -> Replacement:
    """pack(cast(x))  ->  cast(pack(x)), where the cast only forgets sizes."""
    source, dest = tensor.uncast(op.source), tensor.uncast(op.dest)
    if source is op.source and dest is op.dest:
        return None
    return _with_tensors(rw, op, source, dest)


@patterns.on(Relayout)
def cancel_inverse(op: Relayout, rw: Rewriter) -> Replacement:
    """pack(unpack(x))  ->  x, and unpack(pack(x))  ->  x"""
    inner = op.source.producer
    if not isinstance(inner, Relayout) or inner.name == op.name or inner.source.type is not op.type:
        return None
    is_padded = any(isinstance(o, Pack) and o.padding_value is not None for o in (op, inner))
    is_alike = (op.inner_dims_pos, op.outer_order) == (inner.inner_dims_pos, inner.outer_order)
    if is_padded or not is_alike or not all(map(same_mixed, op.tiles, inner.tiles)):
        return None
    return inner.source


@patterns.on(Pack)
def drop_needless_padding(op: Pack, rw: Rewriter) -> Replacement:
    if op.padding_value is None or not op.has_only_full_tiles:
        return None
    op.padding_value = None
    return op


@patterns.on(UnPack)
def skip_overwritten_dest(op: UnPack, rw: Rewriter) -> Replacement:
    """unpack(x, op(outs(y)))  ->  unpack(x, y)"""
    writer = op.dest.producer
    if not isinstance(writer, DestinationStyle) or isinstance(op.source.producer, Pack):
        return None
    op.dest = writer.tied_init(op.dest).value
    return op


def _cuts_only_padding(op: UnPack, slice: tensor.ExtractSlice) -> bool:
    """Whether the slice keeps a part of every tile."""
    if slice.type.rank != op.type.rank or not (slice.has_zero_offsets and slice.has_unit_strides):
        return False
    tiles = dict(zip(op.inner_dims_pos, op.static_inner_tiles))
    for dim, (count, size) in enumerate(zip(op.tile_counts, slice.type.shape)):
        tile = tiles.get(dim, 1)
        if DYNAMIC in (count, size, tile) or count * tile - size >= tile:
            return False
    return True


@patterns.on(UnPack)
def unpack_into_slice(op: UnPack, rw: Rewriter) -> Replacement:
    """extract_slice(unpack(x, y))  ->  unpack(x, extract_slice(y))"""
    slice = op.users[0] if op.results and op.result.has_one_use else None
    if not isinstance(slice, tensor.ExtractSlice) or not _cuts_only_padding(op, slice):
        return None
    if isinstance(op.source.producer, Pack):
        return None
    lists = [[as_mixed(item) for item in items] for items in slice.mixed_lists]
    dest = rw.emit(tensor.ExtractSlice.of(op.dest, lists[0], lists[1], lists[2]))
    rw.replace(slice, rw.insert_like(op, [op.source, dest, *op.inner_tiles], [dest.type]))
    rw.erase(op)
    return op


@patterns.on(Relayout)
def share_untiled_sizes(op: Relayout, rw: Rewriter) -> Replacement:
    """A dimension that is not tiled has one size in both tensors."""
    if not op.results or (isinstance(op, UnPack) and isinstance(op.source.producer, Pack)):
        return None
    plain, packed = list(op.plain_type.shape), list(op.packed_type.shape)
    for outer, dim in enumerate(op.outer_order):
        if dim not in op.inner_dims_pos:
            plain[dim] = packed[outer] = max(plain[dim], packed[outer])
    shapes = (plain, packed) if isinstance(op, Pack) else (packed, plain)
    source, dest = [
        tensor.cast_to(rw, value, value.tensor_type.with_shape(shape))
        for value, shape in zip((op.source, op.dest), shapes)
    ]
    if source is op.source and dest is op.dest:
        return None
    return _with_tensors(rw, op, source, dest)
