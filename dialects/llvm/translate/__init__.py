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
from pyopt.dialects.llvm.translate.module import translate, translate_in_pieces

__all__ = ["translate", "translate_in_pieces"]
