"""Special registers, and what the threads of a warp or a block do together."""

from __future__ import annotations

from pyopt.define import (
    Same,
    attribute,
    attrs,
    flag,
    operand,
    optional,
    optional_attribute,
    optional_result,
    result,
)
from pyopt.define.types import any_of, f32, i1, i32, i64
from pyopt.dialects import llvm
from pyopt.dialects.llvm.constraints import compatible
from pyopt.dialects.llvm.intrinsics.devices import Register, declare_ops
from pyopt.dialects.nvvm.ops.base import Instruction, keywords
from pyopt.dialects.nvvm.ops.matrices import STRUCT
from pyopt.ir import F32, I1, I32, PURE, Attribute, IntegerAttr, Value

REGISTER = "nvvm.read.ptx.sreg."

_WORD = any_of(i32, f32)
_REDUCED = Same(_WORD, "failed to verify that all of {res, val} have same type")
_SHUFFLE = keywords("ShflKind", "shfl_kind", "NVVM shuffle kind", "bfly up down idx", True)
_MATCH = keywords("MatchSyncKind", "match_sync_kind", "NVVM match sync kind", "any all", True)
_TALLY = keywords(
    "BarrierReduction", "reduction", "NVVM barrier reduction operation", "popc and or"
)
_VOTE = keywords(
    "VoteSyncKind", "vote_sync_kind", "NVVM vote sync kind", "any all ballot uni", True
)
_REDUCTION = keywords(
    "ReduxKind", "redux_kind", "NVVM redux kind", "add and max min or umax umin xor fmin fmax", True
)


class Position(Instruction, Register):
    """Reads a special register that holds an id or a size."""

    def verify_types(self) -> None:
        bounds = self.range
        if bounds and bounds.lower == bounds.upper and bounds.lower not in (0, -1):
            raise self.error(
                "invalid range attribute: Lower == Upper, but they aren't min (0) or max "
                "(4294967295) value! This is an invalid constant range."
            )


class Status(Instruction):
    """Reads any other special register."""

    result: Value = result(compatible, name="res")
    syntax = "attr-dict `:` type($result)"


class MemorySize(Status):
    @property
    def llvm_name(self) -> str:
        return f"llvm.{self.name.replace('.smem.', '_smem_')}"


declare_ops(
    Position,
    REGISTER,
    """tid.x tid.y tid.z ntid.x ntid.y ntid.z ctaid.x ctaid.y ctaid.z nctaid.x nctaid.y nctaid.z
    laneid warpsize warpid nwarpid smid nsmid gridid clusterid.y clusterid.z nclusterid.x
    nclusterid.y nclusterid.z cluster.nctaid.z cluster.nctarank""",
    "Reads the id or the size in this special register.",
)
declare_ops(
    Position,
    REGISTER,
    """clusterid.x cluster.ctaid.x cluster.ctaid.y cluster.ctaid.z cluster.nctaid.x
    cluster.nctaid.y cluster.ctarank""",
    "Reads the id or the size in this special register of chips that have clusters.",
    since=90,
)
declare_ops(
    Status,
    REGISTER,
    "lanemask.eq lanemask.le lanemask.lt lanemask.ge lanemask.gt",
    "A bit for each lane whose id compares so with this thread's.",
    PURE,
)
declare_ops(
    Status,
    REGISTER,
    " ".join([f"envreg{number}" for number in range(32)]),
    "Reads a register that the driver sets.",
    PURE,
)
declare_ops(
    MemorySize, REGISTER, "total.smem.size dynamic.smem.size", "Bytes of workgroup memory.", PURE
)
declare_ops(
    MemorySize, REGISTER, "aggr.smem.size", "Bytes of all workgroup memory.", PURE, since=90
)
declare_ops(Status, REGISTER, "clock clock64 globaltimer globaltimer.lo", "Reads a timer.")


class Barrier0(Instruction, name="nvvm.barrier0"):
    """Waits for all threads of the block."""

    syntax = "attr-dict"

    @property
    def llvm_name(self) -> str:
        return "llvm.nvvm.barrier.cta.sync.aligned.all"

    def llvm_arguments(self) -> list[Value | Attribute]:
        return [IntegerAttr(0, I32)]


class Barrier(Instruction, name="nvvm.barrier"):
    """Waits at a numbered barrier for `threads` threads or all, and may reduce their conditions."""

    id: Value | None = optional(i32, name="barrierId")
    threads: Value | None = optional(i32, name="numberOfThreads")
    reduction: str | None = optional_attribute(_TALLY, name="reductionOp")
    condition: Value | None = optional(i32, name="reductionPredicate")
    reduced: Value | None = optional_result(i32, name="res")
    syntax = """(`id` `=` $id^)? (`number_of_threads` `=` $threads^)?
        (qualified($reduction)^ $condition)? (`->` type($reduced)^)? attr-dict"""

    def verify_types(self) -> None:
        if self.threads and not self.id:
            raise self.error("barrier id is missing, it should be set between 0 to 15")
        if self.id and (self.reduction or self.condition):
            raise self.error("reduction are only available when id is 0")
        if bool(self.reduction) != bool(self.condition):
            raise self.error(
                "reduction predicate and reduction operation must be specified together"
            )

    @property
    def llvm_name(self) -> str:
        action = f"red.{self.reduction}" if self.reduction else "sync"
        return f"llvm.{self.name}.cta.{action}.aligned.{'count' if self.threads else 'all'}"

    def llvm_arguments(self) -> list[Value | Attribute]:
        return [self.id or IntegerAttr(0, I32), *filter(None, [self.threads])]


class Elect(Instruction, name="nvvm.elect.sync"):
    """True in one of the lanes in `mask`, or of the warp."""

    mask: Value | None = optional(i32, name="membermask")
    result: Value = result(i1, name="pred")
    syntax = "($mask^)? attr-dict `->` type($result)"

    def llvm_arguments(self) -> list[Value | Attribute]:
        return [self.mask or IntegerAttr(-1, I32)]


class Match(Instruction, name="nvvm.match.sync"):
    """Those of the lanes in `mask` that have the same value; or all, and whether they have."""

    mask: Value = operand(i32, name="thread_mask")
    value: Value = operand(any_of(i32, i64), name="val")
    kind: str = attribute(_MATCH)
    result: Value = result(any_of(i32, STRUCT), name="res")
    syntax = "$kind $mask `,` $value attr-dict `:` type($value) `->` type($result)"

    def verify_types(self) -> None:
        if self.kind == "all" and self.type is not llvm.StructType((I32, I1)):
            raise self.error(
                "match.sync 'all' returns a two element struct with first element as i32 and "
                "second element as i1"
            )
        if self.kind == "any" and self.type is not I32:
            raise self.error("match.sync 'any' returns an i32")

    @property
    def llvm_name(self) -> str:
        return f"llvm.nvvm.match.{self.kind}.sync.{self.value.type}{'p' * (self.kind == 'all')}"


class SyncWarp(Instruction, name="nvvm.bar.warp.sync"):
    """Waits for the lanes in `mask`."""

    mask: Value = operand(i32)
    syntax = "$mask attr-dict `:` type($mask)"


class Shuffle(Instruction, name="nvvm.shfl.sync"):
    """The value of another lane in `mask`; `with_validity`, also whether there is such a lane."""

    mask: Value = operand(i32, name="thread_mask")
    value: Value = operand(_WORD, name="val")
    offset: Value = operand(i32)
    clamp: Value = operand(i32, name="mask_and_clamp")
    kind: str = attribute(_SHUFFLE)
    with_validity: bool = flag(name="return_value_and_is_valid")
    result: Value = result(any_of(i32, f32, STRUCT), name="res")
    syntax = """$kind $mask `,` $value `,` $offset `,` $clamp attr-dict
        `:` type($value) `->` type($result)"""
    since = 30

    def verify_types(self) -> None:
        due = llvm.StructType((self.value.type, I1)) if self.with_validity else self.value.type
        if self.type is not due:
            raise self.error(f"expected return type to be of type '{due}' but got '{self.type}'")

    @property
    def llvm_name(self) -> str:
        return f"llvm.{self.name}.{self.kind}.{self.value.type}{'p' * self.with_validity}"


class Vote(Instruction, name="nvvm.vote.sync"):
    """Combines a condition of the lanes in `mask`. A ballot has a bit for each."""

    mask: Value = operand(i32)
    condition: Value = operand(i1, name="pred")
    kind: str = attribute(_VOTE)
    result: Value = result(any_of(i32, i1), name="res")
    syntax = "$kind $mask `,` $condition attr-dict `->` type($result)"

    def verify_types(self) -> None:
        if self.kind == "ballot" and self.type is not I32:
            raise self.error("vote.sync 'ballot' returns an i32")
        if self.kind != "ballot" and self.type is not I1:
            raise self.error("vote.sync 'any', 'all' and 'uni' returns an i1")

    @property
    def llvm_name(self) -> str:
        return f"llvm.nvvm.vote.{self.kind}.sync"


class Redux(Instruction, name="nvvm.redux.sync"):
    """Reduces a value over the lanes in `mask`."""

    value: Value = operand(_REDUCED, name="val")
    kind: str = attribute(_REDUCTION)
    mask: Value = operand(i32, name="mask_and_clamp")
    abs: bool = attribute(attrs.boolean, default=False)
    nan: bool = attribute(attrs.boolean, default=False)
    result: Value = result(_REDUCED, name="res")
    syntax = "$kind $value `,` $mask attr-dict `:` type($value) `->` type($result)"
    since = 80

    def verify_types(self) -> None:
        if self.type is not F32 and (self.abs or self.nan):
            raise self.error(
                f"{'abs' if self.abs else 'nan'} attribute is supported only for f32 type"
            )
        due = F32 if self.kind in ("fmin", "fmax") else I32
        if self.type is not due:
            raise self.error(
                f"'{self.kind}' redux kind unsupported with '{self.type}' type. Only supported "
                f"type is '{due}'."
            )

    @property
    def llvm_name(self) -> str:
        return f"llvm.{self.name}.{self.kind}{'.abs' * self.abs}{'.NaN' * self.nan}"
