"""What the ops compute for single elements. None where there is no such number."""

from __future__ import annotations

from pyopt.dialects import tosa
from pyopt.hints import Any, cast
from pyopt.ir import I1, Float, FloatType, IntegerType, Operation, Type
from pyopt.ir.attributes import wrap_to_type
from pyopt.ir.floats.encoding import TO_NEAREST_EVEN
from pyopt.ir.integers import quotient


def limits(type: Type) -> tuple[int, int]:
    """The least and the greatest integer of `type`."""
    if type is I1 or (isinstance(type, IntegerType) and type.signedness):
        return 0, (1 << type.width) - 1
    return -1 << type.width - 1, (1 << type.width - 1) - 1


def order(a: Any, b: Any) -> int | None:
    """As `Float.compare`, for integers too."""
    return a.compare(b) if isinstance(a, Float) else (a > b) - (a < b)


def combine(op: Operation, a: Any, b: Any) -> int | Float | None:
    """The result of an op with two operands."""
    type = op.type.element_type
    match op:
        case tosa.Equal():
            return int(order(a, b) == 0)
        case tosa.Greater():
            return int(order(a, b) == 1)
        case tosa.GreaterEqual():
            return int(order(a, b) in (0, 1))
        case tosa.IntDiv():
            result = quotient(a, b) if b else None
        case tosa.Mul():
            if isinstance(a, Float):
                return a * cast("Float", b)
            shift = op.shift.const
            if not isinstance(shift, int) or shift < 0:
                return None
            result = (a * b + (1 << shift >> 1)) >> shift
        case _:
            result = a + b if isinstance(op, tosa.Add) else a - b
    return wrap_to_type(result, type) if isinstance(result, int) else result


def converted(number: int | Float, type: Type) -> int | Float | None:
    """The result of a cast."""
    if type is I1:
        return int(not number.is_zero if isinstance(number, Float) else number != 0)
    if isinstance(type, FloatType):
        return (
            number.convert(type.format)[0]
            if isinstance(number, Float)
            else type.format.from_int(number)
        )
    if not isinstance(number, Float):
        return wrap_to_type(number, type)
    low, high = limits(type)
    if number.is_nan:
        return 0
    whole = number.round_to_integral(TO_NEAREST_EVEN).to_int(type.width, low < 0)
    return (low if number.is_negative else high) if whole is None else whole
