"""What the lowerings of tosa share."""

from __future__ import annotations

from pyopt.define.op import op_class
from pyopt.dialects import arith, tosa
from pyopt.dialects.tosa.checks import zero_point
from pyopt.hints import Callable
from pyopt.ir import (
    I32,
    INDEX,
    Float,
    FloatType,
    IntegerType,
    Operation,
    Type,
    Value,
)
from pyopt.passes.tosa.element_types import signless
from pyopt.rewrite import Builder, Converter, TypeConverter
from pyopt.transforms.building.elements import element_at, number, signed_range
from pyopt.transforms.building.terms import Term


class Choices:
    """The options of a conversion."""

    def __init__(self, filters_last: bool = False, reaches_infinity: bool = False) -> None:
        self.filters_last = filters_last
        self.reaches_infinity = reaches_infinity


class Signless(TypeConverter):
    """Drops signedness, which arith does not know."""

    def rule(self, type: Type) -> Type:
        return signless(type)


def choices(new: Converter) -> Choices:
    assert isinstance(new.options, Choices)
    return new.options


def is_unsigned(value: Value) -> bool:
    element = value.type.element_type
    return isinstance(element, IntegerType) and bool(element.signedness)


def is_lowerable(op: Operation) -> bool:
    """Whether all its tensors are ranked, and hold numbers that arith knows."""
    return all(
        isinstance(type, tosa.ShapeType)
        or (type.has_rank and isinstance(type.element_type, (IntegerType, FloatType)))
        for type in op.operand_types + op.types
    )


def extreme(new: Converter, like: Value, is_least: bool) -> int | Float:
    """What a search for the greatest or the least element of `like` starts from."""
    element = like.type.element_type
    if isinstance(element, FloatType):
        infinity = element.format.from_python(float("-inf" if is_least else "inf"))
        is_used = choices(new).reaches_infinity and infinity.is_inf
        return infinity if is_used else element.format.largest(is_least)
    return -(not is_least) if is_unsigned(like) else signed_range(element)[not is_least]


def widen(x: Term, type: Type, is_unsigned: bool = False) -> Term:
    """An integer in `type`, if that is wider."""
    if x.element.width >= type.width:
        return x
    return x.cast(arith.ExtUI if is_unsigned else arith.ExtSI, type)


def scale(x: Term, multiplier: Term, shift: Term, type: Type, mode: str = "SINGLE_ROUND") -> Term:
    return x.emit(tosa.ApplyScale(x.value, multiplier.value, shift.value, mode, type=type))


def zero_point_term(b: Builder, point: Value, type: Type = I32) -> Term:
    known = 0 if isinstance(point.type.element_type, FloatType) else zero_point(point)
    if known is not None:
        return number(b, known, type)
    return element_at(point, number(b, 0, INDEX)).convert(type)


def has_zero_points(op: Operation) -> bool:
    """Whether either of its last two operands may be other than 0."""
    points = op.operands[-2:]
    return isinstance(op.type.element_type, IntegerType) and any(p.const != 0 for p in points)


def named(mnemonic: str) -> Callable[..., Operation]:
    """The constructor of one of linalg's named ops."""
    return op_class(f"linalg.{mnemonic}")
