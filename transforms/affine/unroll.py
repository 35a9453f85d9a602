"""Repeats the body of a loop."""

from __future__ import annotations

from pyopt.dialects import affine, scf
from pyopt.dialects.affine.analysis import can_be_negative
from pyopt.dialects.affine.compose import joined
from pyopt.dialects.affine.operands import canonical, composed
from pyopt.hints import Callable, TypeAlias
from pyopt.ir import AffineMap, CompileError, Value
from pyopt.ir.affine import AffineDim
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.affine import nests
from pyopt.transforms.budgets import Budget
from pyopt.transforms.refusals import Refusal

IndexOfCopy: TypeAlias = "Callable[[int, Builder], Value]"
"""Builds the induction variable of one of the copies of a body, which count from 1."""


def unroll(loop: affine.For, factor: int, budget: Budget) -> list[affine.For] | Refusal:
    """Returns the loops that are left: the unrolled one, and one for the iterations past it."""
    if refusal := why_not_unrolled(loop, factor):
        return refusal
    rest = prepare_for_copies(loop, factor, budget)
    repeat_body(loop, factor, widen_step(loop, factor))
    nests.promote_single_iteration(loop)
    return [each for each in (loop, rest) if each is not None and not each.is_erased]


def unroll_fully(loop: affine.For, budget: Budget) -> Refusal | None:
    """Replaces `loop` by a copy of its body for each iteration, unless there is nothing to copy."""
    count = nests.constant_trip_count(loop)
    if count is None:
        return Refusal("its trip count is not a constant")
    if count == 1:
        nests.promote_single_iteration(loop)
    elif count and not nests.is_empty(loop):
        if why_not_unrolled(loop, count):
            return Refusal("its upper bound is a minimum")
        unroll(loop, count, budget)
    return None


def has_remainder(loop: affine.For, factor: int) -> bool:
    return nests.trip_count_divisor(loop) % factor != 0


def why_not_unrolled(loop: affine.For, factor: int) -> Refusal | None:
    count = nests.constant_trip_count(loop)
    if count is not None and count < factor:
        return Refusal(f"it runs fewer than {factor} times")
    if has_remainder(loop, factor) and not nests.has_plain_bounds(loop):
        return Refusal("a bound is a minimum or a maximum, and iterations may be left over")
    return None


def prepare_for_copies(loop: affine.For, factor: int, budget: Budget) -> affine.For | None:
    """Moves the iterations past the last multiple of `factor` into a second loop."""
    budget.spend(loop, factor - 1, f"unrolling this loop by {factor}", "use a smaller factor")
    if loop.step * factor >= 2**63:
        raise CompileError(loop.location, f"unrolling by {factor} would overflow the step")
    counts = nests.trip_count_map(loop)
    if counts is None or not has_remainder(loop, factor):
        return None
    (count,) = counts[0].results
    whole = counts[0].with_results([(count - count % factor) * loop.step]), counts[1]
    rw = Rewriter(loop)
    parts = [rw.insert(affine.Apply(*each)) for each in (nests.lower_bound(loop), whole)]
    split = composed(AffineMap(2, 0, [AffineDim(0) + AffineDim(1)]), [op.result for op in parts])
    split = canonical(*split)
    for part in parts:
        rw.erase(part)

    rw.after(loop)
    rest = rw.clone(loop)
    loop.replace_uses(rest.results)
    rest.inits = loop.results
    # A negative count rounds down to before the start, and the second loop must not begin there.
    is_guarded = can_be_negative(counts, loop)
    rest.set_lower_bound(
        *(canonical(*joined([nests.lower_bound(loop), split])) if is_guarded else split)
    )
    nests.promote_single_iteration(rest)
    loop.set_upper_bound(*split)
    return rest


def widen_step(loop: affine.For, factor: int) -> IndexOfCopy:
    step, index = loop.step, loop.induction_variable
    loop.step = step * factor
    return lambda copy, b: b.emit(affine.Apply(*nests.of_index(index, AffineDim(0) + copy * step)))


def repeat_body(loop: affine.For | scf.For, factor: int, index_of_copy: IndexOfCopy) -> None:
    ops, terminator = loop.body.ops_without_terminator, loop.body.terminator
    index, b = loop.induction_variable, Builder(terminator, loop.location)
    yielded = latest = terminator.operands
    for copy in range(1, factor):
        mapping = {index: index_of_copy(copy, b)} if index.is_used else {}
        mapping.update(zip(loop.carried_arguments, latest))
        for op in ops:
            b.clone(op, mapping)
        latest = [mapping.get(value, value) for value in yielded]
    terminator.set_operands(latest)
