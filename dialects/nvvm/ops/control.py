"""How a thread runs: sleeping, stopping, its registers, and taking over a cluster's work."""

from __future__ import annotations

from pyopt.define import attribute, attrs, flag, operand, optional_attribute, result
from pyopt.define.types import any_of, exactly, i1, i32
from pyopt.dialects.llvm.intrinsics.devices import pointer_into
from pyopt.dialects.nvvm.ops.base import Instruction, keywords
from pyopt.ir import I1, I16, Attribute, IntegerAttr, IntegerType, Value

_ACTION = keywords(
    "SetMaxRegisterAction", "action", "NVVM set max register action", "decrease increase", True
)
_QUERY = keywords(
    "ClusterLaunchControlQueryType",
    "cluster_launch_control_query_type",
    "NVVM ClusterLaunchControlQueryType",
    "is_canceled get_first_cta_id_x get_first_cta_id_y get_first_cta_id_z",
    is_bare=True,
)
_ANSWER = exactly(IntegerType(128), "128-bit signless integer")


class Exit(Instruction, name="nvvm.exit"):
    """Ends the thread."""

    syntax = "attr-dict"


class Breakpoint(Instruction, name="nvvm.breakpoint"):
    """Stops in a debugger."""

    syntax = "attr-dict"
    llvm_name = "llvm.debugtrap"


class Sleep(Instruction, name="nvvm.nanosleep"):
    """Sleeps for about `duration` nanoseconds."""

    duration: Value = operand(i32)
    syntax = "attr-dict $duration"


class MonitorEvent(Instruction, name="nvvm.pmevent"):
    """Signals one event to a profiler, or one for each bit of a mask."""

    mask: int | None = optional_attribute(attrs.integer(I16), name="maskedEventId")
    id: int | None = optional_attribute(attrs.i32, name="eventId")
    syntax = "attr-dict (`id` `=` $id^)? (`mask` `=` $mask^)?"
    llvm_name = "llvm.nvvm.pm.event.mask"

    def verify_types(self) -> None:
        if self.mask is None and self.id is None:
            raise self.error("either `id` or `mask` must be set")
        if self.mask is not None and self.id is not None:
            raise self.error("`id` and `mask` cannot be set at the same time")
        if not 0 <= (self.id or 0) <= 15:
            raise self.error("`id` must be between 0 and 15")

    def llvm_arguments(self) -> list[Value | Attribute]:
        return [IntegerAttr(self.mask or 0 if self.id is None else 1 << self.id, I16)]


class SetRegisterCount(Instruction, name="nvvm.setmaxregister"):
    """Changes how many registers each thread of the warpgroup has."""

    count: int = attribute(attrs.i32, name="regCount")
    action: str = attribute(_ACTION)
    syntax = "$action $count attr-dict"

    def verify_types(self) -> None:
        if self.count % 8:
            raise self.error("new register size must be multiple of 8")
        if not 24 <= self.count <= 256:
            raise self.error("new register size must be in between 24 to 256")

    @property
    def llvm_name(self) -> str:
        return f"llvm.nvvm.setmaxnreg.{self.action[:3]}.sync.aligned.u32"


class TryCancel(Instruction, name="nvvm.clusterlaunchcontrol.try.cancel"):
    """Asks that a cluster which has not started never does. The answer is stored at `address`."""

    address: Value = operand(pointer_into(3), name="smemAddress")
    barrier: Value = operand(pointer_into(3), name="mbarrier")
    multicast: bool = flag()
    syntax = "(`multicast` $multicast^ `,`)? $address `,` $barrier attr-dict"
    since = 100

    @property
    def llvm_name(self) -> str:
        multicast = ".multicast" * self.multicast
        return f"llvm.nvvm.clusterlaunchcontrol.try_cancel.async{multicast}.shared"


class QueryCancel(Instruction, name="nvvm.clusterlaunchcontrol.query.cancel"):
    """Reads from that answer whether a cluster was cancelled, or which."""

    query: str = attribute(_QUERY, name="query_type")
    answer: Value = operand(_ANSWER, name="try_cancel_response")
    result: Value = result(any_of(i1, i32), name="res")
    syntax = "`query` `=` $query `,` $answer attr-dict `:` type($result)"
    since = 100

    def verify_types(self) -> None:
        if self.query == "is_canceled" and self.type is not I1:
            raise self.error("is_canceled query type returns an i1")
        if self.query != "is_canceled" and self.type is I1:
            raise self.error(
                "get_first_cta_id_x, get_first_cta_id_y, get_first_cta_id_z query types return "
                "an i32"
            )

    @property
    def llvm_name(self) -> str:
        query = self.query.replace("cta_id_", "ctaid.")
        return f"llvm.nvvm.clusterlaunchcontrol.query_cancel.{query}"
