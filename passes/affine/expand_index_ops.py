"""--affine-expand-index-ops and --affine-expand-index-ops-as-affine."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import apply_greedily
from pyopt.transforms.affine.expand_index_ops import as_affine, as_arithmetic


class ExpandIndexOps(Pass, name="affine-expand-index-ops"):
    """Turn (de)linearizations into arithmetic."""

    display_name = "AffineExpandIndexOps"

    def run(self, op: Operation) -> None:
        apply_greedily(op, as_arithmetic)


class ExpandIndexOpsAsAffine(Pass, name="affine-expand-index-ops-as-affine"):
    """Turn (de)linearizations into affine.apply ops."""

    display_name = "AffineExpandIndexOpsAsAffine"

    def run(self, op: Operation) -> None:
        apply_greedily(op, as_affine)
