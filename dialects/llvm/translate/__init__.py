"""Translation from the llvm dialect to LLVM IR text."""

from pyopt.dialects.llvm.translate import (  # noqa: F401
    calls,
    control,
    instructions,
    memory,
    module_flags,
    special,
    types,
)
from pyopt.dialects.llvm.translate.module import translate

__all__ = ["translate"]
