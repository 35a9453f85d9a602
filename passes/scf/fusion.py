"""--scf-parallel-loop-fusion."""

from __future__ import annotations

from pyopt.dialects import scf
from pyopt.ir import Block, Operation
from pyopt.ir.effects import is_effect_free
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter
from pyopt.transforms.refusals import Refusal, explain
from pyopt.transforms.scf.fusion import fuse_parallel


class ParallelLoopFusion(Pass, name="scf-parallel-loop-fusion"):
    """Merge each scf.parallel into the next one over the same iterations."""

    display_name = "SCFParallelLoopFusion"

    def run(self, op: Operation) -> None:
        loops = op.find(scf.Parallel, post_order=True)
        for block in dict.fromkeys(loop.block for loop in loops if loop is not op):
            _fuse_neighbours(block)


def _fuse_neighbours(block: Block) -> None:
    previous: scf.Parallel | None = None
    for op in block.ops:
        if isinstance(op, scf.Parallel):
            if previous is not None:
                outcome = fuse_parallel(previous, op, Rewriter(op))
                explain(previous, "not fused", outcome)
                op = op if isinstance(outcome, Refusal) else outcome
            previous = op
        elif op.regions or not is_effect_free(op):
            previous = None
