"""What all tosa ops have in common, and constants."""

from __future__ import annotations

from pyopt.define import Op, attribute, attrs, operand, result
from pyopt.dialects.tosa import types
from pyopt.dialects.tosa.attributes import NAN_MODE
from pyopt.dialects.tosa.checks import Shape, shape_of
from pyopt.hints import Sequence
from pyopt.ir import CONSTANT, PURE, Attribute, BaseTensorType, ElementsAttr, Type, Value


class Operator(Op):
    """Any tosa op."""

    def infer_shapes(self) -> Sequence[Shape]:
        """The shape of each result, as far as operands and attributes tell."""
        return [None] * len(self.results)


class Functional(Operator, traits=PURE):
    """An op without effects that is written `%a, %b {...} : (A, B) -> C`."""

    syntax = "operands attr-dict `:` functional-type(operands, results)"


class WithKeywords(Operator, traits=PURE):
    """As `Functional`, but its enumerations are written as bare keywords."""


class MeetsNaNs(WithKeywords):
    """A maximum or minimum. With "IGNORE", a NaN loses to any number."""

    nan_mode: str = attribute(NAN_MODE, default="PROPAGATE", kw_only=True)


class KeepsShape(Operator):
    """An op whose result has the shape of its first operand."""

    def infer_shapes(self) -> Sequence[Shape]:
        return [shape_of(self.operands[0])]


class Const(Operator, name="tosa.const", traits=PURE | CONSTANT):
    """A constant tensor. The elements of a quantized one are given as its stored integers."""

    values: ElementsAttr = attribute(attrs.elements)
    result: Value = result(types.numbers, name="output")

    def constant_value(self) -> Attribute:
        return self.values

    def infer_types(self) -> list[Type]:
        return [self.values.type]

    def verify_types(self) -> None:
        given = self.values.type
        if not self.type.has_rank or given.shape != self.type.shape:
            raise self.error("failed to verify that all of {values, output} have same shape")
        if not isinstance(given, BaseTensorType):
            raise self.error("expected tensors for attr/result type")
        if given.element_type not in (self.type.element_type, types.stored_element(self.type)):
            raise self.error("expected same attr/result element types")


class Identity(Functional, KeepsShape, name="tosa.identity"):
    """Its operand."""

    input: Value = operand(types.numbers, name="input1")
    result: Value = result(types.numbers, name="output")
