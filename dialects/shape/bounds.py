"""What keeps shape ops from trapping."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds, Claims, safety_claims
from pyopt.dialects import shape
from pyopt.ir import INDEX


@safety_claims.on(shape.Div)
def claim_divisor(op: shape.Div, b: Bounds) -> Claims:
    """Only the ops on `index` are lowered; a `!shape.size` can hold an error."""
    return [b[op.rhs] - 1] if op.type is INDEX else []
