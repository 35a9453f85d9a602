"""The ops of the math dialect."""

from __future__ import annotations

from pyopt.define import Op, Same, attribute, operand, optional_attribute, result
from pyopt.define.types import float_like, int_like
from pyopt.dialects.arith import (
    FASTMATH_SYNTAX,
    NO_FLAGS,
    ROUNDING_SYNTAX,
    FloatBinary,
    FloatUnary,
    IntBinary,
    bools_shaped_like,
    fastmath_flags,
    rounding_mode,
)
from pyopt.hints import ClassVar
from pyopt.ir import ELEMENTWISE, PURE, SAME_SHAPE, Value

_INT, _FLOAT = Same(int_like), Same(float_like)


class IntUnary(Op, traits=PURE | ELEMENTWISE):
    """One integer makes another of its type."""

    operand: Value = operand(_INT)
    result: Value = result(_INT)
    syntax = "$operand attr-dict `:` type($result)"


class Classification(Op, traits=PURE | ELEMENTWISE):
    """Tells whether a float is of some class."""

    operand: Value = operand(float_like)
    fastmath: frozenset[str] = attribute(fastmath_flags, default=NO_FLAGS)
    result: Value = result(bools_shaped_like("operand"))
    syntax = "$operand attr-dict `:` type($operand)"


class AbsI(IntUnary, name="math.absi"):
    """The magnitude of a signed integer."""


class CountLeadingZeros(IntUnary, name="math.ctlz"):
    """The number of zeros above the highest one."""


class CountTrailingZeros(IntUnary, name="math.cttz"):
    """The number of zeros below the lowest one."""


class CtPop(IntUnary, name="math.ctpop"):
    """The number of ones."""


class IPowI(IntBinary, name="math.ipowi", traits=PURE):
    """A signed integer to a signed power."""


class IsFinite(Classification, name="math.isfinite"):
    """Neither infinite nor NaN."""


class IsInf(Classification, name="math.isinf"):
    """Infinite, of either sign."""


class IsNaN(Classification, name="math.isnan"):
    """Not a number."""


class IsNormal(Classification, name="math.isnormal"):
    """Finite, and neither zero nor denormal."""


class AbsF(FloatUnary, name="math.absf"):
    """The magnitude of a float."""


class Acos(FloatUnary, name="math.acos"):
    """Inverse cosine."""


class Acosh(FloatUnary, name="math.acosh"):
    """Inverse hyperbolic cosine."""


class Asin(FloatUnary, name="math.asin"):
    """Inverse sine."""


class Asinh(FloatUnary, name="math.asinh"):
    """Inverse hyperbolic sine."""


class Atan(FloatUnary, name="math.atan"):
    """Inverse tangent."""


class Atanh(FloatUnary, name="math.atanh"):
    """Inverse hyperbolic tangent."""


class Cbrt(FloatUnary, name="math.cbrt"):
    """Cube root."""


class Ceil(FloatUnary, name="math.ceil"):
    """Rounds up to an integer."""


class Cos(FloatUnary, name="math.cos"):
    """Cosine."""


class Cosh(FloatUnary, name="math.cosh"):
    """Hyperbolic cosine."""


class Erf(FloatUnary, name="math.erf"):
    """The error function."""


class Erfc(FloatUnary, name="math.erfc"):
    """1 - erf(x)."""


class Exp(FloatUnary, name="math.exp"):
    """e ** x."""


class Exp2(FloatUnary, name="math.exp2"):
    """2 ** x."""


class ExpM1(FloatUnary, name="math.expm1"):
    """e ** x - 1."""


class Floor(FloatUnary, name="math.floor"):
    """Rounds down to an integer."""


class Log(FloatUnary, name="math.log"):
    """Natural logarithm."""


class Log10(FloatUnary, name="math.log10"):
    """Decimal logarithm."""


class Log1p(FloatUnary, name="math.log1p"):
    """log(1 + x)."""


class Log2(FloatUnary, name="math.log2"):
    """Binary logarithm."""


class Round(FloatUnary, name="math.round"):
    """Rounds to the nearest integer, ties away from zero."""


class RoundEven(FloatUnary, name="math.roundeven"):
    """Rounds to the nearest integer, ties to even."""


class Rsqrt(FloatUnary, name="math.rsqrt"):
    """1 / sqrt(x)."""


class Sin(FloatUnary, name="math.sin"):
    """Sine."""


class Sinh(FloatUnary, name="math.sinh"):
    """Hyperbolic sine."""


class Sqrt(FloatUnary, name="math.sqrt"):
    """Square root."""


class Tan(FloatUnary, name="math.tan"):
    """Tangent."""


class Tanh(FloatUnary, name="math.tanh"):
    """Hyperbolic tangent."""


class Trunc(FloatUnary, name="math.trunc"):
    """Rounds toward zero to an integer."""


class Atan2(FloatBinary, name="math.atan2"):
    """The angle of the point (rhs, lhs)."""


class CopySign(FloatBinary, name="math.copysign"):
    """The magnitude of `lhs` with the sign of `rhs`."""


class PowF(FloatBinary, name="math.powf"):
    """lhs ** rhs."""


class Fma(Op, name="math.fma", traits=PURE | ELEMENTWISE):
    """a * b + c, rounded once."""

    a: Value = operand(_FLOAT)
    b: Value = operand(_FLOAT)
    c: Value = operand(_FLOAT)
    fastmath: frozenset[str] = attribute(fastmath_flags, default=NO_FLAGS)
    roundingmode: str | None = optional_attribute(rounding_mode)
    result: Value = result(_FLOAT)
    newer_attributes: ClassVar[tuple[str, ...]] = ("roundingmode",)
    syntax = f"$a `,` $b `,` $c {ROUNDING_SYNTAX} {FASTMATH_SYNTAX} attr-dict `:` type($result)"


class ClampF(Op, name="math.clampf", traits=PURE | ELEMENTWISE):
    """The float between `min` and `max` that is nearest to `value`."""

    value: Value = operand(_FLOAT)
    min: Value = operand(_FLOAT)
    max: Value = operand(_FLOAT)
    fastmath: frozenset[str] = attribute(fastmath_flags, default=NO_FLAGS)
    result: Value = result(_FLOAT)
    syntax = f"$value `to` ` ` `[` $min `,` $max `]` {FASTMATH_SYNTAX} attr-dict `:` type($result)"


class FPowI(Op, name="math.fpowi", traits=PURE | ELEMENTWISE | SAME_SHAPE):
    """A float to a signed integer power."""

    lhs: Value = operand(_FLOAT)
    rhs: Value = operand(int_like)
    fastmath: frozenset[str] = attribute(fastmath_flags, default=NO_FLAGS)
    result: Value = result(_FLOAT)
    syntax = f"$lhs `,` $rhs {FASTMATH_SYNTAX} attr-dict `:` type($lhs) `,` type($rhs)"


_ANGLE = Same(float_like, "failed to verify that all of {operand, sin, cos} have same type")


class Sincos(Op, name="math.sincos", traits=PURE | ELEMENTWISE):
    """Sine and cosine at once."""

    operand: Value = operand(_ANGLE)
    fastmath: frozenset[str] = attribute(fastmath_flags, default=NO_FLAGS)
    sin: Value = result(_ANGLE, hint="sin")
    cos: Value = result(_ANGLE, hint="cos")
    syntax = f"$operand {FASTMATH_SYNTAX} attr-dict `:` type($operand)"
