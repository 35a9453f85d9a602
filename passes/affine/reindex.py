"""--affine-loop-skew and --affine-loop-reverse."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.passes.affine.base import LoopPass
from pyopt.pipeline import Pass, option
from pyopt.transforms.affine import nests
from pyopt.transforms.affine.reindex import reverse, skew
from pyopt.transforms.refusals import explain, remark


class LoopSkew(Pass, name="affine-loop-skew"):
    """Skew the second loop of each nest by the first.

    The iterations keep their order, so this is always legal; it prepares for an interchange.
    """

    anchor = "function"
    display_name = "AffineLoopSkew"
    factor: int = option(default=1, help="How many times the first index is added.")

    def run(self, op: Operation) -> None:
        for root in nests.outermost_loops(op):
            nest = nests.perfect_nest(root)
            if len(nest) < 2:
                remark(root, "not skewed: the perfect nest has only one loop")
            elif self.factor:
                explain(root, "not skewed", skew(nest[1], root, self.factor))


class LoopReverse(LoopPass, name="affine-loop-reverse"):
    """Run a loop of each perfect nest backwards."""

    display_name = "AffineLoopReverse"
    depth: int = option(default=0, minimum=0, help="Which loop; 0 is the outermost.")

    def transform(self, function: Operation) -> None:
        for root in nests.outermost_loops(function):
            nest = nests.perfect_nest(root)
            if self.depth >= len(nest):
                remark(root, f"not reversed: the perfect nest has no loop at depth {self.depth}")
            else:
                explain(root, "not reversed", reverse(nest[self.depth], self.aliases))
