"""The syntax of the irdl dialect that formats cannot say."""

from __future__ import annotations

from pyopt.dialects.irdl.ops import VARIADICITY
from pyopt.hints import Sequence
from pyopt.ir import Region, Value
from pyopt.syntax import OperandRef, Parser, Printer
from pyopt.syntax.format.shared import parse_named_values, print_named_values


def parse_optional_block(p: Parser) -> Region:
    body = p.optional_region() or Region()
    if body.is_empty:
        body.add_block()
    return body


def print_optional_block(p: Printer, body: Region) -> None:
    if body.ops:
        p.region(body)


def _parse_entries(
    p: Parser, kinds: Sequence[str]
) -> tuple[list[OperandRef], list[str], list[str]]:
    def entry() -> tuple[OperandRef, str, str]:
        name = p.keyword()
        p.expect(":")
        kind = p.keyword() if p.word in kinds else "single"
        return p.operand(), name, kind

    entries = p.list_of(entry, "()")
    return [e[0] for e in entries], [e[1] for e in entries], [e[2] for e in entries]


def parse_value_list(p: Parser) -> tuple[list[OperandRef], list[str], list[str]]:
    """`(a: %x, b: optional %y)`."""
    return _parse_entries(p, list(VARIADICITY.cases))


def print_value_list(
    p: Printer, values: Sequence[Value], names: Sequence[str], kinds: Sequence[str]
) -> None:
    p.write("(")
    for index, (value, name, kind) in enumerate(zip(values, names, kinds)):
        p.write(f"{', ' if index else ''}{name}: {'' if kind == 'single' else kind + ' '}")
        p.operand(value)
    p.write(")")


def parse_named_list(p: Parser) -> tuple[list[OperandRef], list[str]]:
    return _parse_entries(p, ())[:2]


def print_named_list(p: Printer, values: Sequence[Value], names: Sequence[str]) -> None:
    print_value_list(p, values, names, ["single"] * len(names))


parse_attribute_list = parse_named_values


def print_attribute_list(p: Printer, values: Sequence[Value], names: Sequence[str]) -> None:
    print_named_values(p, values, names, opening="{")
