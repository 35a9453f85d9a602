"""Integer arithmetic."""

from __future__ import annotations

from pyopt.define import Op, Same, attribute, flag, operand, result
from pyopt.define.types import bool_like, int_like
from pyopt.dialects.arith.attributes import NO_FLAGS, OVERFLOW_SYNTAX, overflow_flags
from pyopt.hints import Sequence
from pyopt.ir import (
    COMMUTATIVE,
    ELEMENTWISE,
    I1,
    IDEMPOTENT,
    INDEX,
    NO_EFFECTS,
    PURE,
    SPECULATABLE,
    DenseElementsAttr,
    Type,
    Value,
    signed,
)

_T = Same(int_like)


class IntBinary(Op, traits=NO_EFFECTS | ELEMENTWISE):
    """Two integers of one type make a third."""

    lhs: Value = operand(_T)
    rhs: Value = operand(_T)
    result: Value = result(_T)
    syntax = "$lhs `,` $rhs attr-dict `:` type($result)"


class WrappingBinary(IntBinary, traits=SPECULATABLE):
    """Wraps around, unless `overflow` promises that it need not."""

    overflow: frozenset[str] = attribute(overflow_flags, name="overflowFlags", default=NO_FLAGS)
    syntax = f"$lhs `,` $rhs {OVERFLOW_SYNTAX} attr-dict `:` type($result)"


class ExactBinary(IntBinary):
    """Rounds, unless `exact` promises that it need not."""

    exact: bool = flag(name="isExact")
    syntax = "$lhs `,` $rhs (`exact` $exact^)? attr-dict `:` type($result)"


def _known_elements(value: Value) -> list[int]:
    """The signed numbers in a constant; empty if they are unknown."""
    number, constant = value.const, value.constant
    if isinstance(number, int):
        return [signed(number, value.type.element_type.width)]
    return constant.integers() if isinstance(constant, DenseElementsAttr) else []


class UnsignedDivision(IntBinary):
    """Is undefined for a divisor of 0."""

    def is_speculatable(self) -> bool:
        divisors = _known_elements(self.rhs)
        return bool(divisors) and 0 not in divisors


class SignedDivision(IntBinary):
    """Is undefined for a divisor of 0, and may overflow for one of -1."""

    def is_speculatable(self) -> bool:
        divisors = _known_elements(self.rhs)
        return bool(divisors) and (min(divisors) > 0 or max(divisors) < -1)


class AddI(WrappingBinary, name="arith.addi", traits=COMMUTATIVE):
    """Addition."""


class SubI(WrappingBinary, name="arith.subi"):
    """Subtraction."""


class MulI(WrappingBinary, name="arith.muli", traits=COMMUTATIVE):
    """Multiplication."""

    def result_names(self) -> Sequence[str | None]:
        if self.type is INDEX:
            for factor, other in (self.lhs, self.rhs), (self.rhs, self.lhs):
                scale = other.producer
                if scale is not None and scale.name == "vector.vscale" and factor.const is not None:
                    return (f"c{factor.const}_vscale",)
        return ()


class DivUI(ExactBinary, UnsignedDivision, name="arith.divui"):
    """Unsigned division, rounding down."""


class DivSI(ExactBinary, SignedDivision, name="arith.divsi"):
    """Signed division, rounding toward zero."""


class CeilDivUI(UnsignedDivision, name="arith.ceildivui"):
    """Unsigned division, rounding up."""


class CeilDivSI(SignedDivision, name="arith.ceildivsi"):
    """Signed division, rounding up."""


class FloorDivSI(SignedDivision, name="arith.floordivsi"):
    """Signed division, rounding down."""


class RemUI(UnsignedDivision, name="arith.remui"):
    """Unsigned remainder."""


class RemSI(SignedDivision, name="arith.remsi"):
    """Signed remainder, with the sign of the dividend."""


class AndI(IntBinary, name="arith.andi", traits=PURE | COMMUTATIVE | IDEMPOTENT):
    """Bitwise and."""


class OrI(IntBinary, name="arith.ori", traits=PURE | COMMUTATIVE | IDEMPOTENT):
    """Bitwise or."""


class XOrI(IntBinary, name="arith.xori", traits=PURE | COMMUTATIVE):
    """Bitwise exclusive or."""


class ShLI(WrappingBinary, name="arith.shli"):
    """Shift left."""


class ShRUI(ExactBinary, name="arith.shrui", traits=PURE):
    """Shift right, filling with zeros."""


class ShRSI(ExactBinary, name="arith.shrsi", traits=PURE):
    """Shift right, filling with the sign."""


class MaxSI(IntBinary, name="arith.maxsi", traits=PURE | COMMUTATIVE):
    """Signed maximum."""


class MaxUI(IntBinary, name="arith.maxui", traits=PURE | COMMUTATIVE):
    """Unsigned maximum."""


class MinSI(IntBinary, name="arith.minsi", traits=PURE | COMMUTATIVE):
    """Signed minimum."""


class MinUI(IntBinary, name="arith.minui", traits=PURE | COMMUTATIVE):
    """Unsigned minimum."""


class AddUIExtended(Op, name="arith.addui_extended", traits=PURE | ELEMENTWISE | COMMUTATIVE):
    """Unsigned addition, with its carry."""

    lhs: Value = operand(_T)
    rhs: Value = operand(_T)
    sum: Value = result(_T, hint="sum")
    overflow: Value = result(bool_like, hint="overflow")
    syntax = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)"

    def infer_types(self) -> Sequence[Type]:
        return self.lhs.type, self.lhs.type.with_element_type(I1)


class SubUIExtended(Op, name="arith.subui_extended", traits=PURE | ELEMENTWISE):
    """Unsigned subtraction, with its borrow."""

    lhs: Value = operand(_T)
    rhs: Value = operand(_T)
    diff: Value = result(_T, hint="diff")
    borrow: Value = result(bool_like, hint="borrow")
    syntax = "$lhs `,` $rhs attr-dict `:` type($diff) `,` type($borrow)"

    def infer_types(self) -> Sequence[Type]:
        return self.lhs.type, self.lhs.type.with_element_type(I1)


_HALF = Same(int_like, "failed to verify that all of {lhs, rhs, low, high} have same type")


class ExtendedMul(Op, traits=PURE | ELEMENTWISE | COMMUTATIVE):
    """A product of twice the width, as two halves."""

    lhs: Value = operand(_HALF)
    rhs: Value = operand(_HALF)
    low: Value = result(_HALF, hint="low")
    high: Value = result(_HALF, hint="high")
    syntax = "$lhs `,` $rhs attr-dict `:` type($lhs)"


class MulSIExtended(ExtendedMul, name="arith.mulsi_extended"):
    """The full signed product."""


class MulUIExtended(ExtendedMul, name="arith.mului_extended"):
    """The full unsigned product."""
