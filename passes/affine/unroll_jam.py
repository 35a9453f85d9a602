"""--affine-loop-unroll-jam."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.passes.affine.base import LoopPass
from pyopt.pipeline import option
from pyopt.transforms.affine import nests
from pyopt.transforms.affine.unroll_jam import unroll_and_jam
from pyopt.transforms.budgets import Budget
from pyopt.transforms.refusals import explain, remark

_REFUSAL = "not unrolled and jammed"


class LoopUnrollJam(LoopPass, name="affine-loop-unroll-jam"):
    """Unroll an outer loop and merge the inner copies.

    Unrolls the loop that a function starts with, and merges the copies of its inner loops.
    """

    display_name = "AffineLoopUnrollAndJam"
    unroll_jam_factor: int = option(default=4, minimum=1, help="The copies of the body.")

    def transform(self, function: Operation) -> None:
        for loop in nests.outermost_loops(function):
            if loop is not function.regions[0].entry.first:
                remark(loop, f"{_REFUSAL}: it is not the first op of its function")
            elif self.unroll_jam_factor == 1:
                nests.promote_single_iteration(loop)
            elif not nests.is_empty(loop):
                factor, budget = self.unroll_jam_factor, Budget(function)
                explain(loop, _REFUSAL, unroll_and_jam(loop, factor, self.aliases, budget))
