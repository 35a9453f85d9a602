"""The passes that work within arm_sme, and the pipeline that goes through it."""

from __future__ import annotations

from pyopt.dialects import arm_sme, vector
from pyopt.ir import UNIT, Operation, VectorType
from pyopt.pipeline import CompositePass, Pass, Pipeline, create_pass, option
from pyopt.rewrite import Rewriter, apply_greedily
from pyopt.transforms.arm.allocation import allocate_tiles
from pyopt.transforms.arm.fusion import product_fusions
from pyopt.transforms.arm.lifetimes import copy_at_branches
from pyopt.transforms.arm.splitting import split_into_tiles

_STREAMING = {
    "streaming": "arm_streaming",
    "streaming-locally": "arm_locally_streaming",
    "streaming-compatible": "arm_streaming_compatible",
}


class EnableArmStreaming(Pass, name="enable-arm-streaming"):
    """Mark functions to run in streaming mode, and say how they use ZA."""

    anchor = "func.func"
    streaming_mode: str = option(
        default="streaming",
        choices=("disabled", *_STREAMING),
        help="Whether the caller enters the mode, the function does, or it runs in either.",
    )
    za_mode: str = option(
        default="disabled",
        choices=("disabled", "new-za", "in-za", "out-za", "inout-za", "preserves-za"),
        help="Whether the function has tiles of its own, or how it shares those of its caller.",
    )
    if_required_by_ops: bool = option(default=False, help="Only functions with ops on tiles.")
    if_scalable_and_supported: bool = option(
        default=False, help="Only functions with scalable vectors, and no gather or scatter."
    )

    def run(self, op: Operation) -> None:
        if self.if_required_by_ops and self.if_scalable_and_supported:
            raise op.error(
                "enable-arm-streaming: `if-required-by-ops` and `if-scalable-and-supported` are "
                "mutually exclusive"
            )
        if self.streaming_mode == "disabled" or op.attr("enable_arm_streaming_ignore") is not None:
            return
        if self.if_required_by_ops and not any(op.find(arm_sme.TileOp)):
            return
        if self.if_scalable_and_supported and not _gains_from_streaming(op):
            return
        op.set_attr(_STREAMING[self.streaming_mode], UNIT)
        if self.za_mode != "disabled":
            op.set_attr("arm_" + self.za_mode.replace("-", "_"), UNIT)


def _gains_from_streaming(function: Operation) -> bool:
    ops = list(function.walk())
    types = [type for op in ops for type in (*op.operand_types, *op.types)]
    is_scalable = any(isinstance(type, VectorType) and type.is_scalable for type in types)
    return is_scalable and not any(isinstance(op, (vector.Gather, vector.Scatter)) for op in ops)


class OuterProductFusion(Pass, name="arm-sme-outer-product-fusion"):
    """Fuse two or four outer products of extended factors into one widening product."""

    anchor = "func.func"

    def run(self, op: Operation) -> None:
        apply_greedily(op, product_fusions)


class VectorLegalization(Pass, name="arm-sme-vector-legalization"):
    """Split vectors of several tiles into one value for each tile."""

    anchor = "builtin.module"

    def run(self, op: Operation) -> None:
        split_into_tiles(op)


class TestTileAllocation(Pass, name="test-arm-sme-tile-allocation"):
    """Number the tiles of a function, as --convert-arm-sme-to-llvm does first."""

    anchor = "func.func"
    preprocess_only: bool = option(default=False, help="Only copy the tiles that branches pass.")

    def run(self, op: Operation) -> None:
        if self.preprocess_only:
            copy_at_branches(op, Rewriter())
        else:
            allocate_tiles(op)


class TestLowerToArmSME(CompositePass, name="test-lower-to-arm-sme"):
    """Lower vector ops on tiles to SME's intrinsics, in functions that enter streaming mode."""

    fuse_outer_products: bool = option(default=True, help="Use the widening outer products.")

    def expand(self) -> list[Pass | Pipeline]:
        def on_functions(flag: str, options: str = "") -> Pipeline:
            return Pipeline("func.func", [create_pass(flag, options)])

        streaming = "streaming-mode=streaming-locally za-mode=new-za if-required-by-ops"
        return [
            *map(create_pass, ("arm-sme-vector-legalization", "canonicalize", "cse")),
            *map(create_pass, ("convert-arith-to-arm-sme", "convert-vector-to-arm-sme")),
            *([on_functions("arm-sme-outer-product-fusion")] if self.fuse_outer_products else []),
            create_pass("convert-arm-sme-to-scf"),
            create_pass("convert-vector-to-scf", "full-unroll"),
            on_functions("enable-arm-streaming", streaming),
            create_pass("convert-scf-to-cf"),
            on_functions("convert-arm-sme-to-llvm"),
            *map(create_pass, ("canonicalize", "cse")),
        ]
