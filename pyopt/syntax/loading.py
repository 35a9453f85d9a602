"""From the bytes of a file to IR."""

from __future__ import annotations

import _thread
import sys

from pyopt.hints import Callable
from pyopt.ir import CompileError, Source
from pyopt.ir.context import MAX_NESTING
from pyopt.ir.locations import FileLocation
from pyopt.ir.source import BYTECODE_MAGIC
from pyopt.ir.term import Attribute, Type
from pyopt.syntax.attribute_parser import AttributeParser
from pyopt.syntax.foreign import NOT_UTF8
from pyopt.syntax.parser import ParsedFile, parse_source

_FRAMES_PER_LEVEL = 30
_STACK_BYTES = 120 << 20  # Linux leaves 128 MiB free below the main thread's stack

_BINARY_FORMATS = {
    b"BC\xc0\xde": "LLVM bitcode, not MLIR; pytranslate --import-llvm reads it",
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
    """Bytecode as it is; any text as UTF-8, without a byte order mark and with plain line feeds."""
    if data.startswith(BYTECODE_MAGIC):
        return Source(name, data)
    for magic, description in _BINARY_FORMATS.items():
        if data.startswith(magic):
            raise CompileError(FileLocation(name, 1, 1), f"this file is {description}")
    data = data.removeprefix(b"\xef\xbb\xbf")
    return Source(name, data.replace(b"\r\n", b"\n") if b"\r" in data else data)


def parse_file(
    source: Source, start: int = 0, limit: int = -1, implicit_module: bool = True
) -> ParsedFile:
    """Parses `source` without verifying it. If it is LLVM IR, the error says so."""
    finish_loading()
    try:
        return parse_source(source, start, limit, implicit_module)
    except CompileError as error:
        if source.is_bytecode:
            raise
        place = error.diagnostics[0].location.file_position()
        lines = source.data[start : limit if limit >= 0 else None].splitlines()
        first = next((line for line in lines if line.strip() and not line.startswith(b"//")), b"")
        starts_like_llvm = first.startswith((b";", b"@", b"%", *_LLVM_IR_STARTS))
        if place and b"\0" in (source.line(place.line) or b""):
            raise CompileError(place, NOT_UTF8) from None
        if source.name.lower().endswith((".py", ".td")):
            error.advise(f"this file looks like a plugin; use --load-dialect-plugin={source.name}")
        if place and starts_like_llvm and any(line.startswith(_LLVM_IR_STARTS) for line in lines):
            message = "this file is LLVM IR, not MLIR; importing LLVM IR is not supported"
            raise CompileError(place, message) from None
        raise


def attribute_from(text: str, type: Type | None = None) -> Attribute | None:
    """The attribute that `text` starts with, if any."""
    data = text.encode()
    parser = AttributeParser(Source("<attribute>", data), 0, len(data))
    try:
        parser.advance()
        return parser.attribute(type)
    except CompileError:
        return None
