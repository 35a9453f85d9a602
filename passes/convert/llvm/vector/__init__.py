"""--convert-vector-to-llvm."""

from pyopt.passes.convert.llvm.vector import elements, memory, printing, reductions  # noqa: F401
from pyopt.passes.convert.llvm.vector.base import ConvertVectorToLLVM as ConvertVectorToLLVM
