"""Machine code from LLVM IR text.

    target = Target(triple, cpu, features)
    emit(ir, "object", target, opt_level=2)                         # the bytes of a .o file
    Library(ir, opt_level=2).address("kernel")                      # code in this process
    run_entry_point(ir, "main", result="void")                      # what pyrun does

Every failure is a `NativeError`. Importing this package loads LLVM, so do it only when needed.
"""

from __future__ import annotations

from pyopt.machine.errors import NativeError
from pyopt.machine.target import Target
from pyopt.native.codegen import OutputKind
from pyopt.native.jit import Library
from pyopt.native.outputs import emit
from pyopt.native.runner import run_entry_point

__all__ = [
    "Library",
    "NativeError",
    "OutputKind",
    "Target",
    "emit",
    "run_entry_point",
]
