"""--linalg-decompose-softmax."""

from __future__ import annotations

from pyopt.dialects import linalg
from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter
from pyopt.transforms.linalg.decomposing import decompose_softmax


class DecomposeSoftmax(
    Pass,
    name="linalg-decompose-softmax",
    consumes="linalg.softmax",
    produces="arith linalg math memref",
):
    """Spell out linalg.softmax on buffers as generic ops."""

    def run(self, op: Operation) -> None:
        for softmax in op.find(linalg.Softmax):
            if softmax.is_on_buffers:
                decompose_softmax(softmax, Rewriter(softmax))
