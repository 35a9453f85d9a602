"""Runs a module's entry point as mlir-runner does."""

from __future__ import annotations

import ctypes
import signal
import sys
from functools import partial

from llvmlite import binding as llvm

from pyopt.hints import Callable, Sequence
from pyopt.machine.errors import NativeError
from pyopt.machine.isolation import ChildDied, libc, run_in_child
from pyopt.machine.target import Target
from pyopt.native.data import Data
from pyopt.native.jit import Library

# --entry-point-result: the LLVM type, the C type, and how a value is printed.
_RESULTS = {
    "void": ("void", None, ""),
    "i32": ("i32", ctypes.c_int32, "{}\n"),
    "i64": ("i64", ctypes.c_int64, "{}\n"),
    "f32": ("float", ctypes.c_float, "{:e}\n"),
}

_LINE_BUFFERED = 1
_BUFFER_SIZE = 1 << 16


def run_entry_point(
    ir: str,
    entry: str = "main",
    *,
    result: str = "f32",
    opt_level: int | None = None,
    target: Target | None = None,
    data: Sequence[Data] = (),
    shared_libs: Sequence[str] = (),
    symbols: Callable[[], dict[str, int]] = dict,
) -> int:
    """Calls `entry` in a child process, prints its result, and returns the exit status.

    The program writes to this process's file descriptors. If it crashes, that is a `NativeError`.
    """
    if result not in _RESULTS:
        raise NativeError(f"unsupported function type '{result}': use {', '.join(_RESULTS)}")
    _, c_type, template = _RESULTS[result]
    buffer = ctypes.create_string_buffer(_BUFFER_SIZE)

    def run() -> bool:
        # So that the lines printed before a crash are not lost with the buffer.
        stdout = ctypes.c_void_p.in_dll(libc, "stdout")
        libc.setvbuf(stdout, buffer, _LINE_BUFFERED, ctypes.c_size_t(_BUFFER_SIZE))
        library = Library(
            ir,
            target=target,
            opt_level=opt_level,
            data=data,
            symbols=symbols(),
            shared_libs=shared_libs,
            is_lazy=True,
            prepare=partial(_expose_entry_point, entry, result),
        )
        value = ctypes.CFUNCTYPE(c_type)(library.address(entry))()
        library.close()
        libc.printf(template.format(value).replace("inf", "INF").encode())
        return not libc.fflush(stdout) and not libc.ferror(stdout)

    sys.stdout.flush()
    try:
        if not run_in_child(run, capture_stderr=False).value:
            raise NativeError("cannot write the program's output")
    except ChildDied as death:
        if death.status >= 0:  # the program called exit
            return death.status
        if death.status != -signal.SIGPIPE:
            raise NativeError(f"the program crashed: {death}") from None
    return 0


def _expose_entry_point(entry: str, result: str, module: llvm.ModuleRef) -> None:
    """Checks the entry point's signature, and makes it public."""
    defined = {f.name: f for f in module.functions if not f.is_declaration}
    if entry not in defined:
        raise NativeError(f"entry point not found: the module defines no function '{entry}'")
    function = defined[entry]
    if any(True for _ in function.arguments):
        raise NativeError("JIT can't invoke a main function expecting arguments")
    returned = str(function.global_value_type).rpartition(" (")[0]
    if returned != _RESULTS[result][0]:
        problem = (
            "expected void function"
            if result == "void"
            else f"only single {result} function result supported"
        )
        fitting = [name for name, (llvm_type, _, _) in _RESULTS.items() if llvm_type == returned]
        hint = f"; use --entry-point-result={fitting[0]}" if fitting else ""
        raise NativeError(f"{problem}, but '{entry}' returns {returned}{hint}")
    function.linkage = llvm.Linkage.external
