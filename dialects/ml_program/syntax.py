"""The syntax of the ml_program dialect that formats cannot say."""

from __future__ import annotations

from pyopt.dialects.ml_program.ops import Func, Subgraph
from pyopt.hints import Sequence
from pyopt.ir import Attribute, Type, Value
from pyopt.ir.symbols import VISIBILITIES
from pyopt.syntax import OperandRef, Parser, Printer, parsers, printers
from pyopt.syntax.functions import parse_function, print_function

parsers.on(Func, Subgraph)(parse_function)
printers.on(Func, Subgraph)(print_function)


def parse_visibility(p: Parser) -> str:
    if p.word not in VISIBILITIES:
        raise p.error("expected 'public', 'private', or 'nested'")
    return p.keyword()


def print_visibility(p: Printer, visibility: str | None) -> None:
    p.write(visibility or "public")


def parse_initial_value(p: Parser) -> tuple[Type, Attribute | None]:
    """`(value) : type` or `: type`."""
    value = None
    if p.accept("("):
        value = p.attribute()
        p.expect(")")
    return p.colon_type(), value


def print_initial_value(p: Printer, type: Type, value: Attribute | None) -> None:
    if value is not None:
        p.write("(")
        p.attribute(value)
        p.write(")")
    p.write(" : ")
    p.type(type)


def parse_ordering(p: Parser) -> tuple[list[OperandRef], Type]:
    """`ordering(%a, %b -> !ml_program.token)`, with `()` for no tokens."""
    p.expect("ordering")
    p.expect("(")
    tokens = p.operands("()" if p.at("(") else "")
    p.expect("->")
    type = p.type()
    p.expect(")")
    return tokens, type


def print_ordering(p: Printer, tokens: Sequence[Value], type: Type) -> None:
    p.write(f" ordering({', '.join(map(p.name_of, tokens)) or '()'} -> {type})")
