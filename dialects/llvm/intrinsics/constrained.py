"""Conversions of floats that heed the rounding mode and floating-point exceptions."""

from __future__ import annotations

from pyopt.define import attribute, operand, result
from pyopt.define.enums import Enum
from pyopt.dialects.llvm.constraints import compatible
from pyopt.dialects.llvm.intrinsics.base import Intrinsic
from pyopt.ir import PURE, Value

_ROUNDING = Enum(
    "RoundingMode",
    {"towardzero": 0, "tonearest": 1, "upward": 2, "downward": 3, "tonearestaway": 4, "dynamic": 7},
).as_integer("roundingmode", summary="LLVM Rounding Mode whose minimum value is 0")
_EXCEPTIONS = Enum("FPExceptionBehavior", "ignore maytrap strict").as_integer(
    "fpExceptionBehavior", summary="LLVM Exception Behavior"
)
_TYPES = "attr-dict `:` type($arg) `to` type(results)"


class ConstrainedCast(Intrinsic, traits=PURE):
    """In LLVM IR its attributes are metadata strings, like "round.upward" and "fpexcept.strict"."""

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
