"""Sharing out blocks of code among a team."""

from __future__ import annotations

from pyopt.define import region
from pyopt.dialects.omp.clauses import (
    Construct,
    WithAllocate,
    WithNowait,
    WithPrivate,
    WithReduction,
)
from pyopt.dialects.omp.ops.loops import Wrapper
from pyopt.dialects.omp.ops.teams import Teams, Terminator
from pyopt.interfaces.concurrency import Detached
from pyopt.ir import RECURSIVE_EFFECTS, Region


class Section(Construct, Detached, name="omp.section"):
    """One thread's part of an `omp.sections`, whose block arguments it repeats."""

    region: Region = region()
    parents = ("omp.sections",)


class Sections(
    WithReduction, WithPrivate, WithNowait, WithAllocate, Construct, name="omp.sections"
):
    """Runs each of its sections on some thread of the team. All then wait, unless `nowait`."""

    region: Region = region(blocks=1)
    clauses = "allocate nowait"
    bindings = "private reduction"

    def verify_regions(self) -> None:
        count = len(self.bound_values)
        for op in self.region.ops:
            if not isinstance(op, Section | Terminator):
                raise self.error("expected omp.section op or terminator op inside region")
            if count and any(r.is_empty or len(r.arguments) < count for r in op.regions):
                raise op.error(f"expected at least {count} entry block argument(s)")


class Workshare(WithNowait, Construct, name="omp.workshare", traits=RECURSIVE_EFFECTS):
    """Fortran's array statements, for a front end to divide among the team."""

    region: Region = region()
    clauses = "nowait"


class WorkshareLoop(Wrapper, name="omp.workshare.loop_wrapper"):
    """Marks a loop for the `omp.workshare` around it to divide."""

    region: Region = region()

    def verify(self) -> None:
        if self.enclosing(Workshare) is None:
            raise self.error("must be nested in an omp.workshare")


class Workdistribute(Construct, name="omp.workdistribute"):
    """Fortran's array statements, for a front end to divide among teams."""

    region: Region = region()

    def verify(self) -> None:
        if self.region.is_empty:
            raise self.error("region cannot be empty")
        if not isinstance(self.parent_op, Teams):
            raise self.error("workdistribute must be nested under teams")
