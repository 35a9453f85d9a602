"""Intrinsics for arithmetic on floats."""

from __future__ import annotations

from pyopt.define import Same, attribute, attrs, operand, result
from pyopt.define.types import signless_integer
from pyopt.dialects.llvm import enums
from pyopt.dialects.llvm.constraints import compatible, floating, floats
from pyopt.dialects.llvm.enums import NO_FLAGS
from pyopt.dialects.llvm.intrinsics.base import CALL_SYNTAX, Intrinsic
from pyopt.dialects.llvm.types import StructType
from pyopt.ir import I1, PURE, Type, Value

_FLOATS = Same(floats)


class FloatIntrinsic(Intrinsic, traits=PURE):
    """A function of floats, or vectors of them, with fast-math flags."""

    fastmath: frozenset[str] = attribute(
        enums.fastmath, name="fastmathFlags", default=NO_FLAGS, kw_only=True
    )
    overloads = "0"
    syntax = CALL_SYNTAX


class FloatUnaryIntrinsic(FloatIntrinsic):
    operand: Value = operand(_FLOATS, name="in")
    result: Value = result(_FLOATS, name="res")


class FloatBinaryIntrinsic(FloatIntrinsic):
    a: Value = operand(_FLOATS)
    b: Value = operand(_FLOATS)
    result: Value = result(_FLOATS, name="res")


class FloatTernaryIntrinsic(FloatBinaryIntrinsic):
    c: Value = operand(_FLOATS)


class FAbs(FloatUnaryIntrinsic, name="llvm.intr.fabs"):
    """The absolute value."""


class FCeil(FloatUnaryIntrinsic, name="llvm.intr.ceil"):
    """Rounds up."""


class FFloor(FloatUnaryIntrinsic, name="llvm.intr.floor"):
    """Rounds down."""


class FTrunc(FloatUnaryIntrinsic, name="llvm.intr.trunc"):
    """Rounds towards zero."""


class Round(FloatUnaryIntrinsic, name="llvm.intr.round"):
    """Rounds to the nearest integer, and halves away from zero."""


class RoundEven(FloatUnaryIntrinsic, name="llvm.intr.roundeven"):
    """Rounds to the nearest integer, and halves to the even one."""


class Rint(FloatUnaryIntrinsic, name="llvm.intr.rint"):
    """Rounds in the current mode."""


class Nearbyint(FloatUnaryIntrinsic, name="llvm.intr.nearbyint"):
    """Rounds in the current mode, without signalling inexactness."""


class Sqrt(FloatUnaryIntrinsic, name="llvm.intr.sqrt"):
    """The square root."""


class Exp(FloatUnaryIntrinsic, name="llvm.intr.exp"):
    """e to the power of the operand."""


class Exp2(FloatUnaryIntrinsic, name="llvm.intr.exp2"):
    """2 to the power of the operand."""


class Exp10(FloatUnaryIntrinsic, name="llvm.intr.exp10"):
    """10 to the power of the operand."""


class Log(FloatUnaryIntrinsic, name="llvm.intr.log"):
    """The natural logarithm."""


class Log2(FloatUnaryIntrinsic, name="llvm.intr.log2"):
    """The logarithm to base 2."""


class Log10(FloatUnaryIntrinsic, name="llvm.intr.log10"):
    """The logarithm to base 10."""


class Sin(FloatUnaryIntrinsic, name="llvm.intr.sin"):
    """The sine."""


class Cos(FloatUnaryIntrinsic, name="llvm.intr.cos"):
    """The cosine."""


class Tan(FloatUnaryIntrinsic, name="llvm.intr.tan"):
    """The tangent."""


class ASin(FloatUnaryIntrinsic, name="llvm.intr.asin"):
    """The arc sine."""


class ACos(FloatUnaryIntrinsic, name="llvm.intr.acos"):
    """The arc cosine."""


class ATan(FloatUnaryIntrinsic, name="llvm.intr.atan"):
    """The arc tangent."""


class Sinh(FloatUnaryIntrinsic, name="llvm.intr.sinh"):
    """The hyperbolic sine."""


class Cosh(FloatUnaryIntrinsic, name="llvm.intr.cosh"):
    """The hyperbolic cosine."""


class Tanh(FloatUnaryIntrinsic, name="llvm.intr.tanh"):
    """The hyperbolic tangent."""


class ATan2(FloatBinaryIntrinsic, name="llvm.intr.atan2"):
    """The angle of the point (b, a)."""


class CopySign(FloatBinaryIntrinsic, name="llvm.intr.copysign"):
    """The magnitude of `a` with the sign of `b`."""


class Pow(FloatBinaryIntrinsic, name="llvm.intr.pow"):
    """`a` to the power of `b`."""


class MaxNum(FloatBinaryIntrinsic, name="llvm.intr.maxnum"):
    """The greater operand, or the one that is not a NaN."""


class MinNum(FloatBinaryIntrinsic, name="llvm.intr.minnum"):
    """The lesser operand, or the one that is not a NaN."""


class Maximum(FloatBinaryIntrinsic, name="llvm.intr.maximum"):
    """The greater operand, or NaN if either is."""


class Minimum(FloatBinaryIntrinsic, name="llvm.intr.minimum"):
    """The lesser operand, or NaN if either is."""


class FMA(FloatTernaryIntrinsic, name="llvm.intr.fma"):
    """a * b + c, rounded once."""


class FMulAdd(FloatTernaryIntrinsic, name="llvm.intr.fmuladd"):
    """a * b + c, rounded once or twice, whichever is faster."""


class _WithExponent(FloatIntrinsic):
    val: Value = operand(floats)
    power: Value = operand(signless_integer)
    result: Value = result(compatible, name="res")
    overloads = "0 1"

    def infer_types(self) -> list[Type]:
        return [self.val.type]


class PowI(_WithExponent, name="llvm.intr.powi"):
    """`val` to an integer power."""


class LoadExp(_WithExponent, name="llvm.intr.ldexp"):
    """`val` times 2 to the `power`."""


class FractionExp(FloatIntrinsic, name="llvm.intr.frexp"):
    """A struct of the fraction and the exponent of a float."""

    val: Value = operand(floats)
    result: Value = result(compatible, name="res")
    overloads = "r0 r1"


class Sincos(FloatIntrinsic, name="llvm.intr.sincos"):
    """A struct of the sine and the cosine."""

    val: Value = operand(floats)
    result: Value = result(compatible, name="res")

    def infer_types(self) -> list[Type]:
        return [StructType([self.val.type] * 2)]

    def verify(self) -> None:
        type = self.type
        if not isinstance(type, StructType) or list(type.fields) != [self.val.type] * 2:
            raise self.error(
                "expected result type to be an homogeneous struct with two elements matching the "
                f"operand type, but got '{type}'"
            )


class IsFPClass(Intrinsic, name="llvm.intr.is.fpclass", traits=PURE):
    """Whether a float is of one of the classes in the mask `bit`."""

    operand: Value = operand(floats, name="in")
    bit: int = attribute(attrs.i32)
    result: Value = result(compatible, name="res")
    overloads = "0"

    def infer_types(self) -> list[Type]:
        return [self.operand.type.with_element_type(I1)]


class _ToInteger(Intrinsic, traits=PURE):
    val: Value = operand(floats)
    result: Value = result(compatible, name="res")
    overloads = "r 0"
    syntax = CALL_SYNTAX


class Lrint(_ToInteger, name="llvm.intr.lrint"):
    """As `rint`, giving a C `long`."""


class Llrint(_ToInteger, name="llvm.intr.llrint"):
    """As `rint`, giving a C `long long`."""


class Lround(_ToInteger, name="llvm.intr.lround"):
    """As `round`, giving a C `long`."""


class Llround(_ToInteger, name="llvm.intr.llround"):
    """As `round`, giving a C `long long`."""

    val: Value = operand(floating)
