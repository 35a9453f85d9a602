"""Barriers at which threads arrive without waiting."""

from __future__ import annotations

from pyopt.define import attribute, attrs, flag, operand, optional, optional_result, result
from pyopt.define.types import any_of, i1, i32, i64
from pyopt.dialects import llvm
from pyopt.dialects.llvm.intrinsics.devices import pointer_into
from pyopt.dialects.nvvm.ops.base import Instruction, keywords
from pyopt.ir import I32, Attribute, IntegerAttr, Value

NEAR = any_of(pointer_into(0), pointer_into(3))
IN_CLUSTER = any_of(pointer_into(3), pointer_into(7))
_ANYWHERE = any_of(pointer_into(0), pointer_into(3), pointer_into(7))
SCOPE = keywords("MemScopeKind", "mem_scope", "NVVM Memory Scope kind", "cta cluster gpu sys")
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

    llvm_name = "llvm.nvvm.barrier.cta.arrive.aligned.count"

    def llvm_arguments(self) -> list[Value | Attribute]:
        return [self.id or IntegerAttr(0, I32), self.threads]

    @property
    def ptx(self) -> str:
        return "bar.arrive $0, $1;" if self.id else "bar.arrive 0, $0;"


class ClusterBarrier(Instruction):
    """The barrier of a cluster. If `aligned`, all lanes of the warp run this same op."""

    aligned: bool = flag()
    syntax = "attr-dict"

    @property
    def llvm_name(self) -> str:
        return self.name.replace("nvvm", "llvm.nvvm.barrier") + ".aligned" * self.aligned


class ClusterArrive(ClusterBarrier, name="nvvm.cluster.arrive"):
    """Arrives at the barrier of the cluster."""


class ClusterArriveRelaxed(ClusterBarrier, name="nvvm.cluster.arrive.relaxed"):
    """Arrives at the barrier of the cluster, without ordering the accesses before it."""

    since = 90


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
        return f"llvm.{self.name}{if_shared(self.address)}"

    @property
    def ptx(self) -> str:
        return f"mbarrier.init{if_shared(self.address)}.b64 [$0], $1;" if self.predicate else ""


class MBarrierInvalidate(Instruction, name="nvvm.mbarrier.inval"):
    """Frees the memory of a barrier for other uses."""

    address: Value = operand(NEAR, name="addr")
    syntax = "$address attr-dict `:` type(operands)"

    @property
    def llvm_name(self) -> str:
        return f"llvm.{self.name}{if_shared(self.address)}"


class EarlyArrival(Instruction):
    """Arrives `count` times at a barrier, which that must not complete. Gives its state."""

    address: Value = operand(NEAR, name="addr")
    count: Value = operand(i32)
    result: Value = result(i64, name="res")
    syntax = "$address `,` $count attr-dict `:` type(operands) `->` type($result)"

    @property
    def llvm_name(self) -> str:
        stem = self.name.replace("_", ".").replace("nocomplete", "noComplete")
        return f"llvm.{stem}{if_shared(self.address)}"


class MBarrierArriveEarly(EarlyArrival, name="nvvm.mbarrier.arrive.nocomplete"):
    """Arrives `count` times at a barrier, which that must not complete. Gives its state."""


class MBarrierDropEarly(EarlyArrival, name="nvvm.mbarrier.arrive_drop.nocomplete"):
    """Arrives for the last time, without completing the barrier."""


class ArriveAfterCopies(Instruction, name="nvvm.cp.async.mbarrier.arrive"):
    """Arrives once the thread's asynchronous copies are done. Only with `noinc` does that count."""

    address: Value = operand(NEAR, name="addr")
    noinc: bool = attribute(attrs.boolean, default=False)
    syntax = "$address attr-dict `:` type(operands)"

    @property
    def llvm_name(self) -> str:
        return f"llvm.{self.name}{'.noinc' * self.noinc}{if_shared(self.address)}"


class ScopedBarrier(Instruction):
    """An op on the barrier at its first operand, which the threads of a `scope` share."""

    scope: str = attribute(SCOPE, default="cta")

    @property
    def is_remote(self) -> bool:
        return self.operand_types[0] is llvm.PointerType(7)

    def verify_types(self) -> None:
        if self.scope not in ("cta", "cluster"):
            raise self.plain_error("mbarrier scope must be either CTA or Cluster")
        if self.is_remote and self.results:
            raise self.plain_error("mbarrier in shared_cluster space cannot return any value")

    @property
    def variant(self) -> str:
        return ""

    @property
    def llvm_name(self) -> str:
        stem = f"llvm.{self.name.replace('_', '.')}{self.variant}"
        relaxed = ".relaxed" * getattr(self, "relaxed", False)
        return f"{stem}{relaxed}.scope.{self.scope}.space.{'cluster' if self.is_remote else 'cta'}"


class Arrival(ScopedBarrier):
    """Arrives at a barrier in memory, and gives its state unless it is another block's."""

    address: Value = operand(_ANYWHERE, name="addr", kw_only=True)
    relaxed: bool = attribute(attrs.boolean, default=False)
    state: Value | None = optional_result(i64, name="res")


class CountedArrival(Arrival):
    count: Value | None = optional(i32)
    syntax = "$address (`,` $count^)? attr-dict `:` type($address) (`->` type($state)^)?"

    def llvm_arguments(self) -> list[Value | Attribute]:
        return [self.address, self.count or IntegerAttr(1, I32)]


class MBarrierArrive(CountedArrival, name="nvvm.mbarrier.arrive"):
    """Arrives `count` times, or once."""

    @property
    def is_plain(self) -> bool:
        """Whether chips before sm_90 can do it."""
        return self.scope == "cta" and not (self.is_remote or self.count or self.relaxed)

    @property
    def llvm_name(self) -> str:
        return f"llvm.{self.name}.shared" if self.is_plain else super().llvm_name

    def llvm_arguments(self) -> list[Value | Attribute]:
        return [self.address] if self.is_plain else super().llvm_arguments()


class MBarrierDrop(CountedArrival, name="nvvm.mbarrier.arrive_drop"):
    """Arrives, and takes no part in later phases."""


class MBarrierExpect(Arrival, name="nvvm.mbarrier.arrive.expect_tx"):
    """Arrives, and has the barrier also wait for `bytes` to be copied."""

    bytes: Value = operand(i32, name="txcount", kw_only=True)
    predicate: Value | None = optional(i1)
    syntax = f"""$address `,` $bytes {PREDICATE} attr-dict
        `:` type(operands) (`->` type($state)^)?"""

    def verify_types(self) -> None:
        problems = {
            "mbarrier scope must be CTA": self.scope != "cta",
            "mbarrier in shared_cluster space is not supported": self.is_remote,
            "return-value is not supported": self.state,
            "mbarrier with relaxed semantics is not supported": self.relaxed,
        }
        for problem in filter(problems.get, problems) if self.predicate else ():
            raise self.plain_error(f"{problem} when using predicate")

    @property
    def ptx(self) -> str:
        text = f"mbarrier.arrive.expect_tx{if_shared(self.address)}.b64 _, [$0], $1;"
        return text if self.predicate else ""


class MBarrierDropExpect(Arrival, name="nvvm.mbarrier.arrive_drop.expect_tx"):
    """Arrives for the last time, and has the barrier also wait for `bytes` to be copied."""

    bytes: Value = operand(i32, name="txcount", kw_only=True)
    syntax = "$address `,` $bytes attr-dict `:` type(operands) (`->` type($state)^)?"


class Transaction(ScopedBarrier):
    address: Value = operand(IN_CLUSTER, name="addr", kw_only=True)
    bytes: Value = operand(i32, name="txcount", kw_only=True)
    syntax = "$address `,` $bytes attr-dict `:` type(operands)"


class MBarrierExpectBytes(Transaction, name="nvvm.mbarrier.expect_tx"):
    """Has a barrier wait for `bytes` more to be copied."""


class MBarrierCompleteBytes(Transaction, name="nvvm.mbarrier.complete_tx"):
    """Tells a barrier that `bytes` have been copied."""


class PhaseTest(ScopedBarrier):
    """Whether a phase is over, which is given by a state or, as an i32, by its parity."""

    address: Value = operand(NEAR, name="addr", kw_only=True)
    phase: Value = operand(any_of(i64, i32), name="stateOrPhase", kw_only=True)
    relaxed: bool = attribute(attrs.boolean, default=False)
    result: Value = result(i1, name="res")

    @property
    def variant(self) -> str:
        return ".parity" * (self.phase.type is I32) + ".tl" * (len(self.uses) == 3)


class MBarrierTest(PhaseTest, name="nvvm.mbarrier.test.wait"):
    """Whether a phase of a barrier is over."""

    syntax = "$address `,` $phase attr-dict `:` type(operands) `->` type($result)"


class MBarrierTry(PhaseTest, name="nvvm.mbarrier.try_wait"):
    """Whether a phase of a barrier is over, after waiting a while, or for `ticks` nanoseconds."""

    ticks: Value | None = optional(i32)
    syntax = "$address `,` $phase (`,` $ticks^)? attr-dict `:` type(operands) `->` type($result)"


class MBarrierWait(Instruction, name="nvvm.mbarrier.try_wait.parity"):
    """Tries until the phase of this parity is over."""

    address: Value = operand(NEAR, name="addr")
    phase: Value = operand(i32)
    ticks: Value = operand(i32)
    syntax = "$address `,` $phase `,` $ticks attr-dict `:` type(operands)"
    llvm_name = ""

    @property
    def ptx(self) -> str:
        attempt = f"mbarrier.try_wait.parity{if_shared(self.address)}.b64 P1, [$0], $1, $2;"
        loop = ["LAB_WAIT:", attempt, "@P1 bra.uni DONE;", "bra.uni     LAB_WAIT;", "DONE:"]
        return "{\n\t" + " \n\t".join([".reg .pred       P1;", *loop, "}"])
