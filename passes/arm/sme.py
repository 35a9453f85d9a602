"""The passes that work within arm_sme, and the pipeline that goes through it."""

from __future__ import annotations

from pyopt.dialects import arm_sme, func, vector
from pyopt.hints import Iterable
from pyopt.ir import UNIT, Operation, Value, VectorType
from pyopt.passes.decompose.forms import has_sme_tiles
from pyopt.pipeline import CompositePass, Pass, Pipeline, create_pass, option
from pyopt.rewrite import PatternSet, Rewriter, apply_greedily
from pyopt.transforms.arm.allocation import allocate_tiles
from pyopt.transforms.arm.fusion import product_fusions
from pyopt.transforms.arm.lifetimes import copy_at_branches
from pyopt.transforms.arm.splitting import split_into_tiles
from pyopt.transforms.building.vectors import through_mask
from pyopt.transforms.vector.contractions import outer_products

_STREAMING = {
    "streaming": "arm_streaming",
    "streaming-locally": "arm_locally_streaming",
    "streaming-compatible": "arm_streaming_compatible",
}
_ZA_MODES = ("new-za", "in-za", "out-za", "inout-za", "preserves-za")
_TO_SLICES = (
    "canonicalize,cse,convert-arith-to-arm-sme,convert-vector-to-arm-sme,"
    "arm-sme-outer-product-fusion,convert-arm-sme-to-scf,convert-vector-to-scf{full-unroll}"
)
_TO_INTRINSICS = "lower-affine,convert-scf-to-cf,convert-arm-sme-to-llvm,canonicalize"

_contractions = PatternSet()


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
        choices=("disabled", *_ZA_MODES),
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
            op.set_attr(_za_attribute(self.za_mode), UNIT)


def _za_attribute(mode: str) -> str:
    return "arm_" + mode.replace("-", "_")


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
    dump_tile_live_ranges: bool = option(default=False, help="Chart where tiles live, on stderr.")
    preprocess_only: bool = option(default=False, help="Only copy the tiles that branches pass.")

    def run(self, op: Operation) -> None:
        if self.preprocess_only:
            copy_at_branches(op, Rewriter())
        else:
            allocate_tiles(op, self.dump_tile_live_ranges)


class LowerArmSME(
    Pass,
    name="lower-arm-sme",
    consumes="arm_sme sme-tiles",
    produces="affine arith cf llvm memref scf vector vector.mask arm_sve",
):
    """Lower the functions that use SME's tiles, which enter streaming mode unless they say how."""

    anchor = "builtin.module"

    def run(self, op: Operation) -> None:
        functions = [each for each in op.find(func.Func) if any(map(_is_sme, each.walk()))]
        for function in functions:
            apply_greedily(function, _contractions)
        split_into_tiles(op)
        for function in functions:
            self.run_pipeline(_TO_SLICES, function)
            if any(function.find(arm_sme.TileOp)):
                _set_unless_any(function, "arm_locally_streaming", _STREAMING.values())
                _set_unless_any(function, "arm_new_za", map(_za_attribute, _ZA_MODES))
            self.run_pipeline(_TO_INTRINSICS, function)


@_contractions.on(vector.Contraction)
@through_mask
def contract_into_tiles(op: vector.Contraction, rw: Rewriter, mask: Value | None) -> Value | None:
    return outer_products(op, rw, mask) if has_sme_tiles(op) else None


def _is_sme(op: Operation) -> bool:
    return op.dialect_name == "arm_sme" or has_sme_tiles(op)


def _set_unless_any(function: Operation, name: str, rivals: Iterable[str]) -> None:
    if all(function.attr(rival) is None for rival in rivals):
        function.set_attr(name, UNIT)


class TestLowerToArmSME(CompositePass, name="test-lower-to-arm-sme"):
    """Lower vector ops on tiles to SME's intrinsics, in functions that enter streaming mode."""

    dump_tile_live_ranges: bool = option(default=False, help="Chart where tiles live, on stderr.")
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
            on_functions(
                "convert-arm-sme-to-llvm", "dump-tile-live-ranges" * self.dump_tile_live_ranges
            ),
            *map(create_pass, ("canonicalize", "cse")),
        ]
