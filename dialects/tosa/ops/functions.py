"""The elementwise ops that have nothing of their own to verify."""

from __future__ import annotations

from pyopt.define import attribute, attrs, operand, result
from pyopt.dialects.tosa import types
from pyopt.dialects.tosa.ops.base import Functional, MeetsNaNs
from pyopt.dialects.tosa.ops.elementwise import Binary, Comparison, KeepsElements
from pyopt.ir import COMMUTATIVE, SAME_SHAPE, Value


class _Unary(Functional, KeepsElements, traits=SAME_SHAPE):
    input: Value = operand(types.numbers, name="input1")
    result: Value = result(types.numbers, name="output")


class _Activation(_Unary):
    input: Value = operand(types.numbers)
    result: Value = result(types.numbers, name="output")


class _Trigonometric(_Unary):
    input: Value = operand(types.floats, name="input1")
    result: Value = result(types.floats, name="output")


class _Logical(Functional, Binary, traits=COMMUTATIVE):
    lhs: Value = operand(types.booleans, name="input1")
    rhs: Value = operand(types.booleans, name="input2")
    result: Value = result(types.booleans, name="output")


class Abs(_Unary, name="tosa.abs"):
    """The magnitude."""


class BitwiseNot(_Unary, name="tosa.bitwise_not"):
    """Flips every bit."""


class Ceil(_Unary, name="tosa.ceil"):
    """Rounds up."""


class Floor(_Unary, name="tosa.floor"):
    """Rounds down."""


class Clz(_Unary, name="tosa.clz"):
    """Counts the leading zero bits."""


class Exp(_Unary, name="tosa.exp"):
    """e to the power of the operand."""


class Log(_Unary, name="tosa.log"):
    """The natural logarithm."""


class Reciprocal(_Unary, name="tosa.reciprocal"):
    """1 / x."""


class Rsqrt(_Unary, name="tosa.rsqrt"):
    """1 / sqrt(x)."""


class Cos(_Trigonometric, name="tosa.cos"):
    """The cosine."""


class Sin(_Trigonometric, name="tosa.sin"):
    """The sine."""


class Erf(_Activation, name="tosa.erf"):
    """The error function."""


class Sigmoid(_Activation, name="tosa.sigmoid"):
    """1 / (1 + exp(-x))."""


class Tanh(_Activation, name="tosa.tanh"):
    """The hyperbolic tangent."""


class Add(Functional, Binary, name="tosa.add", traits=COMMUTATIVE):
    """The sum."""


class Sub(Functional, Binary, name="tosa.sub"):
    """The difference."""


class Pow(Functional, Binary, name="tosa.pow"):
    """`lhs` to the power of `rhs`."""


class BitwiseAnd(Functional, Binary, name="tosa.bitwise_and", traits=COMMUTATIVE):
    """The bits that are set in both."""


class BitwiseOr(Functional, Binary, name="tosa.bitwise_or", traits=COMMUTATIVE):
    """The bits that are set in either."""


class BitwiseXor(Functional, Binary, name="tosa.bitwise_xor", traits=COMMUTATIVE):
    """The bits that differ."""


class LogicalLeftShift(Functional, Binary, name="tosa.logical_left_shift"):
    """Shifts left."""


class LogicalRightShift(Functional, Binary, name="tosa.logical_right_shift"):
    """Shifts right, filling with zeros."""


class LogicalAnd(_Logical, name="tosa.logical_and"):
    """Whether both are true."""


class LogicalOr(_Logical, name="tosa.logical_or"):
    """Whether either is true."""


class LogicalXor(_Logical, name="tosa.logical_xor"):
    """Whether they differ."""


class Maximum(MeetsNaNs, Binary, name="tosa.maximum", traits=COMMUTATIVE):
    """The greater."""


class Minimum(MeetsNaNs, Binary, name="tosa.minimum", traits=COMMUTATIVE):
    """The lesser."""


class Equal(Comparison, name="tosa.equal", traits=COMMUTATIVE):
    """lhs == rhs."""


class Greater(Comparison, name="tosa.greater"):
    """lhs > rhs."""


class GreaterEqual(Comparison, name="tosa.greater_equal"):
    """lhs >= rhs."""


class LogicalNot(_Unary, name="tosa.logical_not"):
    """The opposite."""

    input: Value = operand(types.booleans, name="input1")
    result: Value = result(types.booleans, name="output")


class IntDiv(Functional, Binary, name="tosa.intdiv"):
    """The quotient, rounded toward zero."""

    lhs: Value = operand(types.wide_integers, name="input1")
    rhs: Value = operand(types.wide_integers, name="input2")
    result: Value = result(types.wide_integers, name="output")


class ArithmeticRightShift(Functional, Binary, name="tosa.arithmetic_right_shift"):
    """Shifts right, keeping the sign. With `round`, adds the last bit that is shifted out."""

    round: bool = attribute(attrs.boolean)
