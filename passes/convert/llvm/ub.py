"""--convert-ub-to-llvm."""

from __future__ import annotations

from pyopt.dialects import llvm, ub
from pyopt.passes.convert.llvm.base import LowerIndicesToLLVM
from pyopt.rewrite import Converter, PatternSet, Replacement

lowerings = PatternSet()


@lowerings.on(ub.Poison)
def lower_poison(op: ub.Poison, new: Converter) -> Replacement:
    return llvm.Poison(type=new.type(op.type)) if op.value is ub.POISON else None


@lowerings.on(ub.Unreachable)
def lower_unreachable(op: ub.Unreachable, new: Converter) -> Replacement:
    return llvm.Unreachable()


class ConvertUBToLLVM(
    LowerIndicesToLLVM, name="convert-ub-to-llvm", consumes="ub", produces="llvm"
):
    """Lower poison and unreachable code."""

    display_name = "UBToLLVMConversionPass"
    lowerings = lowerings
