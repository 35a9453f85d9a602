"""Loops, and the wrappers that say how their iterations are shared out."""

from __future__ import annotations

from pyopt.define import Op, attrs, flag, optional, optional_attribute, region, variadic
from pyopt.define.types import any_type
from pyopt.dialects.omp.clauses import (
    BINDS,
    Construct,
    WithAllocate,
    WithIf,
    WithLinear,
    WithNowait,
    WithOrder,
    WithPrivate,
    WithReduction,
    int_like,
    schedule,
    schedule_modifier,
    variable,
)
from pyopt.hints import Sequence
from pyopt.interfaces.concurrency import Concurrent
from pyopt.ir import (
    NO_TERMINATOR,
    PURE,
    RECURSIVE_EFFECTS,
    RETURN_LIKE,
    SINGLE_BLOCK,
    TERMINATOR,
    Region,
    Value,
)

_bind = BINDS.as_attribute("omp.bindkind", "BindKind Clause", "$value")


class Yield(Op, name="omp.yield", traits=PURE | TERMINATOR | RETURN_LIKE):
    """Ends an iteration, or gives the result of a recipe or an atomic update."""

    values: Sequence[Value] = variadic(any_type, name="results", default=())
    syntax = "(`(` $values^ `:` type($values) `)`)? attr-dict"
    parents = ("omp.atomic.update", "omp.declare_reduction", "omp.loop_nest", "omp.private")


class LoopNest(Concurrent, name="omp.loop_nest", traits=RECURSIVE_EFFECTS):
    """A rectangular nest of loops, whose iterations the wrappers around it share out."""

    lower_bounds: Sequence[Value] = variadic(int_like, name="loop_lower_bounds")
    upper_bounds: Sequence[Value] = variadic(int_like, name="loop_upper_bounds")
    steps: Sequence[Value] = variadic(int_like, name="loop_steps")
    collapse_num_loops: int = optional_attribute(attrs.at_least(attrs.i64, 1), default=1)
    loop_inclusive: bool = flag()
    tile_sizes: Sequence[int] = optional_attribute(attrs.dense_i64_array, default=())
    region: Region = region()
    equal_sizes = True

    def verify(self) -> None:
        variables = [] if self.region.is_empty else self.region.arguments
        if not self.steps:
            raise self.error("must represent at least one loop")
        if len(self.steps) != len(variables):
            raise self.error("number of range arguments and IVs do not match")
        if any(start.type is not iv.type for start, iv in zip(self.lower_bounds, variables)):
            raise self.error("range argument type does not match corresponding IV type")
        if self.collapse_num_loops > len(variables):
            raise self.error("collapse value is larger than the number of loops")
        if len(self.tile_sizes) > len(variables):
            raise self.error("too few canonical loops for tile dimensions")
        if not isinstance(self.parent_op, Wrapper):
            raise self.error("expects parent op to be a loop wrapper")


class Wrapper(Construct, traits=NO_TERMINATOR | SINGLE_BLOCK | RECURSIVE_EFFECTS):
    """Holds just a loop nest, or another wrapper; those of a stack are marked `omp.composite`."""

    def verify_regions(self) -> None:
        ops = self.regions[0].ops if not self.regions[0].is_empty else []
        if len(ops) != 1:
            raise self.error("loop wrapper does not contain exactly one nested op")
        if not isinstance(ops[0], LoopNest | Wrapper):
            raise self.error(
                "nested in loop wrapper is not another loop wrapper or `omp.loop_nest`"
            )
        is_stacked = isinstance(ops[0], Wrapper) or isinstance(self.parent_op, Wrapper)
        if is_stacked != (self.attr("omp.composite") is not None):
            problem = "missing from composite" if is_stacked else "present in non-composite"
            raise self.plain_error(f"'omp.composite' attribute {problem} wrapper")


class Wsloop(
    WithReduction,
    WithPrivate,
    WithOrder,
    WithNowait,
    WithLinear,
    WithAllocate,
    Wrapper,
    name="omp.wsloop",
):
    """Shares the iterations among the team's threads, which then wait unless `nowait`."""

    ordered: int | None = optional_attribute(attrs.at_least(attrs.i64, 0))
    schedule_kind: str | None = optional_attribute(schedule)
    schedule_chunk: Value | None = optional(any_type)
    schedule_mod: str | None = optional_attribute(schedule_modifier)
    schedule_simd: bool = flag()
    region: Region = region()
    clauses = "allocate linear nowait order ordered schedule"
    bindings = "private reduction"

    def verify_regions(self) -> None:
        if not isinstance(self.region.entry.first, LoopNest | Simd):
            raise self.plain_error("only supported nested wrapper is 'omp.simd'")


class _WithAligned(Op):
    aligned_vars: Sequence[Value] = variadic(variable, default=())
    alignments: Sequence[int] = optional_attribute(attrs.i64_array, default=())


class _WithNontemporal(WithLinear, WithIf, _WithAligned):
    nontemporal_vars: Sequence[Value] = variadic(variable, default=())


class Simd(WithReduction, WithPrivate, WithOrder, _WithNontemporal, Wrapper, name="omp.simd"):
    """Lets consecutive iterations run as the lanes of a vector."""

    safelen: int | None = optional_attribute(attrs.at_least(attrs.i64, 1))
    simdlen: int | None = optional_attribute(attrs.at_least(attrs.i64, 1))
    region: Region = region()
    clauses = "aligned if linear nontemporal order safelen simdlen"
    bindings = "private reduction"

    def verify(self) -> None:
        if self.safelen and self.simdlen and self.simdlen > self.safelen:
            raise self.error(
                "simdlen clause and safelen clause are both present, but the simdlen value is not "
                "less than or equal to safelen value"
            )
        if len(self.aligned_vars) != len(self.alignments):
            raise self.error("expected as many alignment values as aligned variables")

    def verify_regions(self) -> None:
        if not isinstance(self.region.entry.first, LoopNest):
            raise self.error("must wrap an 'omp.loop_nest' directly")


class _WithDistSchedule(WithAllocate):
    dist_schedule_static: bool = flag()
    dist_schedule_chunk_size: Value | None = optional(int_like)


class Distribute(WithPrivate, WithOrder, _WithDistSchedule, Wrapper, name="omp.distribute"):
    """Shares the iterations among the teams of an `omp.teams`."""

    region: Region = region()
    clauses = "allocate dist_schedule_static dist_schedule_chunk_size order"
    bindings = "private"

    def verify(self) -> None:
        if self.dist_schedule_chunk_size is not None and not self.dist_schedule_static:
            raise self.error("chunk size set without dist_schedule_static being present")


class Loop(WithReduction, WithOrder, WithPrivate, Wrapper, name="omp.loop"):
    """Says that the iterations may run in any order, and leaves it open who runs them."""

    bind_kind: str | None = optional_attribute(_bind)
    region: Region = region()
    clauses = "bind order"
    bindings = "private reduction"

    def verify_regions(self) -> None:
        if self.attr("omp.composite") is not None:
            raise self.error("expected to be a standalone loop wrapper")


class Scan(Construct, name="omp.scan"):
    """Divides an iteration into the part that adds to `inscan` reductions and that which reads."""

    inclusive_vars: Sequence[Value] = variadic(any_type, default=())
    exclusive_vars: Sequence[Value] = variadic(any_type, default=())
    clauses = "inclusive exclusive"

    def verify(self) -> None:
        if bool(self.inclusive_vars) == bool(self.exclusive_vars):
            raise self.plain_error("Exactly one of EXCLUSIVE or INCLUSIVE clause is expected")
        loops = self.enclosing(Wsloop), self.enclosing(Simd)
        if not any(loop and loop.reduction_mod == "inscan" for loop in loops):
            raise self.plain_error(
                "SCAN directive needs to be enclosed within a parent worksharing loop construct or "
                "SIMD construct with INSCAN reduction modifier"
            )
