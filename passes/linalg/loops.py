"""--convert-linalg-to-loops, and its variants for affine and parallel loops."""

from __future__ import annotations

from pyopt.dialects import linalg
from pyopt.hints import ClassVar
from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import (
    PatternSet,
    Replacement,
    Rewriter,
    apply_greedily,
    patterns,
)
from pyopt.transforms.linalg.loops import to_loops
from pyopt.transforms.refusals import Refusal

_cleanups = patterns.own("affine.apply", "memref.dim", "tensor.dim")


class ConvertLinalgToLoops(
    Pass, name="convert-linalg-to-loops", consumes="linalg", produces="affine arith memref scf"
):
    """Lower structured ops on memrefs to scf.for."""

    display_name = "ConvertLinalgToLoopsPass"
    kind: ClassVar[str] = "for"

    def run(self, op: Operation) -> None:
        lowerings = PatternSet()
        lowerings.add(linalg.Structured, self.lower)
        apply_greedily(op, lowerings | _cleanups)

    def lower(self, op: linalg.Structured, rw: Rewriter) -> Replacement:
        return None if isinstance(to_loops(op, rw, self.kind), Refusal) else op


class ConvertLinalgToParallelLoops(ConvertLinalgToLoops, name="convert-linalg-to-parallel-loops"):
    """Lower structured ops on memrefs to scf.parallel and scf.for."""

    display_name = "ConvertLinalgToParallelLoopsPass"
    kind = "parallel"


class ConvertLinalgToAffineLoops(ConvertLinalgToLoops, name="convert-linalg-to-affine-loops"):
    """Lower structured ops on memrefs to affine.for."""

    display_name = "ConvertLinalgToAffineLoopsPass"
    kind = "affine"
