"""The ops that work element by element. A dimension of size 1 stretches to any other size."""

from __future__ import annotations

from pyopt.define import AttrConstraint, attribute, operand, result
from pyopt.dialects.tosa import checks, types
from pyopt.dialects.tosa.checks import Shape, shape_of
from pyopt.dialects.tosa.ops.base import Functional, KeepsShape, MeetsNaNs, Operator
from pyopt.dialects.tosa.types import stored_element
from pyopt.hints import Sequence
from pyopt.ir import (
    SAME_SHAPE,
    Attribute,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    Value,
)

_bound = AttrConstraint(
    "arbitrary integer attribute or arbitrary float attribute",
    test=lambda bound: isinstance(bound, (IntegerAttr, FloatAttr)),
)


class Elementwise(Operator):
    """Each element of the result depends on those at the same place in `data`."""

    @property
    def data(self) -> Sequence[Value]:
        """The operands but for shifts and zero points."""
        return self.operands

    def infer_shapes(self) -> Sequence[Shape]:
        shapes = [value.type.shape for value in self.data if value.type.has_rank]
        return [checks.broadcast(shapes) if len(shapes) == len(self.data) else None]


class Broadcasting(Elementwise):
    """All its operands are data, and of one rank."""

    def verify_types(self) -> None:
        shapes = [type.shape for type in self.operand_types if type.has_rank]
        if not shapes:
            return
        due = checks.broadcast(shapes)
        if due is None:
            raise self.error("operands don't have broadcast-compatible shapes")
        given = shape_of(self.result)
        if given is not None and not checks.compatible(due, given[-len(due) :] if due else ()):
            texts = [checks.shape_text(shape).replace(", ", "x") for shape in (given, due)]
            raise self.error(
                f"result type '{texts[0]}' not broadcast compatible with broadcasted operands's "
                f"shapes '{texts[1]}'"
            )
        if any(len(shape) != len(due) for shape in shapes):
            raise self.error("operands don't have matching ranks")
        if given is not None and len(given) != len(due):
            raise self.error("result type has different rank than operands")


class KeepsElements(Broadcasting):
    """Its operands and its result have one element type."""

    def verify_types(self) -> None:
        if any(type.element_type is not self.type.element_type for type in self.operand_types):
            raise self.error("requires the same element type for all operands and results")


class Binary(KeepsElements):
    """An op with two operands."""

    lhs: Value = operand(types.numbers, name="input1")
    rhs: Value = operand(types.numbers, name="input2")
    result: Value = result(types.numbers, name="output")


class Comparison(Functional, Broadcasting):
    """False where either element is a NaN."""

    lhs: Value = operand(types.numbers, name="input1")
    rhs: Value = operand(types.numbers, name="input2")
    result: Value = result(types.booleans, name="output")

    def verify_types(self) -> None:
        if self.lhs.type.element_type is not self.rhs.type.element_type:
            raise self.error("requires the same element type for all operands")


class Select(Functional, Broadcasting, name="tosa.select"):
    """Chooses each element from one of two tensors."""

    condition: Value = operand(types.booleans, name="input1")
    on_true: Value = operand(types.numbers, name="input2")
    on_false: Value = operand(types.numbers, name="input3")
    result: Value = result(types.numbers, name="output")

    def verify_types(self) -> None:
        for choice in (self.on_true, self.on_false):
            checks.verify_same_elements(self, choice.type, self.type)


class Clamp(MeetsNaNs, KeepsElements, name="tosa.clamp", traits=SAME_SHAPE):
    """The nearest number from `min_val` to `max_val`."""

    input: Value = operand(types.numbers)
    min_val: Attribute = attribute(_bound)
    max_val: Attribute = attribute(_bound)
    result: Value = result(types.numbers, name="output")

    @property
    def bounds(self) -> list[IntegerAttr | FloatAttr]:
        bounds = self.min_val, self.max_val
        return [bound for bound in bounds if isinstance(bound, (IntegerAttr, FloatAttr))]

    def verify_types(self) -> None:
        low, high = self.bounds
        if not low.type is high.type is stored_element(self.type):
            raise self.error(
                "min/max attributes types are incompatible with input/output element types."
            )
        got = f"got min_val={low}, max_val={high}"
        if isinstance(low, FloatAttr) and isinstance(high, FloatAttr):
            if low.value.is_nan or high.value.is_nan:
                raise self.error(f"min/max attributes should not be 'NaN', {got}")
            is_empty = low.value.compare(high.value) == 1
        else:
            assert isinstance(low, IntegerAttr) and isinstance(high, IntegerAttr)
            is_empty = low.value > high.value
        if is_empty:
            raise self.error(f"expected min_val <= max_val, {got}")


class Cast(Functional, Elementwise, name="tosa.cast", traits=SAME_SHAPE):
    """Converts elements. A float becomes the nearest integer in range, with ties to even."""

    input: Value = operand(types.numbers)
    result: Value = result(types.numbers, name="output")


class Negate(Functional, KeepsShape, Elementwise, name="tosa.negate"):
    """`output_zp - (input - input_zp)`, saturated for integers."""

    input: Value = operand(types.numbers, name="input1")
    input_zp: Value = operand(types.one_zero_point, name="input1_zp")
    output_zp: Value = operand(types.one_zero_point)
    result: Value = result(types.numbers, name="output")

    @property
    def data(self) -> Sequence[Value]:
        return [self.input]

    def verify(self) -> None:
        checks.verify_same_elements(self, self.input.type, self.type)
        if not checks.compatible(shape_of(self.input), shape_of(self.result)):
            raise self.error("requires the same shape for input1 and output")
        checks.verify_zero_point_type(self, "input1", self.input, self.input_zp)
        checks.verify_zero_point_type(self, "output", self.result, self.output_zp)
        checks.verify_zero_points(self, input1=self.input_zp, output=self.output_zp)


class Mul(Functional, Elementwise, name="tosa.mul"):
    """The product. That of integers may be wider, or shifted right with rounding."""

    lhs: Value = operand(types.numbers, name="input1")
    rhs: Value = operand(types.numbers, name="input2")
    shift: Value = operand(types.one_i8)
    result: Value = result(types.numbers, name="output")

    @property
    def data(self) -> Sequence[Value]:
        return [self.lhs, self.rhs]

    def verify_types(self) -> None:
        lhs, rhs, product = self.lhs.type, self.rhs.type, self.type
        if isinstance(product.element_type, IntegerType):
            factor = stored_element(lhs)
            if not isinstance(factor, IntegerType) or factor is not stored_element(rhs):
                raise self.error("requires the same element type for all operands")
            if factor.width > product.element_type.width:
                raise self.error("invalid data type size for operands or result")
        elif not lhs.element_type is rhs.element_type is product.element_type:
            raise self.error("requires the same element type for all operands and results")
        if lhs.has_rank and rhs.has_rank:
            if lhs.rank != rhs.rank:
                raise self.error(
                    f"a and b operands don't have matching ranks, got {lhs.rank} and {rhs.rank}"
                )
            if checks.broadcast([lhs.shape, rhs.shape]) is None:
                raise self.error(
                    "a and b operands don't have broadcast-compatible shapes, got "
                    f"'{lhs}' and '{rhs}'"
                )
        for name, type in (("a", lhs), ("b", rhs)):
            if type.has_rank and product.has_rank and type.rank != product.rank:
                raise self.error(
                    f"result type has different rank than {name}, got {product.rank} vs {type.rank}"
                )

    def verify(self) -> None:
        if isinstance(self.type.element_type, FloatType) and self.shift.const:
            raise self.error("require shift to be 0 for float type")
