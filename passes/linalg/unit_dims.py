"""--linalg-fold-unit-extent-dims."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Rewriter, apply_greedily
from pyopt.transforms.linalg.unit_dims.cleanups import cleanups, reshape_cleanups
from pyopt.transforms.linalg.unit_dims.dropping import drop_unit_dims
from pyopt.transforms.linalg.unit_dims.ranks import ByReshapes, BySlices


class FoldUnitExtentDims(Pass, name="linalg-fold-unit-extent-dims"):
    """Remove loops and dimensions of size 1."""

    display_name = "LinalgFoldUnitExtentDimsPass"
    use_rank_reducing_slices: bool = option(
        default=False, help="Change ranks with slices rather than reshapes."
    )

    def run(self, op: Operation) -> None:
        ranks = BySlices() if self.use_rank_reducing_slices else ByReshapes()
        for nested in op.walk(post_order=True):
            drop_unit_dims(nested, Rewriter(nested), ranks)
        apply_greedily(
            op, cleanups if self.use_rank_reducing_slices else reshape_cleanups | cleanups
        )
