"""Arithmetic, comparisons and selection."""

from __future__ import annotations

from pyopt.define import Derived, Op, Same, attribute, flag, operand, result
from pyopt.define.types import any_of
from pyopt.dialects.llvm import enums
from pyopt.dialects.llvm.constraints import booleans, compatible, floats, integers, pointers
from pyopt.dialects.llvm.enums import NO_FLAGS
from pyopt.ir import COMMUTATIVE, I1, NO_EFFECTS, PURE, Type, Value, VectorType

_INTEGERS = Same(integers)
_FLOATS = Same(floats)
_BINARY = "$lhs `,` $rhs attr-dict `:` type($result)"


class IntBinary(Op, traits=NO_EFFECTS):
    """An instruction on two integers, or vectors of them, of one type."""

    lhs: Value = operand(_INTEGERS)
    rhs: Value = operand(_INTEGERS)
    result: Value = result(_INTEGERS, name="res")
    syntax = _BINARY


class WrappingBinary(IntBinary, traits=PURE):
    """One whose flags can make overflow poison."""

    overflow: frozenset[str] = attribute(enums.overflow, name="overflowFlags", default=NO_FLAGS)
    syntax = "$lhs `,` $rhs `` custom<overflow>($overflow) attr-dict `:` type($result)"


class ExactBinary(IntBinary):
    """One whose flag can make a remainder poison."""

    is_exact: bool = flag(name="isExact")
    syntax = f"(`exact` $is_exact^)? {_BINARY}"


class Add(WrappingBinary, name="llvm.add", traits=COMMUTATIVE):
    """Integer addition."""


class Sub(WrappingBinary, name="llvm.sub"):
    """Integer subtraction."""


class Mul(WrappingBinary, name="llvm.mul", traits=COMMUTATIVE):
    """Integer multiplication."""


class _UnsignedDivision(IntBinary):
    def is_speculatable(self) -> bool:
        return self.rhs.const not in (None, 0)


class _SignedDivision(IntBinary):
    def is_speculatable(self) -> bool:
        return self.rhs.const not in (None, 0, -1) and self.type.element_type is not I1


class UDiv(ExactBinary, _UnsignedDivision, name="llvm.udiv"):
    """Unsigned division."""


class SDiv(ExactBinary, _SignedDivision, name="llvm.sdiv"):
    """Signed division, rounding towards zero."""


class URem(_UnsignedDivision, name="llvm.urem"):
    """The remainder of `udiv`."""


class SRem(_SignedDivision, name="llvm.srem"):
    """The remainder of `sdiv`."""


class And(IntBinary, name="llvm.and", traits=PURE):
    """Bitwise and."""


class Or(IntBinary, name="llvm.or", traits=PURE):
    """Bitwise or. With `disjoint`, a bit set in both operands makes poison."""

    is_disjoint: bool = flag(name="isDisjoint")
    syntax = f"(`disjoint` $is_disjoint^)? {_BINARY}"


class XOr(IntBinary, name="llvm.xor", traits=PURE):
    """Bitwise exclusive or."""


class Shl(WrappingBinary, name="llvm.shl"):
    """Shift to the left."""


class LShr(ExactBinary, name="llvm.lshr", traits=PURE):
    """Shift to the right, filling with zeros."""


class AShr(ExactBinary, name="llvm.ashr", traits=PURE):
    """Shift to the right, filling with the sign."""


class FloatBinary(Op, traits=PURE):
    """An instruction on two floats, or vectors of them, of one type."""

    lhs: Value = operand(_FLOATS)
    rhs: Value = operand(_FLOATS)
    fastmath: frozenset[str] = attribute(enums.fastmath, name="fastmathFlags", default=NO_FLAGS)
    result: Value = result(_FLOATS, name="res")
    syntax = _BINARY


class FAdd(FloatBinary, name="llvm.fadd"):
    """Floating-point addition."""


class FSub(FloatBinary, name="llvm.fsub"):
    """Floating-point subtraction."""


class FMul(FloatBinary, name="llvm.fmul"):
    """Floating-point multiplication."""


class FDiv(FloatBinary, name="llvm.fdiv"):
    """Floating-point division."""


class FRem(FloatBinary, name="llvm.frem"):
    """The floating-point remainder, with the sign of the dividend."""


class FNeg(Op, name="llvm.fneg", traits=PURE):
    """Flips the sign of a float."""

    operand: Value = operand(_FLOATS)
    fastmath: frozenset[str] = attribute(enums.fastmath, name="fastmathFlags", default=NO_FLAGS)
    result: Value = result(_FLOATS, name="res")
    syntax = "$operand attr-dict `:` type($result)"


def bool_like(type: Type) -> Type:
    """`i1`, in the shape of `type` if that is a vector."""
    return type.with_element_type(I1) if isinstance(type, VectorType) else I1


_COMPARED = Same(any_of(integers, pointers))
_OUTCOME = Derived(
    booleans, "lhs", bool_like, "result type has i1 element type and same shape as operands"
)


class ICmp(Op, name="llvm.icmp", traits=PURE):
    """Compares integers or pointers."""

    predicate: str = attribute(
        enums.INTEGER_PREDICATE.as_integer("predicate", summary="llvm.icmp comparison predicate")
    )
    lhs: Value = operand(_COMPARED)
    rhs: Value = operand(_COMPARED)
    result: Value = result(_OUTCOME, name="res")


class FCmp(Op, name="llvm.fcmp", traits=PURE):
    """Compares floats. The predicates that are always or never true are `_true` and `_false`."""

    predicate: str = attribute(enums.float_predicate)
    lhs: Value = operand(_FLOATS)
    rhs: Value = operand(_FLOATS)
    fastmath: frozenset[str] = attribute(enums.fastmath, name="fastmathFlags", default=NO_FLAGS)
    result: Value = result(_OUTCOME, name="res")


_ANY = Same(compatible)


class Select(Op, name="llvm.select", traits=PURE):
    """One of two values, by a condition; element by element if that is a vector."""

    condition: Value = operand(booleans)
    true_value: Value = operand(_ANY, name="trueValue")
    false_value: Value = operand(_ANY, name="falseValue")
    fastmath: frozenset[str] = attribute(enums.fastmath, name="fastmathFlags", default=NO_FLAGS)
    result: Value = result(_ANY, name="res")
    syntax = "operands attr-dict `:` type($condition) `,` type($result)"


class Freeze(Op, name="llvm.freeze", traits=PURE):
    """Its operand, with some fixed value in place of undef or poison."""

    value: Value = operand(_ANY, name="val")
    result: Value = result(_ANY, name="res")
    syntax = "$value attr-dict `:` type($value)"
