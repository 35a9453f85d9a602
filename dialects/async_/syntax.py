"""The syntax of the async dialect that formats cannot say."""

from __future__ import annotations

from pyopt.dialects import async_
from pyopt.ir import Operation, Type, Value
from pyopt.syntax import Argument, Parser, Printer, parsers, printers
from pyopt.syntax.functions import parse_function, print_function

parsers.on(async_.Func)(parse_function)
printers.on(async_.Func)(print_function)


def parse_awaited(p: Parser) -> tuple[Type, Type | None]:
    type = p.type()
    return type, type.value_type if isinstance(type, async_.ValueType) else None


def print_awaited(p: Printer, type: Type, _payload: Type | None) -> None:
    p.type(type)


@parsers.on(async_.Execute)
def parse_execute(p: Parser, cls: type[async_.Execute]) -> Operation:
    def binding() -> tuple[Value, Argument]:
        outer = p.operand()
        p.expect("as")
        inner, type = p.argument(False), p.colon_type()
        inner.type = async_.payload(type)
        return p.resolve(outer, type), inner

    dependencies = [p.resolve(ref, async_.TOKEN) for ref in p.optional_operands("[]")]
    bindings = p.optional_list_of(binding, "()") or []
    types, attrs = p.optional_arrow_types(), p.optional_keyword_attribute_dict()
    body = p.complete_region(p.region([inner for _, inner in bindings]))
    operands = [outer for outer, _ in bindings]
    return cls(dependencies, operands, body, types=[async_.TOKEN, *types], attrs=attrs)


@printers.on(async_.Execute)
def print_execute(p: Printer, op: async_.Execute) -> None:
    if op.dependencies:
        p.write(" [")
        p.operands(op.dependencies)
        p.write("]")
    for position, (outer, inner) in enumerate(zip(op.body_operands, op.body.arguments)):
        p.write(f"{', ' if position else ' ('}{p.name_of(outer)} as {p.name_of(inner)}: ")
        p.type(outer.type)
    p.write(")" if op.body_operands else "")
    if op.futures:
        p.arrow_types(op.types[1:])
    p.optional_attribute_dict(op, ["operandSegmentSizes"], keyword=True)
    p.write(" ")
    p.region(op.body, entry_arguments=False)
