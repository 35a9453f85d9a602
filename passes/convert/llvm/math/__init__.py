"""--convert-math-to-llvm."""

from __future__ import annotations

from pyopt.passes.convert.llvm.base import LowerToLLVM
from pyopt.pipeline import option
from pyopt.rewrite import PatternSet

# Many pipelines name this pass for input without math, and its patterns load a hundred op classes.
lowerings = PatternSet().defer("math", f"{__name__}.patterns")


class ConvertMathToLLVM(LowerToLLVM, name="convert-math-to-llvm", consumes="math", produces="llvm"):
    """Lower math ops to intrinsics."""

    display_name = "ConvertMathToLLVMPass"
    approximate_log1p: bool = option(default=True, help="Lower log1p(x) as log(1 + x).")
    lowerings = lowerings
