"""--affine-loop-distribute."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.passes.affine.base import LoopPass
from pyopt.transforms.affine import nests
from pyopt.transforms.affine.distribute import distribute
from pyopt.transforms.refusals import explain


class LoopDistribute(LoopPass, name="affine-loop-distribute"):
    """Give each group of dependent statements its own nest.

    Splits each outermost nest into one for each group of statements that depend on each other.

    A statement is ops that pass values to each other. What is computed from the indices alone
    belongs to none, and is repeated where it is needed.
    """

    display_name = "AffineLoopDistribute"

    def transform(self, function: Operation) -> None:
        for root in nests.outermost_loops(function):
            explain(root, "not distributed", distribute(nests.perfect_nest(root), self.aliases))
