"""Barriers at which threads arrive without waiting."""

from __future__ import annotations

from pyopt.define import attribute, attrs, flag, operand, optional, optional_result, result
from pyopt.define.types import any_of, i1, i32, i64
from pyopt.dialects import llvm
from pyopt.dialects.llvm.intrinsics.devices import pointer_into
from pyopt.dialects.nvvm.ops.base import Instruction, keywords
from pyopt.ir import I32, Attribute, IntegerAttr, Value

NEAR = any_of(pointer_into(0), pointer_into(3))
_IN_CLUSTER = any_of(pointer_into(0), pointer_into(3), pointer_into(7))
_SCOPE = keywords("MemScopeKind", "mem_scope", "NVVM Memory Scope kind", "cta cluster gpu sys")
_ACTION = keywords(
    "GridDepActionKind",
    "grid_dep_action",
    "Action kind for grid dependency control",
    "wait launch_dependents",
    is_bare=True,
)
PREDICATE = "(`,` `predicate` `=` $predicate^)?"


def if_shared(address: Value, suffix: str = ".shared") -> str:
    return suffix if address.type is llvm.PointerType(3) else ""


class BarrierArrive(Instruction, name="nvvm.barrier.arrive"):
    """Arrives at one of the block's numbered barriers, which waits for `threads` threads."""

    id: Value | None = optional(i32, name="barrierId")
    threads: Value = operand(i32, name="numberOfThreads", kw_only=True)
    syntax = "(`id` `=` $id^)? `number_of_threads` `=` $threads attr-dict"

    @property
    def llvm_name(self) -> str:
        return "llvm.nvvm.barrier.cta.arrive.aligned.count"

    def llvm_arguments(self) -> list[Value | Attribute]:
        return [self.id or IntegerAttr(0, I32), self.threads]


class ClusterBarrier(Instruction):
    """The barrier of a cluster. If `aligned`, all lanes of the warp run this same op."""

    aligned: bool = flag()
    syntax = "attr-dict"

    @property
    def llvm_name(self) -> str:
        return self.name.replace("nvvm", "llvm.nvvm.barrier") + ".aligned" * self.aligned


class ClusterArrive(ClusterBarrier, name="nvvm.cluster.arrive"):
    """Arrives at the barrier of the cluster."""


class ClusterWait(ClusterBarrier, name="nvvm.cluster.wait"):
    """Waits until all threads of the cluster have arrived."""

    since = 90


class GridDependency(Instruction, name="nvvm.griddepcontrol"):
    """Waits for the grids that this one depends on, or lets those start that depend on it."""

    kind: str = attribute(_ACTION)
    syntax = "$kind attr-dict"

    @property
    def llvm_name(self) -> str:
        return f"llvm.{self.name}.{self.kind.replace('_', '.')}"


class MBarrierInit(Instruction, name="nvvm.mbarrier.init"):
    """Makes a barrier in memory, for `count` arrivals."""

    address: Value = operand(NEAR, name="addr")
    count: Value = operand(i32)
    predicate: Value | None = optional(i1)
    syntax = f"$address `,` $count {PREDICATE} attr-dict `:` type(operands)"

    @property
    def llvm_name(self) -> str:
        return "" if self.predicate else f"llvm.{self.name}{if_shared(self.address)}"


class MBarrierInvalidate(Instruction, name="nvvm.mbarrier.inval"):
    """Frees the memory of a barrier for other uses."""

    address: Value = operand(NEAR, name="addr")
    syntax = "$address attr-dict `:` type(operands)"

    @property
    def llvm_name(self) -> str:
        return f"llvm.{self.name}{if_shared(self.address)}"


class MBarrierArriveEarly(Instruction, name="nvvm.mbarrier.arrive.nocomplete"):
    """Arrives `count` times at a barrier, which that must not complete. Gives its state."""

    address: Value = operand(NEAR, name="addr")
    count: Value = operand(i32)
    result: Value = result(i64, name="res")
    syntax = "$address `,` $count attr-dict `:` type(operands) `->` type($result)"

    @property
    def llvm_name(self) -> str:
        return f"llvm.nvvm.mbarrier.arrive.noComplete{if_shared(self.address)}"


class Arrival(Instruction):
    """Arrives at a barrier in memory, and gives its state unless it is another block's."""

    address: Value = operand(_IN_CLUSTER, name="addr")
    scope: str = attribute(_SCOPE, default="cta")
    relaxed: bool = attribute(attrs.boolean, default=False)
    state: Value | None = optional_result(i64, name="res")

    @property
    def is_remote(self) -> bool:
        return self.address.type is llvm.PointerType(7)

    def verify_types(self) -> None:
        if self.scope not in ("cta", "cluster"):
            raise self.plain_error("mbarrier scope must be either CTA or Cluster")
        if self.is_remote and self.state:
            raise self.plain_error("mbarrier in shared_cluster space cannot return any value")

    @property
    def llvm_name(self) -> str:
        if self.address.type is llvm.PTR or not (self.is_remote or self.state):
            return ""
        stem = f"llvm.{self.name.replace('_', '.')}{'.relaxed' * self.relaxed}"
        return f"{stem}.scope.{self.scope}.space.{'cluster' if self.is_remote else 'cta'}"


class MBarrierArrive(Arrival, name="nvvm.mbarrier.arrive"):
    """Arrives `count` times, or once."""

    count: Value | None = optional(i32)
    syntax = "$address (`,` $count^)? attr-dict `:` type($address) (`->` type($state)^)?"

    @property
    def is_plain(self) -> bool:
        """Whether chips before sm_90 can do it."""
        return bool(self.state) and not self.count and self.scope == "cta" and not self.relaxed

    @property
    def llvm_name(self) -> str:
        return f"llvm.{self.name}{if_shared(self.address)}" if self.is_plain else super().llvm_name

    def llvm_arguments(self) -> list[Value | Attribute]:
        return (
            [self.address] if self.is_plain else [self.address, self.count or IntegerAttr(1, I32)]
        )


class MBarrierExpect(Arrival, name="nvvm.mbarrier.arrive.expect_tx"):
    """Arrives, and has the barrier also wait for `bytes` to be copied."""

    bytes: Value = operand(i32, name="txcount", kw_only=True)
    predicate: Value | None = optional(i1)
    syntax = f"""$address `,` $bytes {PREDICATE} attr-dict
        `:` type(operands) (`->` type($state)^)?"""

    def verify_types(self) -> None:
        is_plain = self.scope == "cta" and not (self.is_remote or self.state or self.relaxed)
        if self.predicate and not is_plain:
            raise self.plain_error("only the default form is supported when using predicate")
        super().verify_types()

    @property
    def llvm_name(self) -> str:
        return "" if self.predicate else super().llvm_name
