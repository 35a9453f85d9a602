"""--finalize-memref-to-llvm."""

from pyopt.passes.convert.llvm.memref import access, allocation, reshape, views  # noqa: F401
from pyopt.passes.convert.llvm.memref.base import FinalizeMemRefToLLVM as FinalizeMemRefToLLVM
