"""What keeps math ops from trapping."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds, Claims, safety_claims
from pyopt.dialects import math


@safety_claims.on(math.IPowI)
def claim_power(op: math.IPowI, b: Bounds) -> Claims:
    """A negative power of 0 divides by it."""
    if op.lhs.const:
        return []
    return [b[op.rhs.const if isinstance(op.rhs.const, int) else op.rhs]]
