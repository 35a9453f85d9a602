"""--lower-vector-mask and --lower-vector-multi-reduction."""

from __future__ import annotations

from pyopt.dialects import vector
from pyopt.ir import Operation
from pyopt.pipeline import Pass, option
from pyopt.rewrite import apply_greedily, patterns
from pyopt.transforms.vector.masking import mask_lowerings
from pyopt.transforms.vector.multi_reduction import multi_reduction_lowerings


class LowerVectorMask(Pass):
    """Turns the `vector.mask` around a transfer or gather into an operand of that op."""

    anchor = "func.func"
    display_name = "LowerVectorMaskPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, mask_lowerings | patterns.only(vector.Mask))


class LowerVectorMultiReduction(Pass):
    """Brings each multi_reduction to two dimensions, and unrolls the outer one."""

    anchor = "func.func"
    lowering_strategy: str = option(
        default="inner-parallel",
        choices=("inner-parallel", "inner-reduction"),
        help="Combine whole rows with elementwise ops, or reduce each row to a scalar.",
    )

    def run(self, op: Operation) -> None:
        apply_greedily(op, multi_reduction_lowerings(self.lowering_strategy))
