"""Patterns for scf.parallel."""

from __future__ import annotations

from pyopt.dialects.scf import Parallel, ParallelLoop
from pyopt.hints import Sequence
from pyopt.ir import Value
from pyopt.rewrite import Replacement, Rewriter, patterns


def refill(new: ParallelLoop, old: ParallelLoop, arguments: Sequence[Value], rw: Rewriter) -> None:
    """Gives a new loop the body of `old`, with its terminator and with these for its arguments."""
    if new.body.last is not None:
        rw.erase(new.body.last)
    rw.inline_block(old.body, new.body, arguments)


@patterns.on(Parallel)
def drop_trivial_dimensions(op: Parallel, rw: Rewriter) -> Replacement:
    """A dimension with one iteration goes, and with none the whole loop does."""
    bounds, counts = op.bounds, op.trip_counts
    if 0 in counts:
        return op.init_vals
    if 1 not in counts:
        return None
    kept = [bound for bound, count in zip(bounds, counts) if count != 1]
    if not kept:
        return _inline_only_iteration(op, rw)
    lower, upper, steps = zip(*kept)
    new = rw.insert(Parallel(lower, upper, steps, op.init_vals))
    variables = iter(new.induction_variables)
    arguments = [
        bound[0] if count == 1 else next(variables) for bound, count in zip(bounds, counts)
    ]
    refill(new, op, arguments, rw)
    return new


def _inline_only_iteration(op: Parallel, rw: Rewriter) -> list[Value]:
    reduce = op.body.terminator
    rw.inline_block(op.body, op, op.lower_bound)
    results = [
        rw.inline_body(region.entry, op, pair)[0]
        for region, pair in zip(reduce.regions, zip(op.init_vals, reduce.operands))
    ]
    rw.erase(reduce)
    return results


@patterns.on(Parallel)
def merge_with_nested_loop(op: Parallel, rw: Rewriter) -> Replacement:
    """A perfect, rectangular nest of two loops without reductions becomes one loop."""
    inner = op.body.first
    if not isinstance(inner, Parallel) or inner.next is not op.body.last:
        return None
    if op.results or inner.results or not all(map(op.is_defined_outside, inner.operands)):
        return None
    lower, upper, steps = zip(*op.bounds, *inner.bounds)
    new = rw.insert(Parallel(lower, upper, steps))
    for old, variable in zip(op.induction_variables, new.induction_variables):
        rw.replace_uses(old, variable)
    refill(new, inner, new.induction_variables[len(op.step) :], rw)
    return new
