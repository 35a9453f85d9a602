"""From the bytes of a file, however it was saved, to IR."""

from __future__ import annotations

import _thread
import sys

from pyopt.hints import Callable
from pyopt.ir import CompileError, Source
from pyopt.ir.context import MAX_NESTING
from pyopt.ir.locations import FileLocation
from pyopt.syntax.parser import ParsedFile, parse_source

_FRAMES_PER_LEVEL = 30
_STACK_BYTES = 120 << 20  # Linux leaves 128 MiB free below the main thread's stack

_BYTE_ORDER_MARKS = {
    b"\xff\xfe\0\0": "utf-32",
    b"\0\0\xfe\xff": "utf-32",
    b"\xff\xfe": "utf-16",
    b"\xfe\xff": "utf-16",
}
_BINARY_FORMATS = {
    b"ML\xefR": "MLIR bytecode, which is not supported; convert it to text with mlir-opt",
    b"BC\xc0\xde": "LLVM bitcode, not MLIR",
    b"\x7fELF": "an object file or a program, not MLIR",
    b"\x1f\x8b": "compressed with gzip; decompress it first",
    b"PK\x03\x04": "a zip archive, not MLIR",
}
_LLVM_IR_STARTS = (b"; ModuleID", b"source_filename", b"target ", b"define ", b"declare ")

before_parsing: list[Callable[[], None]] = []
"""Work that waits until all plugins are loaded. The next parse does it, once."""

COMPILER_LOCK = _thread.RLock()
"""Held by the public API, since dialects load on demand into tables that all threads share."""


def finish_loading() -> None:
    while before_parsing:
        before_parsing.pop(0)()


def allow_deep_nesting() -> None:
    """Makes room, in Python's stack and in C's, for the deepest IR that the parser accepts."""
    if sys.getrecursionlimit() >= MAX_NESTING * _FRAMES_PER_LEVEL:
        return
    sys.setrecursionlimit(MAX_NESTING * _FRAMES_PER_LEVEL)
    if sys.platform == "linux":  # elsewhere the stack's size is fixed when the process starts
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
        if soft != resource.RLIM_INFINITY and soft < _STACK_BYTES:
            wanted = _STACK_BYTES if hard == resource.RLIM_INFINITY else min(hard, _STACK_BYTES)
            resource.setrlimit(resource.RLIMIT_STACK, (wanted, hard))


def decode_source(name: str, data: bytes) -> Source:
    """The file as UTF-8 with plain line feeds. Raises `CompileError` if it is not text."""
    for magic, description in _BINARY_FORMATS.items():
        if data.startswith(magic):
            raise _not_text(name, f"this file is {description}")
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            try:
                data = data.decode(encoding).encode()
            except UnicodeError as error:
                raise _not_text(name, f"this file is damaged {encoding.upper()}: {error}") from None
            break
    if len(data) >= 4 and b"\0\0" in (data[0:4:2], data[1:4:2]) and data[:4].strip(b"\0"):
        raise _not_text(
            name, "this file looks like UTF-16 with no byte order mark; save it as UTF-8"
        )
    data = data.removeprefix(b"\xef\xbb\xbf")
    return Source(name, data.replace(b"\r\n", b"\n") if b"\r" in data else data)


def _not_text(name: str, message: str) -> CompileError:
    return CompileError(FileLocation(name, 1, 1), message)


def parse_file(
    source: Source, start: int = 0, limit: int = -1, implicit_module: bool = True
) -> ParsedFile:
    """Parses `source` without verifying it. If it is LLVM IR, the error says so."""
    finish_loading()
    try:
        return parse_source(source, start, limit, implicit_module)
    except CompileError as error:
        place = error.diagnostics[0].location.file_position()
        lines = source.data[start : limit if limit >= 0 else None].splitlines()
        first = next((line for line in lines if line.strip() and not line.startswith(b"//")), b"")
        starts_like_llvm = first.startswith((b";", b"@", b"%", *_LLVM_IR_STARTS))
        if source.name.endswith((".py", ".td")):
            error.advise(f"this file looks like a plugin; use --load-dialect-plugin={source.name}")
        if place and starts_like_llvm and any(line.startswith(_LLVM_IR_STARTS) for line in lines):
            message = "this file is LLVM IR, not MLIR; importing LLVM IR is not supported"
            raise CompileError(place, message) from None
        raise
