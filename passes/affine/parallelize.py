"""--affine-parallelize."""

from __future__ import annotations

from pyopt.dialects import affine
from pyopt.ir import AFFINE_SCOPE, Operation
from pyopt.passes.affine.base import LoopPass
from pyopt.pipeline import option
from pyopt.transforms.affine.parallelize import parallelize
from pyopt.transforms.refusals import explain


class Parallelize(LoopPass, name="affine-parallelize"):
    """Turn independent loops into affine.parallel."""

    display_name = "AffineParallelize"
    max_nested: int = option(
        default=2**32 - 1, minimum=0, help="Nest at most this many parallel loops."
    )
    parallel_reductions: bool = option(
        default=False, help="Include loops that reduce, even if that reorders floats."
    )

    def transform(self, function: Operation) -> None:
        for loop in function.find(affine.For):
            if _parallel_depth(loop) < self.max_nested:
                outcome = parallelize(loop, self.aliases, self.parallel_reductions)
                explain(loop, "not parallelized", outcome)


def _parallel_depth(loop: affine.For) -> int:
    depth = 0
    for outer in loop.ancestors:
        if outer.has_trait(AFFINE_SCOPE):
            break
        depth += isinstance(outer, affine.Parallel)
    return depth
