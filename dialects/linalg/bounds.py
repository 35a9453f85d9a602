"""What structured ops say of the bounds of their indices, and need of their sizes."""

from __future__ import annotations

from pyopt.analysis.bounds import (
    Bounds,
    Claims,
    Exact,
    claim_static_shapes,
    safety_claims,
    value_bounds,
)
from pyopt.dialects import linalg
from pyopt.ir import Value
from pyopt.ir.affine import AffineDim


@value_bounds.on(linalg.Index)
def bound_index(op: linalg.Index, value: Value, b: Bounds) -> Exact:
    parent = op.parent_op
    assert isinstance(parent, linalg.Structured)
    operand, dim = parent.loop_sources[op.dim]
    b.assume(b[value], b.size(parent.operands[operand], dim) - b[value] - 1)
    return None


@safety_claims.on(linalg.Structured)
def claim_sizes(op: linalg.Structured, b: Bounds) -> Claims:
    if all(type.has_static_shape for type in op.operand_types):
        return []  # as the verifier has seen to
    sizes = [b.size(op.uses[operand].value, dim) for operand, dim in op.loop_sources]
    claims = []
    for value, map in zip(op.operands, op.maps):
        for dim, expr in enumerate(map.results[: value.type.rank]):
            last = expr.replace_dims_and_symbols([size - 1 for size in sizes], [])
            room = b.size(value, dim) - last - 1
            claims += [room, -room] if isinstance(expr, AffineDim) else [room]
    return claims


safety_claims.add(linalg.Relayout, claim_static_shapes)
