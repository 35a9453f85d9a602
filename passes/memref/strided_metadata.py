"""--expand-strided-metadata."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import apply_greedily
from pyopt.transforms.memref.strided_metadata import expansions


class ExpandStridedMetadata(
    Pass,
    name="expand-strided-metadata",
    consumes="memref.subview memref.expand_shape memref.collapse_shape",
    produces="affine arith memref",
):
    """Spell out the offsets, sizes and strides of views."""

    display_name = "ExpandStridedMetadataPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, expansions)
