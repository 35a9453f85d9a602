"""The pass, which first brings vector ops down to those that LLVM has, and then converts them."""

from __future__ import annotations

from pyopt.ir import I32, I64, Operation, Type
from pyopt.passes.convert import arm_sve
from pyopt.passes.convert.llvm.base import LowerToLLVM
from pyopt.passes.convert.x86 import amx, x86vector
from pyopt.pipeline import option
from pyopt.rewrite import PatternSet, Target, apply_greedily
from pyopt.transforms.vector.pieces import limit_unrolling

lowerings = PatternSet()


class ConvertVectorToLLVM(
    LowerToLLVM, name="convert-vector-to-llvm", consumes="vector", produces="arith llvm memref ub"
):
    """Lower vector ops to instructions and intrinsics on rows."""

    display_name = "ConvertVectorToLLVMPass"
    lowerings = lowerings
    converts_late_types = True
    reassociate_fp_reductions: bool = option(
        default=False, help="Let a reduction combine floats in any order."
    )
    force_32bit_vector_indices: bool = option(
        default=True, help="Number the lanes of masks with 32 bits, not 64."
    )
    use_vector_alignment: bool = option(
        default=False, help="Assume that memory is aligned for whole vectors, not just elements."
    )
    vector_contract_lowering: str = option(
        default="dot",
        choices=("dot", "llvmintr", "outerproduct", "parallelarith"),
        help="What matrix products become.",
    )
    vector_transpose_lowering: str = option(
        default="eltwise",
        choices=("eltwise", "llvmintr", "shuffle1d", "shuffle16x16"),
        help="What transposes become.",
    )
    enable_amx: bool = option(default=False, help="Lower the amx dialect too.")
    enable_arm_bf16: bool = option(default=False, help="Contract bf16 with Neon's or SVE's bfmmla.")
    enable_arm_i8mm: bool = option(default=False, help="Contract bytes with Neon's or SVE's smmla.")
    enable_arm_neon: bool = option(default=False, help="Let the two options above use Neon.")
    enable_arm_sve: bool = option(default=False, help="Lower arm_sve too, and masks to its ops.")
    enable_x86vector: bool = option(default=False, help="Lower the x86vector dialect too.")

    @property
    def lane_type(self) -> Type:
        """The integers that number the lanes of a mask."""
        return I32 if self.force_32bit_vector_indices else I64

    def chosen_lowerings(self) -> PatternSet:
        chosen = self.lowerings
        if self.enable_amx:
            chosen = chosen | amx.lowerings
        if self.enable_arm_sve:
            chosen = chosen | arm_sve.lowerings
        if self.enable_x86vector:
            chosen = chosen | x86vector.lowerings
        return chosen

    def restrict(self, target: Target) -> None:
        target.legal("arith", "memref")

    def run(self, op: Operation) -> None:
        from pyopt.passes.convert.llvm.vector.preparation import preparations

        limit_unrolling(op)
        apply_greedily(op, preparations(self))
        super().run(op)
