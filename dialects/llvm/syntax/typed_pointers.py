"""The syntax of older versions, in which a pointer's type said what it points to.

Each function here takes over where a format meets the end of an op in place of a type.
"""

from __future__ import annotations

from pyopt.dialects.llvm.type_syntax import parse_inner
from pyopt.hints import Sequence
from pyopt.ir import Type, pure
from pyopt.syntax import Parser, Printer, versions

_OPENING = b"!llvm.ptr<"


def _pointee(p: Parser, missing: str) -> Type:
    """What the op's first `!llvm.ptr<T>` points to. Without one, the token `missing` is due."""
    end = p.start
    start = p.data.find(_OPENING, p.name_offset, end) + len(_OPENING)
    if start < len(_OPENING) or chr(p.byte_at(start)).isdigit() or not versions.is_lenient():
        p.expect(missing)
    p.rescan_from(start)
    pointee = parse_inner(p)
    p.rescan_from(end)
    return pointee


@pure
def parse_loaded_type(p: Parser) -> Type:
    return _pointee(p, "->")


@pure
def parse_indexed_type(p: Parser) -> Type:
    return _pointee(p, ",")


@pure
def parse_stored_types(p: Parser, written: Type) -> Sequence[Type]:
    return _pointee(p, ","), written


@pure
def _print_nothing(p: Printer, *_types: Type) -> None:
    """Today's syntax is the one that is printed."""


print_loaded_type = print_indexed_type = print_stored_types = _print_nothing
