"""--affine-loop-unroll, and what --affine-loop-unroll-jam shares with it."""

from __future__ import annotations

from pyopt.dialects import affine
from pyopt.dialects.affine.analysis import can_be_negative
from pyopt.dialects.affine.compose import joined
from pyopt.dialects.affine.operands import canonical, composed
from pyopt.ir import UNKNOWN, AffineMap, CompileError, Operation, Value
from pyopt.ir.affine import AffineDim
from pyopt.passes.affine import nests
from pyopt.passes.affine.base import remark
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Builder, Rewriter

_FULLY = -1
_MIN_BUDGET = 100_000
_MAX_GROWTH = 32


class Budget:
    """Limits the ops that unrolling adds to a function, which can otherwise fill any memory."""

    def __init__(self, function: Operation) -> None:
        self.limit = max(_MIN_BUDGET, _MAX_GROWTH * len(function.walk()))
        self.spent = 0

    def spend(self, loop: affine.For, factor: int) -> None:
        self.spent += len(loop.body.walk()) * (factor - 1)
        if self.spent > self.limit:
            raise CompileError(
                loop.location,
                f"unrolling this loop by {factor} would add more than {self.limit} operations to "
                "the function; use a smaller factor",
            )
        if loop.step * factor >= 2**63:
            raise CompileError(loop.location, f"unrolling by {factor} would overflow the step")


class LoopUnroll(Pass):
    """Repeats the body of each innermost loop."""

    anchor = "function"
    display_name = "AffineLoopUnroll"
    cleanup_unroll: bool = option(
        default=False, help="Unroll a loop fully rather than leave some iterations over."
    )
    unroll_factor: int = option(default=4, help="The copies of the body; -1 to unroll fully.")
    unroll_full_threshold: int | None = option(
        default=None,
        minimum=0,
        help="With a factor of -1, unroll the loops at any depth that run at most this often.",
    )
    unroll_num_reps: int = option(default=1, minimum=0, help="Unroll this many times over.")
    unroll_up_to_factor: bool = option(
        default=False, help="Unroll fully the loops that are shorter than the factor."
    )

    def run(self, op: Operation) -> None:
        factor, threshold = self.unroll_factor, self.unroll_full_threshold
        if factor < 1 and factor != _FULLY:
            raise CompileError(
                UNKNOWN, "Invalid option: 'unroll-factor' should be greater than 0 or equal to -1"
            )
        budget = Budget(op)
        if factor == _FULLY and threshold is not None:
            loops = op.find(affine.For, post_order=True)
            for loop, count in [(loop, nests.constant_trip_count(loop)) for loop in loops]:
                if count is not None and count <= threshold:
                    _unroll_fully(loop, budget)
            return
        for _ in range(self.unroll_num_reps):
            loops = op.find(affine.For)
            outer = {loop.enclosing(affine.For) for loop in loops}
            changes = [self._unroll(loop, budget) for loop in loops if loop not in outer]
            if not any(changes):
                break

    def _unroll(self, loop: affine.For, budget: Budget) -> bool:
        """Returns whether anything changed."""
        factor, count = self.unroll_factor, nests.constant_trip_count(loop)
        is_short = count is not None and count < factor
        if factor == _FULLY or (is_short and self.unroll_up_to_factor):
            return _unroll_fully(loop, budget)
        if factor == 1:
            return nests.promote_single_iteration(loop)
        if loop.body.first is loop.body.last:
            return False
        needs_cleanup = is_short or (_has_remainder(loop, factor) and nests.has_plain_bounds(loop))
        if needs_cleanup and self.cleanup_unroll and not self.unroll_up_to_factor:
            return _unroll_fully(loop, budget)
        if obstacle := why_not_unrolled(loop, factor):
            remark(loop, f"not unrolled: {obstacle}")
            return False
        _unroll_by(loop, factor, budget)
        return True


def _has_remainder(loop: affine.For, factor: int) -> bool:
    return nests.trip_count_divisor(loop) % factor != 0


def why_not_unrolled(loop: affine.For, factor: int) -> str | None:
    count = nests.constant_trip_count(loop)
    if count is not None and count < factor:
        return f"it runs fewer than {factor} times"
    if _has_remainder(loop, factor) and not nests.has_plain_bounds(loop):
        return "a bound is a minimum or a maximum, and iterations may be left over"
    return None


def split_off_remainder(loop: affine.For, factor: int) -> None:
    """Moves the iterations past the last multiple of `factor` into a second loop."""
    counts = nests.trip_counts(loop)
    if counts is None or not _has_remainder(loop, factor):
        return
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


def index_of_copy(index: Value, offset: int, b: Builder) -> dict[Value, Value]:
    """A mapping that gives a copy of some ops the induction variable `offset` further on."""
    if not index.is_used:
        return {}
    return {index: b.emit(affine.Apply(*nests.of_index(index, AffineDim(0) + offset)))}


def _unroll_fully(loop: affine.For, budget: Budget) -> bool:
    count = nests.constant_trip_count(loop)
    if count is None:
        remark(loop, "not unrolled: its trip count is not a constant")
    elif count == 1:
        return nests.promote_single_iteration(loop)
    elif count and loop.body.first is not loop.body.last:
        if _has_remainder(loop, count) and not nests.has_plain_bounds(loop):
            remark(loop, "not unrolled: its upper bound is a minimum")
            return False
        _unroll_by(loop, count, budget)
        return True
    return False


def _unroll_by(loop: affine.For, factor: int, budget: Budget) -> None:
    budget.spend(loop, factor)
    split_off_remainder(loop, factor)
    step, ops, terminator = loop.step, loop.body.ops_without_terminator, loop.body.terminator
    loop.step = step * factor
    b = Builder(terminator, loop.location)
    yielded = latest = terminator.operands
    for copy in range(1, factor):
        mapping = index_of_copy(loop.induction_variable, copy * step, b)
        mapping.update(zip(loop.carried_arguments, latest))
        for op in ops:
            b.clone(op, mapping)
        latest = [mapping.get(value, value) for value in yielded]
    terminator.set_operands(latest)
    nests.promote_single_iteration(loop)
