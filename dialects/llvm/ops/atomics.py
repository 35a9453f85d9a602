"""Atomic updates and fences."""

from __future__ import annotations

from pyopt.define import (
    Derived,
    Op,
    Same,
    TypeConstraint,
    attribute,
    attrs,
    flag,
    operand,
    optional_attribute,
    result,
)
from pyopt.define.enums import Enum
from pyopt.define.types import any_of, signless_integer
from pyopt.dialects.llvm import enums
from pyopt.dialects.llvm.constraints import floating, pointer
from pyopt.dialects.llvm.ops.memory import MemoryAccess, is_atomic_type
from pyopt.dialects.llvm.types import StructType, is_float
from pyopt.ir import I1, IntegerType, Value, VectorType

_UPDATE = Enum(
    "AtomicBinOp",
    "xchg add sub _and nand _or _xor max min umax umin fadd fsub fmax fmin uinc_wrap udec_wrap "
    "usub_cond usub_sat fmaximum fminimum",
)
_TOO_WEAK = ("not_atomic", "unordered")
_SCOPE = "(`syncscope` `(` $syncscope^ `)`)?"

_fixed_vector = TypeConstraint(
    "LLVM dialect-compatible fixed-length vector type",
    lambda type: not type.is_scalable,
    VectorType,
)
_UPDATED = any_of(floating, pointer, signless_integer, _fixed_vector)
_OLD = Derived(_UPDATED, "val", lambda type: type, "result #0 and operand #1 have the same type")
_EXCHANGED = Same(
    any_of(signless_integer, pointer),
    "failed to verify that operand #1 and operand #2 have the same type",
)
_OUTCOME = Derived(
    TypeConstraint("LLVM structure type", kind=StructType),
    "val",
    lambda type: StructType([type, I1]),
    "result #0 has an LLVM struct type consisting of the type of operand #2 and a bool",
)


class _Update(Op):
    bin_op: str = attribute(
        _UPDATE.as_integer("bin_op", summary="llvm.atomicrmw binary operations")
    )
    ptr: Value = operand(pointer)
    val: Value = operand(_UPDATED)
    ordering: str = attribute(enums.ordering)


class AtomicRMW(MemoryAccess, _Update, name="llvm.atomicrmw"):
    """Combines a value in memory with `val`, and gives the old one."""

    syncscope: str | None = optional_attribute(attrs.string)
    alignment: int | None = optional_attribute(attrs.i64)
    is_volatile: bool = flag(name="volatile_")
    result: Value = result(_OLD, name="res")
    syntax = f"""(`volatile` $is_volatile^)? $bin_op $ptr `,` $val {_SCOPE} $ordering attr-dict
        `:` qualified(type($ptr)) `,` type($val)"""

    def verify(self) -> None:
        type = self.type
        if self.bin_op.startswith("f"):
            if not is_float(type.element_type if isinstance(type, VectorType) else type):
                what = " for vector element" if isinstance(type, VectorType) else ""
                raise self.error(f"expected LLVM IR floating point type{what}")
        elif self.bin_op == "xchg":
            if not is_atomic_type(type):
                raise self.error("unexpected LLVM IR type for 'xchg' bin_op")
        elif not isinstance(type, IntegerType) or type.width not in (8, 16, 32, 64):
            raise self.error("expected LLVM IR integer type")
        if self.ordering in _TOO_WEAK:
            raise self.error("expected at least 'monotonic' ordering")


class _Exchange(Op):
    ptr: Value = operand(pointer)
    cmp: Value = operand(_EXCHANGED)
    val: Value = operand(_EXCHANGED)
    success_ordering: str = attribute(enums.as_ordering("success_ordering"))
    failure_ordering: str = attribute(enums.as_ordering("failure_ordering"))


class AtomicCmpXchg(MemoryAccess, _Exchange, name="llvm.cmpxchg"):
    """Stores `val` if memory holds `cmp`. Gives the old value, and whether it did."""

    syncscope: str | None = optional_attribute(attrs.string)
    alignment: int | None = optional_attribute(attrs.i64)
    weak: bool = flag()
    is_volatile: bool = flag(name="volatile_")
    result: Value = result(_OUTCOME, name="res")
    syntax = f"""(`weak` $weak^)? (`volatile` $is_volatile^)? $ptr `,` $cmp `,` $val {_SCOPE}
        $success_ordering $failure_ordering attr-dict `:` qualified(type($ptr)) `,` type($val)"""

    def verify(self) -> None:
        if not is_atomic_type(self.val.type):
            raise self.error("unexpected LLVM IR type")
        if self.success_ordering in _TOO_WEAK or self.failure_ordering in _TOO_WEAK:
            raise self.error("ordering must be at least 'monotonic'")
        if self.failure_ordering in ("release", "acq_rel"):
            raise self.error("failure ordering cannot be 'release' or 'acq_rel'")


class Fence(Op, name="llvm.fence"):
    """Orders the memory accesses around it."""

    ordering: str = attribute(enums.ordering)
    syncscope: str | None = optional_attribute(attrs.string)
    syntax = f"{_SCOPE} $ordering attr-dict"

    def verify(self) -> None:
        if self.ordering in (*_TOO_WEAK, "monotonic"):
            raise self.error("can be given only acquire, release, acq_rel, and seq_cst orderings")
