"""What tensor ops say of sizes."""

from __future__ import annotations

from math import prod

from pyopt.analysis.bounds import Bounds, Claims, Exact, safety_claims, size_bounds, value_bounds
from pyopt.dialects import tensor
from pyopt.interfaces.slices import without_dims
from pyopt.ir import DYNAMIC, Value
from pyopt.ir.affine import as_expr


@value_bounds.on(tensor.Dim)
def bound_size(op: tensor.Dim, value: Value, b: Bounds) -> Exact:
    b.assume(b[value])
    return None if op.position is None else b.size(op.source, op.position)


@value_bounds.on(tensor.Rank)
def bound_rank(op: tensor.Rank, value: Value, b: Bounds) -> Exact:
    return b[op.tensor.type.rank] if op.tensor.type.has_rank else None


@size_bounds.on(tensor.Cast)
def size_cast(op: tensor.Cast, value: Value, dim: int, b: Bounds) -> Exact:
    return b.size(op.source, dim) if op.source.type.has_rank else None


@size_bounds.on(tensor.Sized)
def size_new(op: tensor.Sized, value: Value, dim: int, b: Bounds) -> Exact:
    return b[op.mixed_sizes[dim]]


@size_bounds.on(tensor.ExtractSlice)
def size_slice(op: tensor.ExtractSlice, value: Value, dim: int, b: Bounds) -> Exact:
    return b[without_dims(op.mixed_sizes, op.dropped_dims)[dim]]


@size_bounds.on(tensor.Pad)
def size_padded(op: tensor.Pad, value: Value, dim: int, b: Bounds) -> Exact:
    return b[op.mixed_low[dim]] + b.size(op.source, dim) + b[op.mixed_high[dim]]


@size_bounds.on(tensor.Concat)
def size_concatenated(op: tensor.Concat, value: Value, dim: int, b: Bounds) -> Exact:
    parts = op.inputs if dim == op.dim else op.inputs[:1]
    return sum((b.size(part, dim) for part in parts), as_expr(0))


@safety_claims.on(tensor.Extract, tensor.Insert)
def claim_element(op: tensor.Extract | tensor.Insert, b: Bounds) -> Claims:
    whole = op.tensor if isinstance(op, tensor.Extract) else op.dest
    return b.claim_within(whole, [b[index] for index in op.indices])


@safety_claims.on(tensor.TensorSlice)
def claim_slice(op: tensor.TensorSlice, b: Bounds) -> Claims:
    claims = []
    for dim, items in enumerate(zip(*op.mixed_lists)):
        offset, size, stride = (b[item] for item in items)
        last = offset + (size - 1) * stride
        claims += [offset, size, stride, b.size(op.whole, dim) - last - 1]
    return claims


@safety_claims.on(tensor.Gather, tensor.Scatter)
def claim_coordinates(op: tensor.Gather | tensor.Scatter, b: Bounds) -> Claims:
    return [b[-1]]


@safety_claims.on(tensor.Pad)
def claim_padding(op: tensor.Pad, b: Bounds) -> Claims:
    return [b[amount] for amount in (*op.mixed_low, *op.mixed_high)]


@safety_claims.on(tensor.Sized)
def claim_sizes(op: tensor.Sized, b: Bounds) -> Claims:
    return [b[size] for size in op.mixed_sizes]


@safety_claims.on(tensor.Cast)
def claim_cast(op: tensor.Cast, b: Bounds) -> Claims:
    if not op.source.type.has_rank:
        return [b[-1]] if op.type.has_rank else []
    known = [dim for dim, size in enumerate(op.type.shape) if size != DYNAMIC]
    return b.claim_equal((b.size(op.source, dim), b[op.type.shape[dim]]) for dim in known)


@safety_claims.on(tensor.Concat)
def claim_concatenation(op: tensor.Concat, b: Bounds) -> Claims:
    others = [dim for dim in range(op.type.rank) if dim != op.dim]
    return b.claim_equal((b.size(v, n), b.size(op.inputs[0], n)) for v in op.inputs for n in others)


@safety_claims.on(tensor.ExpandShape)
def claim_expansion(op: tensor.ExpandShape, b: Bounds) -> Claims:
    sizes = [b[size] for size in op.mixed_output_shape]
    products = [prod((sizes[dim] for dim in group), start=as_expr(1)) for group in op.groups]
    return sizes + b.claim_equal((b.size(op.reshaped, n), p) for n, p in enumerate(products))


@safety_claims.on(tensor.Reshape)
def claim_reshape(op: tensor.Reshape, b: Bounds) -> Claims:
    return [] if op.source.type.has_static_shape and op.type.has_static_shape else [b[-1]]
