"""Tasks and teams, in the plainest way that OpenMP allows.

A task runs at once on the thread that meets it, so all that it could depend on has ended, and
nothing is left to wait for. A league has one team.
"""

from __future__ import annotations

from pyopt.dialects import omp
from pyopt.dialects.omp.translate.expander import Expander, expansions
from pyopt.dialects.omp.translate.sharing import with_own_variables


@expansions.on(omp.Task, omp.Taskgroup, omp.Teams)
def run_in_place(op: omp.Task | omp.Taskgroup | omp.Teams, e: Expander) -> None:
    with_own_variables(op, op.bound_values, e, lambda own: e.splice(op.region, own))


@expansions.on(omp.Taskwait, omp.Taskyield)
def go_on(op: omp.Taskwait | omp.Taskyield, e: Expander) -> None:
    """No other task is under way."""
