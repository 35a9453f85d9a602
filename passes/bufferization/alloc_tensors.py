"""--empty-tensor-to-alloc-tensor."""

from __future__ import annotations

from pyopt.dialects import bufferization, tensor
from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import PatternSet, Replacement, Rewriter, apply_greedily

rewrites = PatternSet()


@rewrites.on(tensor.Empty)
def allocate_empty(op: tensor.Empty, rw: Rewriter) -> Replacement:
    return bufferization.AllocTensor(op.dynamic_sizes, type=op.type)


class EmptyTensorToAllocTensor(Pass, name="empty-tensor-to-alloc-tensor"):
    """Give every empty tensor a buffer of its own."""

    display_name = "EmptyTensorToAllocTensorPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, rewrites)
