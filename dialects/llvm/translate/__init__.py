"""Translation from the llvm dialect to LLVM IR text."""

from pyopt.dialects.llvm.translate import calls, control, instructions, memory, special  # noqa: F401
from pyopt.dialects.llvm.translate.module import translate

__all__ = ["translate"]
