"""--scf-for-loop-peeling."""

from __future__ import annotations

from pyopt.dialects import scf
from pyopt.ir import UNIT, Operation
from pyopt.pipeline import Pass, option
from pyopt.rewrite import PatternSet, Replacement, Rewriter, apply_greedily
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.scf.peeling import peel_first, peel_last

# Marks that last for the pass. They are attributes, so that copies of a loop have them too.
_PEELED = "pyopt_peeled"
_PARTIAL = "pyopt_partial"


class ForLoopPeeling(Pass, name="scf-for-loop-peeling"):
    """Split the partial last iteration, or the first, off loops."""

    display_name = "SCFForLoopPeeling"
    peel_front: bool = option(default=False, help="Split off the first iteration instead.")
    skip_partial: bool = option(
        default=True, help="Leave the loops alone that are inside a split-off iteration."
    )

    def run(self, op: Operation) -> None:
        peeling = PatternSet()
        peeling.add(scf.For, self._peel)
        apply_greedily(op, peeling)
        for loop in op.find(scf.For):
            loop.set_attr(_PEELED, None)
            loop.set_attr(_PARTIAL, None)

    def _peel(self, loop: scf.For, rw: Rewriter) -> Replacement:
        if loop.attr(_PEELED):
            return None
        if self.peel_front:
            peeled = peel_first(loop, rw)
        elif self.skip_partial and any(outer.attr(_PARTIAL) for outer in loop.ancestors):
            return None
        else:
            peeled = peel_last(loop, rw)
        if isinstance(peeled, Refusal):
            return None
        loop.set_attr(_PEELED, UNIT)
        peeled.set_attr(_PEELED, UNIT)
        peeled.set_attr(_PARTIAL, UNIT)
        return loop
