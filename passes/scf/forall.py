"""--scf-forall-to-for and --scf-forall-to-parallel."""

from __future__ import annotations

from pyopt.dialects import arith, scf
from pyopt.ir import Operation, Value
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter


class ForallToFor(Pass):
    """Turns each scf.forall into a nest of scf.for."""

    display_name = "SCFForallToForLoop"

    def run(self, op: Operation) -> None:
        for loop in op.find(scf.Forall, post_order=True):
            forall_to_for(loop)


class ForallToParallel(Pass):
    """Turns each scf.forall into an scf.parallel."""

    display_name = "SCFForallToParallelLoop"

    def run(self, op: Operation) -> None:
        for loop in op.find(scf.Forall, post_order=True):
            forall_to_parallel(loop)


def _materialize_bounds(loop: scf.Forall, rw: Rewriter) -> list[list[Value]]:
    """The lower bounds, the upper bounds and the steps of a loop that is about to be replaced."""
    if loop.results:
        raise loop.error("has shared outputs, so it must be bufferized before it can be converted")
    bounds = loop.bounds
    return [[arith.value_of(rw, bound[part]) for bound in bounds] for part in range(3)]


def forall_to_for(loop: scf.Forall) -> None:
    rw = Rewriter(loop)
    variables = []
    anchor: Operation = loop
    for lower, upper, step in zip(*_materialize_bounds(loop, rw)):
        nested = rw.insert(scf.For(lower, upper, step))
        variables.append(nested.induction_variable)
        anchor = nested.body.terminator
        rw.before(anchor)
    rw.inline_body(loop.body, anchor, variables)
    rw.erase(loop)


def forall_to_parallel(loop: scf.Forall) -> None:
    rw = Rewriter(loop)
    lower, upper, steps = _materialize_bounds(loop, rw)
    if not steps:  # which scf.parallel does not allow
        forall_to_for(loop)
        return
    parallel = rw.insert(scf.Parallel(lower, upper, steps, region=loop.region))
    parallel.set_attr("mapping", loop.mapping)
    terminator = parallel.body.terminator
    rw.before(terminator)
    rw.replace(terminator, scf.Reduce())
    rw.erase(loop)
