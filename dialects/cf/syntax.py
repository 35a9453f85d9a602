"""The syntax of cf.switch."""

from __future__ import annotations

from pyopt.dialects.cf.ops import Switch, case_values
from pyopt.hints import Sequence
from pyopt.ir import Block, IntegerType, Operation, Type, Value, unsigned
from pyopt.syntax import OperandRef, Parser, Printer, parsers, printers


def _parse_edge(p: Parser) -> tuple[Block, list[OperandRef], list[Type]]:
    """`: ^block(%a : i32)`."""
    p.expect(":")
    block = p.successor()
    if not p.accept("("):
        return block, [], []
    refs, types = p.operands(), p.colon_types()
    p.expect(")")
    return block, refs, types


def _print_edge(p: Printer, label: object, block: Block, values: Sequence[Value]) -> None:
    p.newline()
    p.write(f"  {label}: ")
    p.successor(block)
    if values:
        p.write("(")
        p.typed_operands(values)
        p.write(")")


@parsers.on(Switch)
def parse_switch(p: Parser, cls: type[Switch]) -> Operation:
    flag = p.operand()
    p.expect(":")
    type = p.type_of(IntegerType)
    p.expect(",")
    p.expect("[")
    start = p.start
    if not p.accept("default"):
        raise p.error("expected 'default'")
    edges = [_parse_edge(p)]
    cases = []
    while p.accept(","):
        cases.append(p.integer(max(type.width + 1, 64)))
        edges.append(_parse_edge(p))
    p.expect("]")
    attrs = p.optional_attribute_dict()
    value = p.resolve(flag, type)
    blocks = [block for block, _, _ in edges]
    # A miscount is reported for all cases together, as MLIR does.
    case_refs = [ref for _, refs, _ in edges[1:] for ref in refs]
    p.resolve_all(case_refs, [type for _, _, types in edges[1:] for type in types], start)
    passed = [p.resolve_all(refs, types, start) for _, refs, types in edges]
    numbers = case_values(cases, type)
    return cls(value, blocks[0], passed[0], numbers, blocks[1:], passed[1:], attrs=attrs)


@printers.on(Switch)
def print_switch(p: Printer, op: Switch) -> None:
    p.write(" ")
    p.typed_operands([op.flag])
    p.write(", [")
    _print_edge(p, "default", op.default_destination, op.default_operands)
    width = op.flag.type.width
    for case, block, values in zip(op.cases, op.case_destinations, op.case_operands):
        p.write(",")
        _print_edge(p, unsigned(case, width) if width <= 64 else case, block, values)
    if op.case_values is not None:
        p.newline()
    p.write("]")
    p.optional_attribute_dict(op, op.definition.inherent_names)
