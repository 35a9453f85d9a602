"""Machine code from LLVM IR text. Everything that touches llvmlite is in this package.

    target = Target(triple or declared_triple(ir), cpu, features)
    emit(ir, "object", target, opt_level=2)                         # the bytes of a .o file
    Library(ir, opt_level=2).address("kernel")                      # code in this process
    run_entry_point(ir, "main", result="void")                      # what pyrun does

Every failure is a `NativeError`. Importing this package loads LLVM, so do it only when needed.
"""

from __future__ import annotations

from pyopt.native.codegen import OutputKind, emit
from pyopt.native.errors import NativeError
from pyopt.native.jit import Library
from pyopt.native.runner import run_entry_point
from pyopt.native.target import Target, declared_triple

__all__ = [
    "Library",
    "NativeError",
    "OutputKind",
    "Target",
    "declared_triple",
    "emit",
    "run_entry_point",
]
