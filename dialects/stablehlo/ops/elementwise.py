"""Ops that compute each element of the result from those at the same position."""

from __future__ import annotations

from pyopt.define import attribute, attrs, operand, optional_attribute, result
from pyopt.dialects.stablehlo.attributes import comparison_direction, comparison_type
from pyopt.dialects.stablehlo.ops.base import (
    SIGNATURE,
    Preserving,
    Shaped,
    floats,
    inexact,
    integers,
    numbers,
    truths,
)
from pyopt.hints import Sequence
from pyopt.ir import ComplexType, Type, Value


def real_type(type: Type) -> Type:
    """The type of the elements, or of their parts if they are complex."""
    element = type.element_type
    return element.part_type if isinstance(element, ComplexType) else element


class Elementwise(Shaped):
    """One formula for every position."""


class Unary(Elementwise):
    input: Value = operand(numbers, name="operand")
    result: Value = result(numbers)
    syntax = "$input attr-dict `:` custom<unary_types>(type($input), type($result))"


class InexactUnary(Unary, Preserving):
    input: Value = operand(inexact, name="operand")


class FloatUnary(Unary, Preserving):
    input: Value = operand(floats, name="operand")


class IntUnary(Unary, Preserving):
    input: Value = operand(integers, name="operand")


class Measure(Unary):
    def verify_types(self) -> None:
        self.require_types([self.type.element_type], [real_type(self.input.type)], "elements")


class Binary(Elementwise):
    lhs: Value = operand(numbers)
    rhs: Value = operand(numbers)
    result: Value = result(numbers)
    syntax = (
        "$lhs `,` $rhs attr-dict `:` custom<binary_types>(type($lhs), type($rhs), type($result))"
    )

    def verify_types(self) -> None:
        self.require_same_elements(self.lhs, self.rhs, self.result)


class InexactBinary(Binary):
    lhs: Value = operand(inexact)


class IntBinary(Binary):
    lhs: Value = operand(integers)


class Abs(Measure, name="stablehlo.abs"):
    """The magnitude."""


class Real(Measure, name="stablehlo.real"):
    """The real part."""


class Imag(Measure, name="stablehlo.imag"):
    """The imaginary part."""


class Convert(Unary, name="stablehlo.convert"):
    """The same number in another type. Floats saturate as integers, and NaN gives 0."""


class Negate(Unary, Preserving, name="stablehlo.negate"):
    """The negative."""


class Sign(Unary, Preserving, name="stablehlo.sign"):
    """The number divided by its magnitude; zeros and NaN stay."""


class Cbrt(InexactUnary, name="stablehlo.cbrt"):
    """The cube root."""


class Cosine(InexactUnary, name="stablehlo.cosine"):
    """The cosine."""


class Exp(InexactUnary, name="stablehlo.exponential"):
    """e to the power of x."""


class Expm1(InexactUnary, name="stablehlo.exponential_minus_one"):
    """exp(x) - 1, accurate near 0."""


class Log(InexactUnary, name="stablehlo.log"):
    """The natural logarithm."""


class Log1p(InexactUnary, name="stablehlo.log_plus_one"):
    """log(1 + x), accurate near 0."""


class Logistic(InexactUnary, name="stablehlo.logistic"):
    """1 / (1 + exp(-x))."""


class Rsqrt(InexactUnary, name="stablehlo.rsqrt"):
    """1 / sqrt(x)."""


class Sine(InexactUnary, name="stablehlo.sine"):
    """The sine."""


class Sqrt(InexactUnary, name="stablehlo.sqrt"):
    """The square root."""


class Tan(InexactUnary, name="stablehlo.tan"):
    """The tangent."""


class Tanh(InexactUnary, name="stablehlo.tanh"):
    """The hyperbolic tangent."""


class Ceil(FloatUnary, name="stablehlo.ceil"):
    """Rounds up."""


class Floor(FloatUnary, name="stablehlo.floor"):
    """Rounds down."""


class Round(FloatUnary, name="stablehlo.round_nearest_afz"):
    """Rounds to the nearest integer, and ties away from zero."""


class RoundEven(FloatUnary, name="stablehlo.round_nearest_even"):
    """Rounds to the nearest integer, and ties to the even one."""


class Not(IntUnary, name="stablehlo.not"):
    """Flips every bit."""


class CountLeadingZeros(IntUnary, name="stablehlo.count_leading_zeros"):
    """The number of zeros above the highest set bit."""


class Popcnt(IntUnary, name="stablehlo.popcnt"):
    """The number of set bits."""


class Add(Binary, name="stablehlo.add"):
    """The sum; for bools, their or."""


class Subtract(Binary, name="stablehlo.subtract"):
    """The difference."""


class Multiply(Binary, name="stablehlo.multiply"):
    """The product."""


class Divide(Binary, name="stablehlo.divide"):
    """The quotient. Integers round towards zero, and division by 0 sets every bit."""


class Remainder(Binary, name="stablehlo.remainder"):
    """What a division leaves, with the sign of the dividend."""


class Power(Binary, name="stablehlo.power"):
    """`lhs` to the power of `rhs`."""


class Maximum(Binary, name="stablehlo.maximum"):
    """The greater, or NaN. Complex numbers go by their real parts first."""


class Minimum(Binary, name="stablehlo.minimum"):
    """The lesser, or NaN. Complex numbers go by their real parts first."""


class Atan2(InexactBinary, name="stablehlo.atan2"):
    """The angle of the point (`rhs`, `lhs`)."""


class And(IntBinary, name="stablehlo.and"):
    """The bits that are set in both."""


class Or(IntBinary, name="stablehlo.or"):
    """The bits that are set in either."""


class Xor(IntBinary, name="stablehlo.xor"):
    """The bits that differ."""


class ShiftLeft(IntBinary, name="stablehlo.shift_left"):
    """Shifts left, by any amount."""


class ShiftRightArithmetic(IntBinary, name="stablehlo.shift_right_arithmetic"):
    """Shifts right by any amount, and fills with the top bit."""


class ShiftRightLogical(IntBinary, name="stablehlo.shift_right_logical"):
    """Shifts right by any amount, and fills with zeros."""


class IsFinite(Elementwise, name="stablehlo.is_finite"):
    """Whether a float is neither infinite nor NaN."""

    x: Value = operand(floats)
    result: Value = result(truths, name="y")
    syntax = "$x" + SIGNATURE


class ReducePrecision(FloatUnary, name="stablehlo.reduce_precision"):
    """Rounds as a float with fewer bits would."""

    exponent_bits: int = attribute(attrs.at_least(attrs.i32, 1))
    mantissa_bits: int = attribute(attrs.non_negative(attrs.i32))
    syntax = (
        "$input `,` `format` `=` custom<float_format>($exponent_bits, $mantissa_bits) "
        "attr-dict `:` custom<unary_types>(type($input), type($result))"
    )


class Complex(Elementwise, name="stablehlo.complex"):
    """A complex number from its parts."""

    lhs: Value = operand(floats)
    rhs: Value = operand(floats)
    result: Value = result(inexact)
    syntax = (
        "$lhs `,` $rhs attr-dict `:` custom<complex_types>(type($lhs), type($rhs), type($result))"
    )

    def verify_types(self) -> None:
        self.require_same_elements(self.lhs, self.rhs)
        due = ComplexType(self.lhs.type.element_type)
        self.require_types([self.type.element_type], [due], "elements")


class Compare(Elementwise, name="stablehlo.compare"):
    """Compares numbers. In TOTALORDER, -0 is below 0, and NaNs lie beyond the infinities."""

    lhs: Value = operand(numbers)
    rhs: Value = operand(numbers)
    direction: str = attribute(comparison_direction, name="comparison_direction")
    compare_type: str | None = optional_attribute(comparison_type)
    result: Value = result(truths)
    syntax = "$direction `,` $lhs `,` $rhs (`,` $compare_type^)?" + SIGNATURE

    def verify_types(self) -> None:
        self.require_same_elements(self.lhs, self.rhs)


class Select(Elementwise, name="stablehlo.select"):
    """Chooses each element by a condition, of which there may be one for all."""

    pred: Value = operand(truths)
    on_true: Value = operand(numbers)
    on_false: Value = operand(numbers)
    result: Value = result(numbers)
    syntax = (
        "$pred `,` $on_true `,` $on_false attr-dict `:` "
        "custom<select_types>(type($pred), type($on_true), type($on_false), type($result))"
    )

    def result_shape(self) -> Sequence[int]:
        self.require_same_elements(self.on_true, self.on_false, self.result)
        return self.common_shape(self.operands[0 if self.pred.type.rank else 1 :])


class Clamp(Elementwise, name="stablehlo.clamp"):
    """Keeps each element between two bounds, of which there may be one for all."""

    min: Value = operand(numbers)
    input: Value = operand(numbers, name="operand")
    max: Value = operand(numbers)
    result: Value = result(numbers)
    syntax = (
        "$min `,` $input `,` $max attr-dict `:` "
        "custom<ternary_types>(type($min), type($input), type($max), type($result))"
    )

    def result_shape(self) -> Sequence[int]:
        self.require_same_elements(*self.operands, self.result)
        return self.common_shape([self.input, *[x for x in self.operands if x.type.rank]])
