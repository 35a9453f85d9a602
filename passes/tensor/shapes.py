"""--reify-result-shapes, and the two passes that resolve the sizes of results."""

from __future__ import annotations

from pyopt.dialects import tensor
from pyopt.ir import Operation
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Rewriter, apply_greedily
from pyopt.transforms.tensor.shapes import refine_result_type, size_resolutions


class ReifyResultShapes(Pass, name="reify-result-shapes"):
    """Put the constant sizes of pads and concatenations in their types."""

    display_name = "ReifyResultShapesPass"

    def run(self, op: Operation) -> None:
        for nested in op.walk(post_order=True):
            if isinstance(nested, tensor.Pad | tensor.Concat):
                refine_result_type(nested, Rewriter())


class _ResolveDims(Pass):
    error_on_pattern_iteration_limit: bool = option(
        default=True, help="Fail if the rewriting does not come to rest."
    )

    def run(self, op: Operation) -> None:
        if not apply_greedily(op, size_resolutions) and self.error_on_pattern_iteration_limit:
            raise op.error("dim operation resolution hit pattern iteration limit")


class ResolveRankedResultDims(_ResolveDims, name="resolve-ranked-shaped-type-result-dims"):
    """Compute the sizes of ranked results from their ops' operands."""

    display_name = "ResolveRankedShapeTypeResultDimsPass"


class ResolveResultDims(_ResolveDims, name="resolve-shaped-type-result-dims"):
    """Compute the sizes of results from their ops' operands."""

    display_name = "ResolveShapedTypeResultDimsPass"
