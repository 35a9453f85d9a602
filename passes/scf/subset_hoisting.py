"""--loop-invariant-subset-hoisting."""

from __future__ import annotations

from pyopt.interfaces.loops import Loop
from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.transforms.subsets import hoist_subsets


class SubsetHoisting(Pass, name="loop-invariant-subset-hoisting"):
    """Read and write a part of a tensor once around a loop, not in each iteration."""

    display_name = "LoopInvariantSubsetHoistingPass"

    def run(self, op: Operation) -> None:
        for loop in op.find(Loop, post_order=True):
            hoist_subsets(loop)
