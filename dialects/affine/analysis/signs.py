"""Proves that indices and counts are not negative."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds
from pyopt.dialects.affine.operands import Applied, composed
from pyopt.ir import Operation


def can_be_negative(applied: Applied, op: Operation) -> bool:
    """Whether any result may be negative, given the loops and conditions around `op`."""
    map, values = composed(*applied)
    if (numbers := map.constant_results) is not None:
        return min(numbers, default=0) < 0
    b = Bounds(at=op)
    return not b.proves(*b.apply(map, values))
