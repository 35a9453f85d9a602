"""Loads a module for a pass that has to run some of the program while compiling it."""

from __future__ import annotations

from pyopt.ir import CompileError, Operation
from pyopt.machine.errors import NativeError
from pyopt.machine.target import Target
from pyopt.native.jit import Library
from pyopt.native.programs import program_of


def load(module: Operation) -> Library:
    """`module` is in the llvm dialect."""
    ir, data = program_of(module, Target())
    try:
        return Library(ir, opt_level=1, unroll=False, data=data)
    except NativeError as error:
        raise CompileError(module.location, str(error)) from None
