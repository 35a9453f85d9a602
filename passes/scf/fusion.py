"""--scf-parallel-loop-fusion."""

from __future__ import annotations

from pyopt.dialects import scf
from pyopt.ir import Block, Operation
from pyopt.ir.effects import is_effect_free
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter
from pyopt.transforms.refusals import explain
from pyopt.transforms.scf.fusion import Fusion


class ParallelLoopFusion(Pass, name="scf-parallel-loop-fusion"):
    """Merge each scf.parallel into the next one over the same iterations."""

    display_name = "SCFParallelLoopFusion"

    def run(self, op: Operation) -> None:
        loops = op.find(scf.Parallel, post_order=True)
        for block in dict.fromkeys(loop.block for loop in loops if loop is not op):
            _fuse_neighbours(block)


def _fuse_neighbours(block: Block) -> None:
    fusion: Fusion | None = None
    for op in block.ops:
        if not isinstance(op, scf.Parallel):
            fusion = None if op.regions or not is_effect_free(op) else fusion
        elif fusion is None:
            fusion = Fusion(op)
        elif refusal := fusion.absorb(op, Rewriter(op)):
            explain(fusion.loop, "not fused", refusal)
            fusion = Fusion(op)
