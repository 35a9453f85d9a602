"""Where code that is loaded into this process finds the symbols that it does not define."""

from __future__ import annotations

import ctypes
import os
import re

from pyopt.hints import Sequence
from pyopt.machine.errors import NativeError
from pyopt.machine.isolation import libc

# The code generator calls into the last two on its own, for math and for unusual widths.
_SYSTEM_LIBRARIES = ["libc.so.6", "libm.so.6", "libgcc_s.so.1"]
_BUILT_IN_LIBRARY = re.compile(r"lib(mlir_((runner|c_runner|float16)_utils|async_runtime)|omp)\.")

# ORC has its own `atexit` and `__dso_handle`, whose handlers llvmlite cannot run.
ATEXIT, DSO_HANDLE = "pyopt.atexit", "pyopt.dso_handle"
RENAMED = {"atexit": ATEXIT, "__dso_handle": DSO_HANDLE}

FORK_CALL = "__kmpc_fork_call"
# Of libomp's functions, those that wait for no other thread, and those that openmp.ll has in full.
_NEVER_WAITING = re.compile(r"__kmpc_(global_thread_num|push_|for_static_|flush|(end_)?master)")
_REPLACEABLE = re.compile(r"__kmpc_(fork_call|barrier|(end_)?(critical|single|masked))$")

_dlopen = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_char_p, ctypes.c_int)(("dlopen", libc))


class SharedLibraries:
    """The libraries at `paths`, which may use each other's symbols.

    As in mlir-runner, they cannot replace a function of the C library. If `is_lazy`, they may lack
    functions that they never call; a call to one would end the process.
    """

    def __init__(self, paths: Sequence[str], is_lazy: bool) -> None:
        self._system: list[ctypes.CDLL] = []
        for name in _SYSTEM_LIBRARIES:
            try:
                self._system.append(ctypes.CDLL(name, ctypes.RTLD_GLOBAL))
            except OSError:
                pass  # this system keeps those functions elsewhere
        found = [os.path.abspath(path) if os.path.exists(path) else path for path in paths]
        self._libraries = _open_all(found, is_lazy)

    def find(self, name: str) -> int | None:
        """The address of a symbol that one of the libraries provides."""
        if not self._libraries or _find(self._system, name):
            return None
        return _find(self._libraries, name)

    def find_anywhere(self, name: str) -> int | None:
        return self.find(name) or _find([libc], name)

    def borrow_threads(self, provided: list[str]) -> tuple[list[str], dict[str, int]]:
        """Takes only threads from libomp, whose barriers would wait forever for one that failed.

        Returns what is left of the `provided` functions, and the symbols that openmp.ll then needs.
        """
        if FORK_CALL not in provided:
            return provided, {}
        left = [n for n in provided if not n.startswith("__kmpc_") or _NEVER_WAITING.match(n)]
        lent = (FORK_CALL, "omp_get_num_threads")
        return left, {f"pyopt.libomp.{name}": self.find(name) or 0 for name in lent}


def suits_guarded_teams(name: str) -> bool:
    """Whether a module that calls this function itself may still borrow threads."""
    return not name.startswith("__kmpc_") or any(
        kind.match(name) for kind in (_NEVER_WAITING, _REPLACEABLE)
    )


def _open_all(paths: list[str], is_lazy: bool) -> list[ctypes.CDLL]:
    """One that needs another's symbols opens only after it, so failures are tried again."""
    scope = ctypes.RTLD_GLOBAL if is_lazy or len(paths) > 1 else ctypes.RTLD_LOCAL
    opened: dict[str, ctypes.CDLL] = {}
    while True:
        count, errors = len(opened), []
        for path in paths:
            handle = _dlopen(os.fsencode(path), scope | os.RTLD_LAZY) if is_lazy else None
            try:
                opened[path] = ctypes.CDLL(path, scope, handle)
            except OSError as error:
                if not _BUILT_IN_LIBRARY.match(os.path.basename(path)):
                    errors.append(error)
        if not errors:
            return [opened[path] for path in paths if path in opened]
        if len(opened) == count:
            raise NativeError(f"cannot load shared library: {errors[0]}")


def _find(libraries: list[ctypes.CDLL], name: str) -> int | None:
    for library in libraries:
        try:
            return ctypes.addressof(ctypes.c_char.in_dll(library, name))
        except ValueError:
            continue
    return None


class ExitHandlers:
    """What one module registers with `atexit`, which the C library has only for static linking."""

    def __init__(self) -> None:
        self._handle = handle = ctypes.c_void_p()

        def atexit(function: int) -> int:
            return int(libc["__cxa_atexit"](ctypes.c_void_p(function), None, ctypes.byref(handle)))

        self._atexit = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)(atexit)
        self.symbols = {
            ATEXIT: ctypes.cast(self._atexit, ctypes.c_void_p).value or 0,
            DSO_HANDLE: ctypes.addressof(handle),
        }

    def run(self) -> None:
        libc["__cxa_finalize"](ctypes.byref(self._handle))
