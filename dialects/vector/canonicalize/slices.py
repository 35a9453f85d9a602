"""Patterns for strided slices."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.vector.constants import COPY_LIMIT, with_constant_box
from pyopt.dialects.vector.matching import splat_scalar
from pyopt.dialects.vector.ops import (
    Broadcast,
    Extract,
    ExtractStridedSlice,
    InsertStridedSlice,
    ShapeCast,
)
from pyopt.dialects.vector.shapes import is_broadcastable
from pyopt.rewrite import Replacement, Rewriter, patterns


@patterns.on(InsertStridedSlice)
def insert_what_is_there(op: InsertStridedSlice, rw: Rewriter) -> Replacement:
    """insert(x, y)  ->  y, if both are one splat or x was taken from the same place in y."""
    part = op.value_to_store
    scalar = splat_scalar(part)
    if scalar is not None and scalar is splat_scalar(op.dest):
        return op.dest
    match part.producer:
        case ExtractStridedSlice(source, offsets) if source is op.dest and offsets == op.offsets:
            return op.dest
    return None


@patterns.on(InsertStridedSlice)
def insert_constant(op: InsertStridedSlice, rw: Rewriter) -> Replacement:
    """insert(constant, constant)  ->  constant"""
    if op.type.num_elements > COPY_LIMIT and not op.dest.has_one_use:
        return None
    constant = with_constant_box(op.dest, op.offsets, op.value_to_store)
    return None if constant is None else arith.Constant(constant)


@patterns.on(ExtractStridedSlice)
def slice_of_broadcast(op: ExtractStridedSlice, rw: Rewriter) -> Replacement:
    """slice(broadcast(x))  ->  broadcast(slice(x))"""
    broadcast = op.source.producer
    if not isinstance(broadcast, Broadcast):
        return None
    source = broadcast.source
    if not is_broadcastable(source.type, op.type):
        shape = source.type.shape
        added = op.type.rank - len(shape)
        offsets = [0 if n == 1 else offset for n, offset in zip(shape, op.offsets[added:])]
        sizes = [1 if n == 1 else size for n, size in zip(shape, op.sizes[added:])]
        source = rw.emit(ExtractStridedSlice.at(source, offsets, sizes))
    return Broadcast(source, type=op.type)


@patterns.on(ExtractStridedSlice)
def contiguous_slice_to_extract(op: ExtractStridedSlice, rw: Rewriter) -> Replacement:
    """A slice that is one whole subvector  ->  shape_cast(extract)"""
    source, sizes = op.source.vector_type, op.sizes
    count = len(sizes)
    while count and sizes[count - 1] == source.shape[count - 1]:
        count -= 1
    if source.is_scalable or count in (0, source.rank) or set(sizes[:count]) != {1}:
        return None
    # Leading unit dimensions would send the shape cast down a slow path when it is lowered.
    while count < len(sizes) - 1 and sizes[count] == 1:
        count += 1
    return ShapeCast(rw.emit(Extract.at(op.source, op.offsets[:count])), type=op.type)
