"""Has LLVM read and verify a module, in any form that it accepts, and print it in its one form."""

from __future__ import annotations

import re
from functools import partial

from llvmlite import binding as llvm

from pyopt.machine import BITCODE_MAGIC
from pyopt.machine.errors import NativeError
from pyopt.machine.isolation import run_llvm


def regular_text(data: bytes) -> tuple[str, str]:
    """The module's text, and LLVM's warnings. Raises `NativeError` with LLVM's own message."""
    outcome = run_llvm(partial(_reprinted, data))
    return outcome.value, outcome.log


def _reprinted(data: bytes) -> str:
    context = llvm.create_context()
    try:
        if data.startswith(BITCODE_MAGIC):
            module = llvm.parse_bitcode(data, context)
        else:
            module = llvm.parse_assembly(_escaped(data), context)
        module.verify()
    except RuntimeError as error:
        raise NativeError(str(error).strip()) from None
    module.name = ""
    return str(module)


def _escaped(data: bytes) -> str:
    """A string may hold any byte, but llvmlite takes only UTF-8 that has no zero."""
    return re.sub(rb"[\0\x80-\xff]", lambda byte: b"\\%02X" % ord(byte[0]), data).decode()
