"""Shorthands for inserting constants and casts and products."""

from __future__ import annotations

from math import prod

from pyopt.builtin import UnrealizedCast
from pyopt.dialects import arith
from pyopt.dialects.arith.ops.constants import Constant
from pyopt.hints import TYPE_CHECKING, Iterable
from pyopt.ir import INDEX, Attribute, Float, IntegerAttr, IntegerType, Type, Value
from pyopt.rewrite.folding import constant_attr

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


def constant(b: Builder, value: int | float | Float | Attribute, type: Type | None = None) -> Value:
    """Inserts a constant. A number needs `type`, and fills it if it is a vector or tensor."""
    if isinstance(value, Attribute):
        return b.emit(Constant(value))
    attribute = None if type is None else constant_attr(value, type)
    if attribute is None:
        raise ValueError(f"there is no constant of type '{type}'")
    return b.emit(Constant(attribute))


def index(b: Builder, number: int) -> Value:
    """Inserts a constant of type `index`."""
    return b.emit(Constant(IntegerAttr(number, INDEX)))


def value_of(b: Builder, item: int | Value) -> Value:
    """`item` itself, or a new index constant if it is a number."""
    return item if isinstance(item, Value) else index(b, item)


def product(b: Builder, factors: Iterable[int | Value]) -> int | Value:
    """The values among `factors` multiplied in order, and then by the product of the numbers."""
    factors = list(factors)
    number = prod([factor for factor in factors if isinstance(factor, int)])
    values = [factor for factor in factors if isinstance(factor, Value)]
    if not values:
        return number
    total = values[0]
    for value in values[1:]:
        total = b.emit(arith.MulI(total, value))
    return total if number == 1 else b.emit(arith.MulI(total, constant(b, number, total.type)))


def signless(type: Type) -> Type:
    """The scalar type that arith computes in for `type`."""
    return IntegerType(type.width) if isinstance(type, IntegerType) else type


def with_signedness(b: Builder, value: Value, type: Type) -> Value:
    """`value` in a type that differs at most in signedness, which lowering to llvm drops."""
    return value if value.type is type else b.emit(UnrealizedCast([value], type=type))
