"""The host's side of runtime/checks.ll."""

from __future__ import annotations

import ctypes
from functools import cache

from pyopt.machine.isolation import libc

BEFORE_FREEING = "pyopt.before_freeing"
"""The function that a failed call tells, if it is defined."""

HOOK_ENTRY = "pyopt.entry.hook"
"""An entry point that calls the function whose address is in its frame."""

_Guard = ctypes.POINTER(ctypes.POINTER(ctypes.c_uint64))  # starts with its call
_guard_at = ctypes.CFUNCTYPE(_Guard, ctypes.c_uint)(("pthread_getspecific", libc))


@cache
def _key(name: str) -> ctypes.c_uint:
    """A process has few keys, so all modules share them."""
    key = ctypes.c_uint()
    if libc.pthread_key_create(ctypes.byref(key), None):
        raise MemoryError("this process has no thread-specific keys left")
    return key


def guard_symbols() -> dict[str, int]:
    return {name: ctypes.addressof(_key(name)) for name in ("pyopt.guard_key", "pyopt.stack_key")}


def current_frame() -> int:
    """The address of the frame of the guarded call that this thread works for, or 0."""
    guard = _guard_at(_key("pyopt.guard_key"))
    return int(guard[0][1]) if guard else 0
