"""Starting threads, choosing among them, and making them wait for each other."""

from __future__ import annotations

from pyopt.define import Op, attribute, attrs, flag, optional, optional_attribute, region, variadic
from pyopt.define.enums import Enum
from pyopt.define.types import any_integer, any_type
from pyopt.dialects.omp.clauses import (
    Construct,
    WithAllocate,
    WithHint,
    WithIf,
    WithNowait,
    WithPrivate,
    WithReduction,
    int_like,
    proc_bind,
    symbols,
    variable,
)
from pyopt.dialects.omp.ops.loops import Wsloop
from pyopt.hints import Sequence
from pyopt.interfaces.concurrency import Concurrent
from pyopt.ir import (
    ALLOCATION_SCOPE,
    PURE,
    RECURSIVE_EFFECTS,
    TERMINATOR,
    Region,
    SymbolTables,
    Value,
)

_doacross = Enum("::mlir::omp::ClauseDepend", "dependsource dependsink").as_attribute(
    "omp.clause_depend", "depend clause", "`(` $value `)`"
)


class Terminator(Op, name="omp.terminator", traits=PURE | TERMINATOR):
    """Ends the region of a construct."""

    syntax = "attr-dict"


class _WithNumThreads(WithIf, WithAllocate):
    num_threads: Value | None = optional(int_like)


class Parallel(
    WithReduction,
    WithPrivate,
    _WithNumThreads,
    Construct,
    Concurrent,
    name="omp.parallel",
    traits=ALLOCATION_SCOPE | RECURSIVE_EFFECTS,
):
    """Runs its region on every thread of a new team, and waits for them all."""

    proc_bind_kind: str | None = optional_attribute(proc_bind)
    region: Region = region()
    clauses = "allocate if num_threads proc_bind"
    bindings = "private reduction"


class _WithNumTeams(WithIf, WithAllocate):
    num_teams_lower: Value | None = optional(any_integer)
    num_teams_upper: Value | None = optional(any_integer)


class Teams(
    WithReduction,
    WithPrivate,
    _WithNumTeams,
    Construct,
    Concurrent,
    name="omp.teams",
    traits=RECURSIVE_EFFECTS,
):
    """Runs its region on the first thread of each of several teams."""

    thread_limit: Value | None = optional(any_integer)
    region: Region = region()
    clauses = "allocate if num_teams thread_limit"
    bindings = "private reduction"

    def verify(self) -> None:
        if self.num_teams_lower is not None and self.num_teams_upper is None:
            raise self.plain_error(
                "expected num_teams upper bound to be defined if the lower bound is defined"
            )


class _WithCopyPrivate(WithAllocate):
    copyprivate_vars: Sequence[Value] = variadic(variable, default=())
    copyprivate_syms: Sequence[str] = optional_attribute(symbols, default=())


class Single(WithPrivate, WithNowait, _WithCopyPrivate, Construct, name="omp.single"):
    """Runs its region on any one thread of the team. The others wait, unless `nowait`."""

    region: Region = region()
    clauses = "allocate copyprivate nowait"
    bindings = "private"

    def verify(self) -> None:
        values, functions = len(self.copyprivate_vars), len(self.copyprivate_syms)
        if values != functions:
            raise self.error(
                f"inconsistent number of copyprivate vars (= {values}) and functions "
                f"(= {functions}), both must be equal"
            )


class Master(Construct, name="omp.master"):
    """Runs its region on thread 0. The others go on."""

    region: Region = region()


class Masked(Construct, name="omp.masked"):
    """Runs its region on the thread with the given number, by default 0. The others go on."""

    filtered_thread_id: Value | None = optional(int_like)
    region: Region = region()
    clauses = "filter"


class CriticalDeclare(WithHint, Construct, name="omp.critical.declare"):
    """Names a lock for `omp.critical`."""

    sym_name: str = attribute(attrs.symbol_name, kw_only=True)
    clauses = "hint"


class Critical(Op, name="omp.critical"):
    """Runs its region while no other thread runs one of the same name."""

    lock: str | None = optional_attribute(attrs.flat_symbol_ref, name="name")
    region: Region = region()
    syntax = "(`(` $lock^ `)`)? $region attr-dict"

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        if self.lock and not isinstance(symbols.lookup(self, self.lock), CriticalDeclare):
            raise self.error(
                f"expected symbol reference @{self.lock} to point to a critical declaration"
            )


class OrderedRegion(Construct, name="omp.ordered.region"):
    """Runs its region in the order of the iterations of the `ordered` loop around it."""

    par_level_simd: bool = flag()
    region: Region = region()
    clauses = "par_level_simd"


class Ordered(Op, name="omp.ordered"):
    """Waits for another iteration of an `ordered(n)` loop, or lets go those that wait for this."""

    kind: str | None = optional_attribute(_doacross, name="doacross_depend_type")
    depth: int | None = optional_attribute(attrs.at_least(attrs.i64, 0), name="doacross_num_loops")
    iteration: Sequence[Value] = variadic(any_type, name="doacross_depend_vars", default=())
    syntax = """(`depend_type` `` $kind^)? (`depend_vec` `(` $iteration^ `:` type($iteration) `)`)?
        attr-dict"""

    def verify(self) -> None:
        loop = self.enclosing(Wsloop)
        if loop is not None and not loop.ordered:
            raise self.error(
                "the enclosing worksharing-loop region must have an ordered clause"
                if loop.ordered is None
                else "the enclosing loop's ordered clause must have a parameter present"
            )
        if loop is None:
            raise self.error("must be nested inside of a loop")
        if loop.ordered != self.depth:
            raise self.error(
                "number of variables in depend clause does not match number of iteration variables "
                "in the doacross loop"
            )


class Barrier(Op, name="omp.barrier"):
    """Waits until every thread of the team is here."""

    syntax = "attr-dict"


class Flush(Op, name="omp.flush"):
    """Makes this thread's view of memory agree with the others'."""

    variables: Sequence[Value] = variadic(any_type, name="varList", default=())
    syntax = "(`(` $variables^ `:` type($variables) `)`)? attr-dict"
