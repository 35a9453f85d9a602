"""--affine-loop-fusion."""

from __future__ import annotations

from pyopt.dialects import affine
from pyopt.ir import Operation
from pyopt.passes.affine.base import LoopPass
from pyopt.pipeline import option
from pyopt.transforms.refusals import explain


class LoopFusion(LoopPass, name="affine-loop-fusion"):
    """Fuse nests that produce and consume, or read, the same data."""

    display_name = "AffineLoopFusion"
    compute_tolerance: float = option(
        default=0.3, help="The fraction of additional work that repeating iterations may cause."
    )
    fast_mem_space: int | None = option(
        default=None, minimum=0, help="The memory space for small buffers that fusion makes."
    )
    local_buf_threshold: int = option(
        default=0, minimum=0, help="The size in KiB up to which such a buffer is small."
    )
    maximal: bool = option(default=False, help="Fuse as deeply as is legal, whatever it costs.")
    mode: str = option(
        default="greedy",
        choices=("greedy", "producer", "sibling"),
        help="Fuse producers into consumers, nests that read the same memref, or (greedy) both.",
    )

    def transform(self, function: Operation) -> None:
        regions = [region for op in function.walk(post_order=True) for region in op.regions]
        for block in [block for region in regions for block in region.blocks]:
            if sum(isinstance(op, affine.For) for op in block.ops) > 1:
                from pyopt.transforms.affine.fusion.fuser import Fuser  # This loads isl.

                tolerance = None if self.maximal else self.compute_tolerance
                fast_bytes = self.local_buf_threshold * 1024
                fuser = Fuser(block, self.aliases, tolerance, self.fast_mem_space, fast_bytes)
                for source, refusal in fuser.run(self.mode):
                    explain(source, "not fused", refusal)
