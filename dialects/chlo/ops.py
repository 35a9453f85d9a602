"""Special functions, and the greatest elements of rows."""

from __future__ import annotations

from pyopt.define import attribute, attrs, operand, result
from pyopt.dialects.stablehlo import (
    Binary,
    Preserving,
    Shaped,
    Unary,
    floats,
    inexact,
    integers,
    numbers,
)
from pyopt.hints import Sequence
from pyopt.ir import I32, Value


class Function(Unary, Preserving):
    syntax = "$input attr-dict `:` type($input) `->` type($result)"


class InexactFunction(Function):
    input: Value = operand(inexact, name="operand")


class FloatFunction(Function):
    input: Value = operand(floats, name="operand")


class BinaryFunction(Binary):
    syntax = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)"


class FloatBinary(BinaryFunction):
    lhs: Value = operand(floats)


class Square(Function, name="chlo.square"):
    """x * x."""


class Acos(InexactFunction, name="chlo.acos"):
    """The inverse cosine."""


class Acosh(InexactFunction, name="chlo.acosh"):
    """The inverse hyperbolic cosine."""


class Asin(InexactFunction, name="chlo.asin"):
    """The inverse sine."""


class Asinh(InexactFunction, name="chlo.asinh"):
    """The inverse hyperbolic sine."""


class Atan(InexactFunction, name="chlo.atan"):
    """The inverse tangent."""


class Atanh(InexactFunction, name="chlo.atanh"):
    """The inverse hyperbolic tangent."""


class Conj(InexactFunction, name="chlo.conj"):
    """The complex conjugate."""


class Cosh(InexactFunction, name="chlo.cosh"):
    """The hyperbolic cosine."""


class Sinh(InexactFunction, name="chlo.sinh"):
    """The hyperbolic sine."""


class Tan(InexactFunction, name="chlo.tan"):
    """The tangent."""


class BesselI1e(FloatFunction, name="chlo.bessel_i1e"):
    """The modified Bessel function of order 1, times exp(-abs(x))."""


class Digamma(FloatFunction, name="chlo.digamma"):
    """The derivative of `lgamma`."""


class Erf(FloatFunction, name="chlo.erf"):
    """The error function."""


class Erfc(FloatFunction, name="chlo.erfc"):
    """1 - erf(x), accurate for large x."""


class ErfInv(FloatFunction, name="chlo.erf_inv"):
    """The inverse of the error function."""


class Lgamma(FloatFunction, name="chlo.lgamma"):
    """The logarithm of the gamma function's magnitude."""


class NextAfter(FloatBinary, name="chlo.next_after"):
    """The float next to `lhs`, towards `rhs`."""


class Polygamma(FloatBinary, name="chlo.polygamma"):
    """Derivative number `lhs` of `digamma`, at `rhs`."""


class Zeta(FloatBinary, name="chlo.zeta"):
    """Hurwitz's zeta function: the sum of (`rhs` + k) ** -`lhs` from k = 0."""


class MulHi(BinaryFunction, name="chlo.mulhi"):
    """The upper half of a product of integers."""

    lhs: Value = operand(integers)


class TopK(Shaped, name="chlo.top_k"):
    """The `k` greatest elements of each row, from the greatest down, and where they were."""

    input: Value = operand(numbers, name="operand")
    k: int = attribute(attrs.non_negative(attrs.i64))
    values: Value = result(numbers, hint="values")
    indices: Value = result(numbers, hint="indices")
    syntax = (
        "`(` $input `,` `k` `=` $k `)` attr-dict `:` type($input) `->` "
        "`(` type($values) `,` type($indices) `)`"
    )

    def result_shape(self) -> Sequence[int]:
        shape = self.input.type.shape
        self.require(shape and self.k <= shape[-1], "rows of at least k elements")
        self.require_same_elements(self.input, self.values)
        self.require_types([self.indices.type.element_type], [I32], "indices")
        return [*shape[:-1], self.k]
