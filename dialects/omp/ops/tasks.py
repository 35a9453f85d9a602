"""Work that any thread of the team may do later, waiting for it, and calling it off."""

from __future__ import annotations

from pyopt.define import Op, attribute, attrs, flag, optional, optional_attribute, region, variadic
from pyopt.define.enums import Enum
from pyopt.define.types import any_integer, i1
from pyopt.dialects.omp.clauses import (
    CANCELLED,
    Construct,
    WithAllocate,
    WithDepend,
    WithIf,
    WithInReduction,
    WithNowait,
    WithPrivate,
    WithReduction,
    int_like,
    symbols,
    variable,
    verify_reductions,
)
from pyopt.dialects.omp.ops.loops import Wrapper
from pyopt.hints import ClassVar, Sequence
from pyopt.ir import ALLOCATION_SCOPE, Region, SymbolTables, Value

_strict_grainsize = Enum("::mlir::omp::ClauseGrainsizeType", "strict").as_attribute(
    "omp.grainsizetype", "GrainsizeType Clause", "$value"
)
_strict_count = Enum("::mlir::omp::ClauseNumTasksType", "strict").as_attribute(
    "omp.numtaskstype", "NumTasksType Clause", "$value"
)
_cancelled = CANCELLED.as_attribute(
    "omp.cancellationconstructtype", "CancellationConstructType Clause", "$value"
)
# The ops that may be directly around the cancellation of each construct, and how errors say so.
_CANCELLABLE = {
    "parallel": (("omp.parallel",), "parallel"),
    "loop": (("omp.wsloop",), "worksharing-loop"),
    "sections": (("omp.section",), "sections"),
    "taskgroup": (("omp.task", "omp.taskloop"), "task"),
}


class _WithFinal(Op):
    final: Value | None = optional(i1)


class _WithPriority(Op):
    priority: Value | None = optional(any_integer)
    mergeable: bool = flag()
    untied: bool = flag()

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        verify_reductions(self, "in_reduction", symbols)


class Task(
    WithPrivate,
    _WithPriority,
    WithInReduction,
    WithIf,
    _WithFinal,
    WithDepend,
    WithAllocate,
    Construct,
    name="omp.task",
    traits=ALLOCATION_SCOPE,
):
    """Runs its region now or later, after the earlier tasks that it depends on."""

    event_handle: Value | None = optional(variable)
    region: Region = region()
    clauses = "allocate depend final if mergeable priority untied detach"
    bindings = "in_reduction private"


class _WithGrainsize(Op):
    grainsize_mod: str | None = optional_attribute(_strict_grainsize)
    grainsize: Value | None = optional(int_like)


class _WithNumTasks(Op):
    num_tasks_mod: str | None = optional_attribute(_strict_count)
    num_tasks: Value | None = optional(int_like)


class Taskloop(
    WithReduction,
    WithPrivate,
    _WithPriority,
    _WithNumTasks,
    WithInReduction,
    WithIf,
    _WithGrainsize,
    _WithFinal,
    WithAllocate,
    Wrapper,
    name="omp.taskloop",
    traits=ALLOCATION_SCOPE,
):
    """Makes tasks of the iterations, and waits for them unless `nogroup`."""

    nogroup: bool = flag()
    region: Region = region()
    clauses = "allocate final grainsize if mergeable nogroup num_tasks priority untied"
    bindings = "in_reduction private reduction"

    def verify(self) -> None:
        if self.reduction_vars and self.nogroup:
            raise self.plain_error(
                "if a reduction clause is present on the taskloop directive, the nogroup clause "
                "must not be specified"
            )
        if not set(self.reduction_vars).isdisjoint(self.in_reduction_vars):
            raise self.plain_error(
                "the same list item cannot appear in both a reduction and an in_reduction clause"
            )
        if self.grainsize and self.num_tasks:
            raise self.plain_error(
                "the grainsize clause and num_tasks clause are mutually exclusive and may not "
                "appear on the same taskloop directive"
            )


class Taskgroup(WithAllocate, Construct, name="omp.taskgroup", traits=ALLOCATION_SCOPE):
    """Runs its region, and waits for the tasks made in it and for theirs."""

    task_reduction_vars: Sequence[Value] = variadic(variable, default=())
    task_reduction_byref: Sequence[bool] = optional_attribute(attrs.dense_bool_array, default=())
    task_reduction_syms: Sequence[str] = optional_attribute(symbols, default=())
    region: Region = region()
    clauses = "allocate"
    bindings = "task_reduction"

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        verify_reductions(self, "task_reduction", symbols)


class Taskwait(WithNowait, WithDepend, Construct, name="omp.taskwait"):
    """Waits for the tasks that the current one has made."""

    clauses = "depend nowait"


class Taskyield(Construct, name="omp.taskyield"):
    """Lets the thread turn to another task."""


class Cancelling(Construct):
    cancel_directive: str = attribute(_cancelled, kw_only=True)
    words: ClassVar[str]

    def verify(self) -> None:
        around = self.parent_op
        while around and (around.dialect_name != "omp" or around.name == "omp.loop_nest"):
            around = around.parent_op
        if around is None:
            raise self.error(f"Orphaned {self.words} construct")
        names, region = _CANCELLABLE[self.cancel_directive]
        if around.name not in names:
            raise self.error(
                f"{self.words} {self.cancel_directive} must appear inside a {region} region"
            )


class Cancel(WithIf, Cancelling, name="omp.cancel"):
    """Ends the innermost construct of a kind, if cancellation is turned on."""

    clauses = "cancellation_construct_type if"
    words = "cancel"


class CancellationPoint(Cancelling, name="omp.cancellation_point"):
    """Leaves the innermost construct of a kind if it has been cancelled."""

    clauses = "cancellation_construct_type"
    words = "cancellation point"
