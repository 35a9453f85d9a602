"""--linalg-fold-unit-extent-dims."""

from __future__ import annotations

from pyopt.dialects import linalg, tensor
from pyopt.ir import Operation
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Rewriter, apply_greedily
from pyopt.transforms.linalg.unit_dims.cleanups import cleanups, reshape_cleanups
from pyopt.transforms.linalg.unit_dims.dropping import drop_from_generic, drop_from_pad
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
            if isinstance(nested, linalg.Generic):
                drop_from_generic(nested, Rewriter(nested), ranks)
            elif isinstance(nested, tensor.Pad):
                drop_from_pad(nested, Rewriter(nested), ranks)
        apply_greedily(
            op, cleanups if self.use_rank_reducing_slices else reshape_cleanups | cleanups
        )
