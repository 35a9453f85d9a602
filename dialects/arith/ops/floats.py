"""Floating-point arithmetic."""

from __future__ import annotations

from pyopt.define import Op, Same, attribute, operand, result
from pyopt.define.types import float_like
from pyopt.dialects.arith.attributes import FASTMATH_SYNTAX, NO_FLAGS, fastmath_flags
from pyopt.ir import COMMUTATIVE, ELEMENTWISE, PURE, Value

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


class NegF(FloatUnary, name="arith.negf"):
    """Negation."""


class AddF(FloatBinary, name="arith.addf", traits=COMMUTATIVE):
    """Addition."""


class SubF(FloatBinary, name="arith.subf"):
    """Subtraction."""


class MulF(FloatBinary, name="arith.mulf", traits=COMMUTATIVE):
    """Multiplication."""


class DivF(FloatBinary, name="arith.divf"):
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
