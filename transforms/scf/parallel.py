"""Turns one kind of parallel loop into another, or into sequential loops."""

from __future__ import annotations

from pyopt.dialects import arith, scf
from pyopt.ir import Operation, Value
from pyopt.rewrite import Rewriter
from pyopt.transforms.refusals import Refusal

_SHARED = Refusal("has shared outputs, so it must be bufferized before it can be converted")


def forall_to_for(loop: scf.Forall, rw: Rewriter) -> list[scf.For] | Refusal:
    """Returns the new nest, outermost first."""
    if loop.results:
        return _SHARED
    nest: list[scf.For] = []
    anchor: Operation = loop
    for lower, upper, step in zip(*_materialize_bounds(loop, rw)):
        nest.append(rw.insert(scf.For(lower, upper, step)))
        anchor = nest[-1].body.terminator
        rw.before(anchor)
    rw.inline_body(loop.body, anchor, [each.induction_variable for each in nest])
    rw.erase(loop)
    return nest


def forall_to_parallel(loop: scf.Forall, rw: Rewriter) -> scf.Parallel | Refusal | None:
    """An scf.parallel needs a dimension, so a loop with none is replaced by its body."""
    if loop.results:
        return _SHARED
    if not loop.rank:
        forall_to_for(loop, rw)
        return None
    lower, upper, steps = _materialize_bounds(loop, rw)
    parallel = rw.insert(scf.Parallel(lower, upper, steps, region=loop.region))
    parallel.set_attr("mapping", loop.mapping)
    terminator = parallel.body.terminator
    rw.before(terminator)
    rw.replace(terminator, scf.Reduce())
    rw.erase(loop)
    return parallel


def parallel_to_for(loop: scf.Parallel, rw: Rewriter) -> list[scf.For]:
    """Returns the new nest, outermost first, whose loops carry the reductions."""
    reduce = loop.body.terminator
    nest: list[scf.For] = []

    def fill(variables: list[Value], carried: list[Value]) -> list[Value]:
        assert rw.block is not None
        nest.extend(op for v in variables if isinstance(op := v.block.parent_op, scf.For))
        rw.inline_block(loop.body, rw.anchor or rw.block, variables)
        combined = [
            rw.inline_body(region.entry, reduce, pair)[0]
            for region, pair in zip(reduce.regions, zip(carried, reduce.operands))
        ]
        rw.erase(reduce)
        return combined

    rw.before(loop)
    rw.replace(loop, scf.loop_nest(rw, loop.bounds, fill, loop.init_vals))
    return nest


def _materialize_bounds(loop: scf.Forall, rw: Rewriter) -> list[list[Value]]:
    """The lower bounds, the upper bounds and the steps, as values just before the loop."""
    rw.before(loop)
    bounds = loop.bounds
    return [[arith.value_of(rw, bound[part]) for bound in bounds] for part in range(3)]
