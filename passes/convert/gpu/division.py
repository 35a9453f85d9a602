"""--llvm-optimize-for-nvvm-target."""

from __future__ import annotations

from pyopt.dialects import llvm, nvvm
from pyopt.ir import F16, F32, I32, IntegerAttr, IntegerType, Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import PatternSet, Replacement, Rewriter, apply_greedily

expansions = PatternSet()

_EXPONENT = 0x7F800000


@expansions.on(llvm.FDiv)
def expand_half_division(op: llvm.FDiv, rw: Rewriter) -> Replacement:
    """Multiplies by an approximate reciprocal, and refines the quotient once if it is normal."""
    if op.type is not F16:
        return None
    lhs, rhs = [rw.emit(llvm.FPExt(value, type=F32)) for value in op.operands]
    reciprocal = rw.emit(nvvm.Reciprocal(rhs))
    rough = rw.emit(llvm.FMul(lhs, reciprocal))
    error = rw.emit(llvm.FMA(rough, rw.emit(llvm.FNeg(rhs)), lhs))
    refined = rw.emit(llvm.FMA(error, reciprocal, rough))
    mask, zero = [
        rw.emit(llvm.Constant(IntegerAttr(bits, IntegerType(32, "u")), type=I32))
        for bits in (_EXPONENT, 0)
    ]
    exponent = rw.emit(llvm.And(rw.emit(llvm.Bitcast(rough, type=I32)), mask))
    is_tiny, is_huge = [rw.emit(llvm.ICmp("eq", exponent, bits)) for bits in (zero, mask)]
    quotient = rw.emit(llvm.Select(rw.emit(llvm.Or(is_tiny, is_huge)), rough, refined))
    return llvm.FPTrunc(quotient, type=F16)


class OptimizeForNVVM(Pass, name="llvm-optimize-for-nvvm-target"):
    """Divide f16 without a division, as is faster on NVIDIA's chips."""

    display_name = "NVVMOptimizeForTargetPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, expansions)
