"""Operations on floats that heed the rounding mode and floating-point exceptions."""

from __future__ import annotations

from pyopt.define import Derived, Same, attribute, operand, result
from pyopt.define.enums import Enum
from pyopt.dialects.llvm import enums
from pyopt.dialects.llvm.constraints import booleans, compatible, floats, integers
from pyopt.dialects.llvm.intrinsics.base import Intrinsic
from pyopt.ir import I1, PURE, Value
from pyopt.ir.classes import op_subclass

_ROUNDING = Enum(
    "RoundingMode",
    {"towardzero": 0, "tonearest": 1, "upward": 2, "downward": 3, "tonearestaway": 4, "dynamic": 7},
).as_integer("roundingmode", summary="LLVM Rounding Mode whose minimum value is 0")
_EXCEPTIONS = Enum("FPExceptionBehavior", "ignore maytrap strict").as_integer(
    "fpExceptionBehavior", summary="LLVM Exception Behavior"
)
_TYPES = "attr-dict `:` type($arg) `to` type(results)"
_FLOATS = Same(floats)


class Constrained(Intrinsic):
    """In LLVM IR its attributes are metadata strings, like "round.upward" and "fpexcept.strict"."""


class ConstrainedCast(Constrained, traits=PURE):
    arg: Value = operand(compatible, name="arg_0")
    result: Value = result(compatible, name="res")
    overloads = "r 0"


class _Rounding(ConstrainedCast):
    rounding_mode: str = attribute(_ROUNDING, name="roundingmode")
    exception_behavior: str = attribute(_EXCEPTIONS, name="fpExceptionBehavior")
    syntax = f"$arg $rounding_mode $exception_behavior {_TYPES}"


class ConstrainedSIToFP(_Rounding, name="llvm.intr.experimental.constrained.sitofp"):
    """Rounds a signed integer to a float."""


class ConstrainedUIToFP(_Rounding, name="llvm.intr.experimental.constrained.uitofp"):
    """Rounds an unsigned integer to a float."""


class ConstrainedFPTrunc(_Rounding, name="llvm.intr.experimental.constrained.fptrunc"):
    """Rounds a float to a narrower type."""


class ConstrainedFPExt(ConstrainedCast, name="llvm.intr.experimental.constrained.fpext"):
    """Widens a float."""

    exception_behavior: str = attribute(_EXCEPTIONS, name="fpExceptionBehavior")
    syntax = f"$arg $exception_behavior {_TYPES}"


class _Newer(Constrained):
    """The operation of this name, which may raise floating-point exceptions."""

    exception_behavior: str = attribute(_EXCEPTIONS, name="fpExceptionBehavior")
    fastmath: frozenset[str] = attribute(
        enums.fastmath, name="fastmathFlags", default=enums.NO_FLAGS, kw_only=True
    )
    is_newer = True


class _Unary(_Newer):
    arg: Value = operand(_FLOATS, name="arg_0")
    result: Value = result(_FLOATS, name="res")
    syntax = "operands $exception_behavior attr-dict `:` type($arg)"


class _Binary(_Unary):
    second: Value = operand(_FLOATS, name="arg_1")


class _Ternary(_Binary):
    third: Value = operand(_FLOATS, name="arg_2")


class _ToInteger(_Newer):
    arg: Value = operand(floats, name="arg_0")
    result: Value = result(integers, name="res")
    syntax = f"$arg $exception_behavior {_TYPES}"


class _Scaling(_Newer):
    arg: Value = operand(floats, name="arg_0")
    exponent: Value = operand(integers, name="arg_1")
    result: Value = result(floats, name="res")
    syntax = "operands $exception_behavior attr-dict `:` functional-type(operands, results)"


class _Comparison(_Newer):
    predicate: str = attribute(enums.float_predicate)
    arg: Value = operand(_FLOATS, name="arg_0")
    second: Value = operand(_FLOATS, name="arg_1")
    result: Value = result(
        Derived(booleans, "arg", lambda type: type.with_element_type(I1), "result is boolean"),
        name="res",
    )
    syntax = "$predicate operands $exception_behavior attr-dict `:` type($arg)"


def _define(family: type[_Newer], mnemonics: str, rounds: bool = True) -> None:
    if rounds:
        members = {
            "rounding_mode": attribute(_ROUNDING, name="roundingmode"),
            "syntax": family.syntax.replace("$exception", "$rounding_mode $exception"),
        }
        family = op_subclass("Rounding", (family,), members)
    for mnemonic in mnemonics.split():
        name = f"llvm.intr.experimental.constrained.{mnemonic}"
        op_subclass(mnemonic, (family,), {"__doc__": _Newer.__doc__}, name=name)


_define(_Unary, "acos asin atan cos cosh exp exp2 log log10 log2 sin sinh sqrt tan tanh")
_define(_Unary, "nearbyint rint")
_define(_Unary, "ceil floor round roundeven trunc", rounds=False)
_define(_Binary, "atan2 fadd fdiv fmul frem fsub pow")
_define(_Binary, "maximum maxnum minimum minnum", rounds=False)
_define(_Ternary, "fma fmuladd")
_define(_ToInteger, "llrint lrint")
_define(_ToInteger, "fptosi fptoui llround lround", rounds=False)
_define(_Scaling, "ldexp powi")
_define(_Comparison, "fcmp fcmps", rounds=False)
