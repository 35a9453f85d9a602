"""The syntax of the pdl dialect that formats cannot say."""

from __future__ import annotations

from pyopt.dialects.pdl.types import RangeType, ValueType, element_of
from pyopt.hints import Sequence
from pyopt.ir import Type
from pyopt.syntax import Parser, Printer


def parse_results_type(p: Parser, index: int | None) -> Type:
    if index is None:
        return RangeType(ValueType())
    p.expect("->")
    return p.type()


def print_results_type(p: Printer, index: int | None, type: Type) -> None:
    if index is not None:
        p.write(" -> ")
        p.type(type)


def parse_range_type(p: Parser, arguments: Sequence[Type]) -> Type:
    return RangeType(element_of(arguments[0])) if arguments else p.colon_type()


def print_range_type(p: Printer, arguments: Sequence[Type], type: Type) -> None:
    if not arguments:
        p.write(": ")
        p.type(type)
