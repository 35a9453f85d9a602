"""How `llvm.alloca` and the ops that use it take part in --mem2reg and --sroa."""

from pyopt.dialects.llvm.slots import accesses, bulk, markers  # noqa: F401
