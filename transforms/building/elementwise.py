"""Writes long runs of elementwise arith ops briefly."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.ir import Type, Value
from pyopt.rewrite import Builder


class Elementwise:
    """Inserts ops whose types all have the shape of `model`, so that only elements are named."""

    def __init__(self, b: Builder, model: Type) -> None:
        self.b = b
        self.model = model

    def __call__(
        self, kind: type[arith.IntBinary | arith.FloatBinary], lhs: Value, rhs: Value
    ) -> Value:
        return self.b.emit(kind(lhs, rhs))

    def constants(self, element: Type, *numbers: int | float) -> list[Value]:
        return [self.constant(element, number) for number in numbers]

    def constant(self, element: Type, number: int | float) -> Value:
        return arith.constant(self.b, number, self.model.with_element_type(element))

    def cast(self, kind: type[arith.Cast], value: Value, element: Type) -> Value:
        return self.b.emit(kind(value, type=self.model.with_element_type(element)))

    def resize(self, value: Value, element: Type, fastmath: frozenset[str] | None = None) -> Value:
        """`value` converted to a float type of any width."""
        source, type = value.type.element_type, self.model.with_element_type(element)
        if source.width == element.width:
            return value
        kind = arith.ExtF if source.width < element.width else arith.TruncF
        return self.b.emit(kind(value, fastmath=fastmath, type=type))

    def compare(self, predicate: str, lhs: Value, rhs: Value) -> Value:
        return self.b.emit(arith.CmpI(predicate, lhs, rhs))

    def select(self, condition: Value, true: Value, false: Value) -> Value:
        return self.b.emit(arith.Select(condition, true, false))
