"""Intrinsics for arithmetic on integers."""

from __future__ import annotations

from pyopt.define import Same, attribute, operand, result
from pyopt.dialects.llvm import constraints
from pyopt.dialects.llvm.constraints import compatible, integers
from pyopt.dialects.llvm.intrinsics.base import CALL_SYNTAX, Intrinsic
from pyopt.dialects.llvm.types import StructType
from pyopt.ir import I1, PURE, Type, Value

_INTEGERS = Same(integers)


class IntUnaryIntrinsic(Intrinsic, traits=PURE):
    operand: Value = operand(_INTEGERS, name="in")
    result: Value = result(_INTEGERS, name="res")
    overloads = "0"
    syntax = CALL_SYNTAX


class IntBinaryIntrinsic(Intrinsic, traits=PURE):
    a: Value = operand(_INTEGERS)
    b: Value = operand(_INTEGERS)
    result: Value = result(_INTEGERS, name="res")
    overloads = "0"
    syntax = CALL_SYNTAX


class _FunnelShift(IntBinaryIntrinsic):
    c: Value = operand(_INTEGERS)


class BitReverse(IntUnaryIntrinsic, name="llvm.intr.bitreverse"):
    """The bits in reverse order."""


class ByteSwap(IntUnaryIntrinsic, name="llvm.intr.bswap"):
    """The bytes in reverse order."""


class CtPop(IntUnaryIntrinsic, name="llvm.intr.ctpop"):
    """How many bits are set."""


class SMax(IntBinaryIntrinsic, name="llvm.intr.smax"):
    """The greater signed integer."""


class SMin(IntBinaryIntrinsic, name="llvm.intr.smin"):
    """The lesser signed integer."""


class UMax(IntBinaryIntrinsic, name="llvm.intr.umax"):
    """The greater unsigned integer."""


class UMin(IntBinaryIntrinsic, name="llvm.intr.umin"):
    """The lesser unsigned integer."""


class SAddSat(IntBinaryIntrinsic, name="llvm.intr.sadd.sat"):
    """Signed addition that stops at the ends of the range."""


class UAddSat(IntBinaryIntrinsic, name="llvm.intr.uadd.sat"):
    """Unsigned addition that stops at the end of the range."""


class SSubSat(IntBinaryIntrinsic, name="llvm.intr.ssub.sat"):
    """Signed subtraction that stops at the ends of the range."""


class USubSat(IntBinaryIntrinsic, name="llvm.intr.usub.sat"):
    """Unsigned subtraction that stops at zero."""


class SSHLSat(IntBinaryIntrinsic, name="llvm.intr.sshl.sat"):
    """A signed left shift that stops at the ends of the range."""


class USHLSat(IntBinaryIntrinsic, name="llvm.intr.ushl.sat"):
    """An unsigned left shift that stops at the end of the range."""


class Fshl(_FunnelShift, name="llvm.intr.fshl"):
    """The high half of `a` and `b` joined and shifted left by `c`."""


class Fshr(_FunnelShift, name="llvm.intr.fshr"):
    """The low half of `a` and `b` joined and shifted right by `c`."""


class Abs(Intrinsic, name="llvm.intr.abs", traits=PURE):
    """The absolute value."""

    operand: Value = operand(integers, name="in")
    is_int_min_poison: bool = attribute(constraints.bit)
    result: Value = result(compatible, name="res")
    overloads = "0"

    def infer_types(self) -> list[Type]:
        return [self.operand.type]


class _CountZeros(IntUnaryIntrinsic):
    is_zero_poison: bool = attribute(constraints.bit)
    syntax = ""


class CountLeadingZeros(_CountZeros, name="llvm.intr.ctlz"):
    """How many zeros are above the highest set bit."""


class CountTrailingZeros(_CountZeros, name="llvm.intr.cttz"):
    """How many zeros are below the lowest set bit."""


class _ThreeWayComparison(IntBinaryIntrinsic):
    result: Value = result(integers, name="res")
    overloads = "r 0"


class SCmp(_ThreeWayComparison, name="llvm.intr.scmp"):
    """-1, 0 or 1, as signed `a` is below, at or above `b`."""


class UCmp(_ThreeWayComparison, name="llvm.intr.ucmp"):
    """-1, 0 or 1, as unsigned `a` is below, at or above `b`."""


class WithOverflow(Intrinsic, traits=PURE):
    """Gives a struct of the wrapped result and whether it overflowed."""

    lhs: Value = operand(integers)
    rhs: Value = operand(integers)
    result: Value = result(compatible, name="res")
    overloads = "r0"

    def infer_types(self) -> list[Type]:
        type = self.lhs.type
        return [StructType([type, type.with_element_type(I1)])]

    def verify(self) -> None:
        if self.lhs.type.element_type is not self.rhs.type.element_type:
            raise self.error("requires the same element type for all operands")


class SAddWithOverflow(WithOverflow, name="llvm.intr.sadd.with.overflow"):
    """Signed addition."""


class UAddWithOverflow(WithOverflow, name="llvm.intr.uadd.with.overflow"):
    """Unsigned addition."""


class SSubWithOverflow(WithOverflow, name="llvm.intr.ssub.with.overflow"):
    """Signed subtraction."""


class USubWithOverflow(WithOverflow, name="llvm.intr.usub.with.overflow"):
    """Unsigned subtraction."""


class SMulWithOverflow(WithOverflow, name="llvm.intr.smul.with.overflow"):
    """Signed multiplication."""


class UMulWithOverflow(WithOverflow, name="llvm.intr.umul.with.overflow"):
    """Unsigned multiplication."""
