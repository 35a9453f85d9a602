"""The syntax of the pdl_interp dialect that formats cannot say."""

from __future__ import annotations

from pyopt.dialects.pdl.syntax import parse_range_type as parse_range_type
from pyopt.dialects.pdl.syntax import print_range_type as print_range_type
from pyopt.dialects.pdl.types import RangeType
from pyopt.dialects.pdl_interp.ops import ForEach, Func
from pyopt.hints import Sequence
from pyopt.ir import Operation, Type, Value
from pyopt.syntax import OperandRef, Parser, Printer, parsers, printers
from pyopt.syntax.functions import parse_function, print_function

parsers.on(Func)(parse_function)
printers.on(Func)(print_function)


def parse_created_types(p: Parser) -> tuple[list[OperandRef], list[Type], bool]:
    """`-> (%t : !pdl.type)`, `-> <inferred>` or nothing."""
    if not p.accept("->"):
        return [], [], False
    if p.accept("<"):
        p.expect("inferred")
        p.expect(">")
        return [], [], True
    p.expect("(")
    refs, types = p.operands(), p.colon_types()
    p.expect(")")
    return refs, types, False


def print_created_types(
    p: Printer, values: Sequence[Value], types: Sequence[Type], is_inferred: bool
) -> None:
    if is_inferred:
        p.write(" -> <inferred>")
    elif types:
        p.write(" -> (")
        p.typed_operands(values)
        p.write(")")


@parsers.on(ForEach)
def parse_foreach(p: Parser, cls: type[ForEach]) -> Operation:
    item = p.argument(with_type=True)
    p.expect("in", " after loop variable")
    values = p.resolve(p.operand(), RangeType(item.type))
    body, attrs = p.region([item]), p.optional_attribute_dict()
    p.expect("->")
    return cls.create([values], [], attrs, [p.successor()], [body])


@printers.on(ForEach)
def print_foreach(p: Printer, op: ForEach) -> None:
    p.write(" ")
    p.typed_operands(op.body.arguments)
    p.write(" in ")
    p.operand(op.values)
    p.write(" ")
    p.region(op.body, entry_arguments=False)
    p.optional_attribute_dict(op)
    p.write(" -> ")
    p.successor(op.dest)
