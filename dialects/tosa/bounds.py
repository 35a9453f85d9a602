"""What keeps tosa ops from trapping."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds, Claims, claim_static_shapes, safety_claims
from pyopt.dialects import tosa

safety_claims.add("tosa", claim_static_shapes)


@safety_claims.on(tosa.Gather, tosa.Scatter)
def claim_indices(op: tosa.Gather | tosa.Scatter, b: Bounds) -> Claims:
    return [b[-1]]


@safety_claims.on(tosa.IntDiv)
def claim_divisor(op: tosa.IntDiv, b: Bounds) -> Claims:
    return [b[-1]] if op.rhs.const in (None, 0, -1) else claim_static_shapes(op, b)
