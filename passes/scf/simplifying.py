"""--scf-for-loop-canonicalization and --scf-for-loop-range-folding."""

from __future__ import annotations

from pyopt.dialects import scf
from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter, apply_greedily
from pyopt.transforms.refusals import explain
from pyopt.transforms.scf.cleanups import loop_cleanups
from pyopt.transforms.scf.ranges import fold_into_range


class ForLoopCanonicalization(Pass, name="scf-for-loop-canonicalization"):
    """Simplify minima, maxima and sizes by the loops around them."""

    display_name = "SCFForLoopCanonicalization"

    def run(self, op: Operation) -> None:
        apply_greedily(op, loop_cleanups)


class ForLoopRangeFolding(Pass, name="scf-for-loop-range-folding"):
    """Move sums and products of an induction variable into the loop's bounds."""

    display_name = "SCFForLoopRangeFolding"

    def run(self, op: Operation) -> None:
        for loop in op.find(scf.For, post_order=True):
            explain(loop, "not folded", fold_into_range(loop, Rewriter(loop)))
