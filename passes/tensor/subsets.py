"""--fold-tensor-subset-ops."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import apply_greedily
from pyopt.transforms.tensor.subsets import subset_folds


class FoldTensorSubsetOps(Pass, name="fold-tensor-subset-ops"):
    """Merge slices into the transfers and slices beside them."""

    display_name = "FoldTensorSubsetOpsPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, subset_folds)
