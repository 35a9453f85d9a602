"""What tensor ops say of sizes."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds, Claims, Exact, safety_claims, size_bounds, value_bounds
from pyopt.dialects import tensor
from pyopt.interfaces.slices import without_dims
from pyopt.ir import Value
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
