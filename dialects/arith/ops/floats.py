"""Floating-point arithmetic."""

from __future__ import annotations

from pyopt.define import Op, Same, attribute, operand, optional_attribute, result
from pyopt.define.types import float_like
from pyopt.dialects.arith.attributes import (
    FASTMATH_SYNTAX,
    NO_FLAGS,
    ROUNDING_SYNTAX,
    fastmath_flags,
    rounding_mode,
)
from pyopt.hints import ClassVar
from pyopt.ir import COMMUTATIVE, ELEMENTWISE, IDEMPOTENT, PURE, Operation, Value

_T = Same(float_like)


class FloatUnary(Op, traits=PURE | ELEMENTWISE):
    """One float makes another of its type."""

    operand: Value = operand(_T)
    fastmath: frozenset[str] = attribute(fastmath_flags, default=NO_FLAGS)
    result: Value = result(_T)
    syntax = f"$operand {FASTMATH_SYNTAX} attr-dict `:` type($result)"


class FloatBinary(Op, traits=PURE | ELEMENTWISE):
    """Two floats of one type make a third."""

    lhs: Value = operand(_T)
    rhs: Value = operand(_T)
    fastmath: frozenset[str] = attribute(fastmath_flags, default=NO_FLAGS)
    result: Value = result(_T)
    syntax = f"$lhs `,` $rhs {FASTMATH_SYNTAX} attr-dict `:` type($result)"


class RoundedBinary(FloatBinary):
    """One of the four basic operations, which may have a rounding mode."""

    newer_attributes: ClassVar[tuple[str, ...]] = ("roundingmode",)
    roundingmode: str | None = optional_attribute(rounding_mode)
    syntax = f"$lhs `,` $rhs {ROUNDING_SYNTAX} {FASTMATH_SYNTAX} attr-dict `:` type($result)"


def other_rounding(op: Operation) -> str | None:
    """The rounding mode of `op`, if it has one that is not the usual."""
    mode: str | None = getattr(op, "roundingmode", None)
    return None if mode == "to_nearest_even" else mode


class FlushDenormals(FloatUnary, name="arith.flush_denormals", traits=IDEMPOTENT):
    """Turns a denormal into a zero of its sign."""


class NegF(FloatUnary, name="arith.negf"):
    """Negation."""


class AddF(RoundedBinary, name="arith.addf", traits=COMMUTATIVE):
    """Addition."""


class SubF(RoundedBinary, name="arith.subf"):
    """Subtraction."""


class MulF(RoundedBinary, name="arith.mulf", traits=COMMUTATIVE):
    """Multiplication."""


class DivF(RoundedBinary, name="arith.divf"):
    """Division."""


class RemF(FloatBinary, name="arith.remf"):
    """The remainder, with the sign of the dividend."""


class MaximumF(FloatBinary, name="arith.maximumf", traits=COMMUTATIVE):
    """The greater operand, or NaN if either is."""


class MinimumF(FloatBinary, name="arith.minimumf", traits=COMMUTATIVE):
    """The lesser operand, or NaN if either is."""


class MaxNumF(FloatBinary, name="arith.maxnumf", traits=COMMUTATIVE):
    """The greater operand, passing over a NaN."""


class MinNumF(FloatBinary, name="arith.minnumf", traits=COMMUTATIVE):
    """The lesser operand, passing over a NaN."""
