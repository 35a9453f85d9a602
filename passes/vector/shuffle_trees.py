"""--lower-vector-to-from-elements-to-shuffle-tree."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import apply_greedily
from pyopt.transforms.vector.shuffle_trees import shuffle_trees


class LowerVectorToFromElementsToShuffleTree(
    Pass, name="lower-vector-to-from-elements-to-shuffle-tree"
):
    """Turn a row that is built from the elements of other rows into shuffles."""

    anchor = "func.func"

    def run(self, op: Operation) -> None:
        apply_greedily(op, shuffle_trees)
