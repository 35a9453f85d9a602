"""The syntax of the arith dialect that formats cannot say."""

from __future__ import annotations

from pyopt.ir import I1, Type, pure
from pyopt.syntax import Parser, Printer


@pure
def parse_select_types(p: Parser) -> tuple[Type, Type]:
    first = p.type()
    return (first, p.type()) if p.accept(",") else (I1, first)


@pure
def print_select_types(p: Printer, condition: Type, result: Type) -> None:
    p.types([result] if condition is I1 else [condition, result])
