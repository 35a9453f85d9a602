"""How llvm's calls and returns are inlined."""

from pyopt.dialects.llvm.inline import rules  # noqa: F401
