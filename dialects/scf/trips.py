"""How often a loop runs."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.interfaces.mixed import Mixed, constant_int
from pyopt.ir import Value, unsigned


def trip_count(lower: Mixed, upper: Mixed, step: Mixed, is_unsigned: bool = False) -> int | None:
    """The number of iterations, if it is known. A step that is not positive allows none."""

    def number(item: Mixed) -> int | None:
        value = constant_int(item)
        if value is not None and is_unsigned and isinstance(item, Value):
            return unsigned(value, item.type.width)
        return value

    first, end, stride = number(lower), number(upper), number(step)
    if lower is upper or stride == 0:
        return 0
    distance = None
    if first is not None and end is not None:
        distance = end - first
    elif isinstance(upper, Value) and isinstance(sum := upper.producer, arith.AddI):
        is_exact = ("nuw" if is_unsigned else "nsw") in sum.overflow
        distance = number(sum.rhs) if is_exact and sum.lhs is lower else None
    if distance is not None and distance <= 0:
        return 0
    if distance is None or stride is None:
        return None
    return max(0, -(-distance // stride))
