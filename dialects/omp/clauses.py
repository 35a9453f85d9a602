"""The clauses that constructs share, a family each. An op lists its own from last to first."""

from __future__ import annotations

from pyopt.define import Op, TypeConstraint, attrs, flag, optional, optional_attribute, variadic
from pyopt.define.enums import Enum
from pyopt.define.terms import DialectType
from pyopt.define.types import any_integer, any_of, any_type, i1, i32, index
from pyopt.hints import ClassVar, Sequence
from pyopt.ir import ArrayAttr, MemRefType, SymbolTables, Value

PROC_BINDS = Enum("::mlir::omp::ClauseProcBindKind", "primary master close spread")
SCHEDULES = Enum("::mlir::omp::ClauseScheduleKind", "static dynamic guided auto runtime distribute")
SCHEDULE_MODIFIERS = Enum("::mlir::omp::ScheduleModifier", "none monotonic nonmonotonic simd")
ORDERS = Enum("::mlir::omp::ClauseOrderKind", {"concurrent": 1})
ORDER_MODIFIERS = Enum("::mlir::omp::OrderModifier", "reproducible unconstrained")
REDUCTION_MODIFIERS = Enum("::mlir::omp::ReductionModifier", "defaultmod inscan task")
MEMORY_ORDERS = Enum(
    "::mlir::omp::ClauseMemoryOrderKind", "seq_cst acq_rel acquire release relaxed"
)
BINDS = Enum("::mlir::omp::ClauseBindKind", "parallel teams thread")
CANCELLED = Enum("::mlir::omp::ClauseCancellationConstructType", "parallel loop sections taskgroup")
DEPENDENCES = Enum(
    "::mlir::omp::ClauseTaskDepend",
    "taskdependin taskdependout taskdependinout taskdependmutexinoutset taskdependinoutset",
)
HINTS = ("uncontended", "contended", "nonspeculative", "speculative")  # a bit each

proc_bind = PROC_BINDS.as_attribute("omp.procbindkind", "ProcBindKind Clause", "$value")
schedule = SCHEDULES.as_attribute("omp.schedulekind", "ScheduleKind Clause", "$value")
schedule_modifier = SCHEDULE_MODIFIERS.as_attribute(
    "omp.sched_mod", "OpenMP Schedule Modifier", "$value"
)
order = ORDERS.as_attribute("omp.orderkind", "OrderKind Clause", "$value")
order_modifier = ORDER_MODIFIERS.as_attribute("omp.order_mod", "OpenMP Order Modifier", "$value")
reduction_modifier = REDUCTION_MODIFIERS.as_attribute(
    "omp.reduction_modifier", "reduction modifier", "`(` $value `)`"
)
memory_order = MEMORY_ORDERS.as_attribute("omp.memoryorderkind", "MemoryOrderKind Clause", "$value")
_dependences = attrs.array_of(
    DEPENDENCES.as_attribute("omp.clause_task_depend", "depend clause", "`(` $value `)`"),
    "depend clause in a target or task construct array",
)
symbols = attrs.array_of(attrs.flat_symbol_ref, "symbol ref array attribute")

int_like = any_of(any_integer, index)
variable = TypeConstraint(
    "OpenMP-compatible variable type",
    lambda type: isinstance(type, MemRefType) or str(type).startswith("!llvm.ptr"),
)


class OwnType(DialectType):
    """Joins ops of this dialect, and so stays as it is until they are translated."""


class Construct(Op):
    """An op whose syntax is its `clauses` in any order, then its `bindings` and its region if any.

    A binding is a clause that gives the region an argument for each of its operands.
    """

    clauses: ClassVar[str] = ""
    bindings: ClassVar[str] = ""

    @property
    def bound_values(self) -> list[Value]:
        """The operands that the region has arguments for."""
        return [value for kind in self.bindings.split() for value in getattr(self, f"{kind}_vars")]

    def verify(self) -> None:
        count = len(self.bound_values)
        if count and (self.regions[0].is_empty or len(self.regions[0].arguments) < count):
            raise self.error(f"expected at least {count} entry block argument(s)")


class WithAllocate(Op):
    allocate_vars: Sequence[Value] = variadic(any_type, default=())
    allocator_vars: Sequence[Value] = variadic(any_type, default=())

    def verify(self) -> None:
        if len(self.allocate_vars) != len(self.allocator_vars):
            raise self.plain_error("expected equal sizes for allocate and allocator variables")


class WithIf(Op):
    if_expr: Value | None = optional(i1)


class WithNowait(Op):
    nowait: bool = flag()


class WithOrder(Op):
    order_kind: str | None = optional_attribute(order, name="order")
    order_mod: str | None = optional_attribute(order_modifier)


class WithLinear(Op):
    linear_vars: Sequence[Value] = variadic(any_type, default=())
    linear_step_vars: Sequence[Value] = variadic(i32, default=())
    linear_var_types: ArrayAttr | None = optional_attribute(attrs.any_array)


class WithPrivate(Op):
    private_vars: Sequence[Value] = variadic(any_type, default=())
    private_syms: Sequence[str] = optional_attribute(symbols, default=())
    private_needs_barrier: bool = flag()


class WithReduction(Op):
    reduction_mod: str | None = optional_attribute(reduction_modifier)
    reduction_vars: Sequence[Value] = variadic(variable, default=())
    reduction_byref: Sequence[bool] = optional_attribute(attrs.dense_bool_array, default=())
    reduction_syms: Sequence[str] = optional_attribute(symbols, default=())

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        if self.reduction_syms or self.name != "omp.simd":  # MLIR lets this one lack its recipes
            verify_reductions(self, "reduction", symbols)


class WithInReduction(Op):
    in_reduction_vars: Sequence[Value] = variadic(variable, default=())
    in_reduction_byref: Sequence[bool] = optional_attribute(attrs.dense_bool_array, default=())
    in_reduction_syms: Sequence[str] = optional_attribute(symbols, default=())


def verify_reductions(op: Op, kind: str, symbols: SymbolTables) -> None:
    values, names, modes = (getattr(op, f"{kind}_{part}") for part in ("vars", "syms", "byref"))
    if not values and op.attr(f"{kind}_syms") is not None:
        raise op.error("unexpected reduction symbol references")
    if len(values) != len(names):
        raise op.error("expected as many reduction symbol references as reduction variables")
    if values and op.attr(f"{kind}_byref") and len(values) != len(modes):
        raise op.plain_error(
            "expected as many reduction variable by reference attributes as reduction variables"
        )
    if len(set(values)) != len(values):
        raise op.error("accumulator variable used more than once")
    for name in names:
        recipe = symbols.lookup(op, name)
        if recipe is None or recipe.name != "omp.declare_reduction":
            raise op.error(f"expected symbol reference @{name} to point to a reduction declaration")


class WithDepend(Op):
    depend_kinds: Sequence[str] = optional_attribute(_dependences, default=())
    depend_vars: Sequence[Value] = variadic(variable, default=())

    def verify(self) -> None:
        if not self.depend_vars and self.depend_kinds:
            raise self.error("unexpected depend values")
        if len(self.depend_vars) != len(self.depend_kinds):
            raise self.error("expected as many depend values as depend variables")


class WithHint(Op):
    hint: int = optional_attribute(attrs.i64, default=0)

    def verify_types(self) -> None:
        for first in (0, 2):
            if self.hint >> first & 3 == 3:
                raise self.error(
                    f"the hints omp_sync_hint_{HINTS[first]} and omp_sync_hint_{HINTS[first + 1]} "
                    "cannot be combined"
                )
