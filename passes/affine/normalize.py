"""--affine-loop-normalize."""

from __future__ import annotations

from pyopt.dialects import affine
from pyopt.ir import Operation
from pyopt.pipeline import Pass, option
from pyopt.transforms.affine import nests
from pyopt.transforms.affine.normalize import normalize, normalize_parallel
from pyopt.transforms.refusals import explain


class LoopNormalize(Pass, name="affine-loop-normalize"):
    """Make loops count from 0 in steps of 1."""

    anchor = "function"
    display_name = "AffineLoopNormalize"
    promote_single_iter: bool = option(
        default=False, help="Replace the loops that run once by their bodies."
    )

    def run(self, op: Operation) -> None:
        for loop in op.walk(post_order=True):
            if isinstance(loop, affine.Parallel):
                explain(loop, "not normalized", normalize_parallel(loop))
            elif isinstance(loop, affine.For):
                is_gone = self.promote_single_iter and nests.promote_single_iteration(loop)
                if not is_gone:
                    explain(loop, "not normalized", normalize(loop))
