"""--lower-vector-mask and --lower-vector-multi-reduction."""

from __future__ import annotations

from pyopt.dialects import vector
from pyopt.ir import Operation
from pyopt.pipeline import Pass, option
from pyopt.rewrite import apply_greedily, patterns
from pyopt.transforms.vector.masking import mask_lowerings
from pyopt.transforms.vector.multi_reduction import multi_reduction_lowerings


class LowerVectorMask(
    Pass,
    name="lower-vector-mask",
    consumes="vector.mask",
    produces="arith tensor vector vector.transfer_read vector.transfer_write",
):
    """Turn the masks around transfers and gathers into their operands."""

    anchor = "func.func"
    display_name = "LowerVectorMaskPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, mask_lowerings | patterns.only(vector.Mask))


class LowerVectorMultiReduction(
    Pass,
    name="lower-vector-multi-reduction",
    consumes="vector.multi_reduction",
    produces="arith vector vector.mask",
):
    """Lower reductions of n-D vectors to ops on their rows."""

    anchor = "func.func"
    lowering_strategy: str = option(
        default="inner-parallel",
        choices=("inner-parallel", "inner-reduction"),
        help="Combine whole rows with elementwise ops, or reduce each row to a scalar.",
    )

    def run(self, op: Operation) -> None:
        apply_greedily(op, multi_reduction_lowerings(self.lowering_strategy))
