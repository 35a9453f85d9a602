"""What memref ops say of sizes."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds, Claims, Exact, safety_claims, size_bounds, value_bounds
from pyopt.dialects import memref
from pyopt.interfaces.mixed import merge_mixed
from pyopt.interfaces.slices import without_dims
from pyopt.interfaces.views import View
from pyopt.ir import Operation, Value


@safety_claims.on(memref.AssumeAlignment, memref.DistinctObjects)
def claim_promise(op: Operation, b: Bounds) -> Claims:
    """A false promise is undefined where it is made, and this one may hold only where it stands."""
    return [b[-1]]


@value_bounds.on(memref.Dim)
def bound_size(op: memref.Dim, value: Value, b: Bounds) -> Exact:
    b.assume(b[value])
    return None if op.constant_index is None else b.size(op.source, op.constant_index)


@value_bounds.on(memref.Rank)
def bound_rank(op: memref.Rank, value: Value, b: Bounds) -> Exact:
    return b[op.memref.type.rank] if op.memref.type.has_rank else None


@value_bounds.on(memref.ExtractStridedMetadata)
def bound_metadata(op: memref.ExtractStridedMetadata, value: Value, b: Bounds) -> Exact:
    return b.size(op.source, value.index - 2) if value in op.sizes else None


@size_bounds.on(memref.Allocation, memref.View)
def size_new(op: memref.Allocation | memref.View, value: Value, dim: int, b: Bounds) -> Exact:
    sizes = op.sizes if isinstance(op, memref.View) else op.dynamic_sizes
    return b[merge_mixed(op.type.shape, sizes)[dim]]


@size_bounds.on(memref.Cast, memref.MemorySpaceCast, memref.AssumeAlignment)
def size_cast(op: View, value: Value, dim: int, b: Bounds) -> Exact:
    return b.size(op.view_source, dim) if op.view_source.type.has_rank else None


@size_bounds.on(memref.SubView)
def size_subview(op: memref.SubView, value: Value, dim: int, b: Bounds) -> Exact:
    return b[without_dims(op.mixed_sizes, op.dropped_dims)[dim]]


@size_bounds.on(memref.ReinterpretCast)
def size_reinterpreted(op: memref.ReinterpretCast, value: Value, dim: int, b: Bounds) -> Exact:
    return b[op.mixed_sizes[dim]]
