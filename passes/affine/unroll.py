"""--affine-loop-unroll."""

from __future__ import annotations

from pyopt.dialects import affine
from pyopt.ir import UNKNOWN, CompileError, Operation
from pyopt.pipeline import Pass, option
from pyopt.transforms.affine import nests
from pyopt.transforms.affine.unroll import has_remainder, unroll, unroll_fully
from pyopt.transforms.budgets import Budget
from pyopt.transforms.refusals import Refusal, explain

_FULLY = -1
_REFUSAL = "not unrolled"


class LoopUnroll(Pass, name="affine-loop-unroll"):
    """Unroll innermost loops."""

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
                    explain(loop, _REFUSAL, unroll_fully(loop, budget))
            return
        for _ in range(self.unroll_num_reps):
            loops = op.find(affine.For)
            outer = {loop.enclosing(affine.For) for loop in loops}
            changes = [self._unroll(loop, budget) for loop in loops if loop not in outer]
            if not any(changes):
                break

    def _unroll(self, loop: affine.For, budget: Budget) -> bool:
        """Returns whether anything changed."""
        if self._takes_all(loop):
            explain(loop, _REFUSAL, unroll_fully(loop, budget))
            return loop.is_erased
        if self.unroll_factor == 1:
            return nests.promote_single_iteration(loop)
        if nests.is_empty(loop):
            return False
        outcome = unroll(loop, self.unroll_factor, budget)
        explain(loop, _REFUSAL, outcome)
        return not isinstance(outcome, Refusal)

    def _takes_all(self, loop: affine.For) -> bool:
        factor, count = self.unroll_factor, nests.constant_trip_count(loop)
        is_short = count is not None and count < factor
        if factor == _FULLY or self.unroll_up_to_factor:
            return factor == _FULLY or is_short
        if not self.cleanup_unroll or factor == 1 or nests.is_empty(loop):
            return False
        return is_short or (has_remainder(loop, factor) and nests.has_plain_bounds(loop))
