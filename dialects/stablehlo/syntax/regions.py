"""The syntax of loops and reductions."""

from __future__ import annotations

from pyopt.define.attrs import dense_i64_array
from pyopt.dialects.stablehlo import Binary, Reduce, Return, While, listed, scalars_of
from pyopt.dialects.stablehlo.syntax.products import print_signature
from pyopt.ir import Operation, Region, create_operation
from pyopt.ir.dialect import find_op
from pyopt.syntax import OperandRef, Parser, Printer, parsers, printers

_COMMUTATIVE = ("add", "and", "maximum", "minimum", "multiply", "or", "xor")


@parsers.on(While)
def parse_while(p: Parser, cls: type[While]) -> Operation:
    arguments, refs = p.assignments()
    types = p.colon_types() if refs else []
    inits = p.resolve_all(refs, types)
    attrs = p.optional_keyword_attribute_dict()
    for argument, type in zip(arguments, types):
        argument.type = type
    regions = []
    for keyword in ("cond", "do"):
        p.expect(keyword)
        regions.append(p.region(arguments))
    return cls.create(inits, types, attrs, regions=regions)


@printers.on(While)
def print_while(p: Printer, op: While) -> None:
    p.assignments(op.body.arguments, op.inits)
    if op.inits:
        p.write(" : ")
        p.types(op.types)
    p.optional_attribute_dict(op, keyword=True)
    p.newline()
    for keyword, region in (("cond ", op.cond), (" do ", op.body)):
        p.write(keyword)
        p.region(region, entry_arguments=False)


@parsers.on(Reduce)
def parse_reduce(p: Parser, cls: type[Reduce]) -> Operation:
    def input_and_init() -> tuple[OperandRef, OperandRef]:
        p.expect("(")
        input = p.operand()
        p.expect("init")
        p.expect(":")
        init = p.operand()
        p.expect(")")
        return input, init

    inputs, inits = zip(*p.list_of(input_and_init))
    start, applied = p.start, p.keyword() if p.accept("applies") else ""
    for word in ("across", "dimensions", "="):
        p.expect(word)
    attrs = {"dimensions": dense_i64_array.to_attribute(p.list_of(p.integer, "[]"))}
    attrs |= p.optional_attribute_dict()
    p.expect(":")
    type = p.function_type()
    operands = p.resolve_all([*inputs, *inits], type.inputs)
    if not applied:
        p.expect("reducer")
        pairs = [p.arguments("()", with_type=True) for _ in inputs]
        body = p.region([pair[side] for side in (0, 1) for pair in pairs if side < len(pair)])
        return cls.create(operands, type.results, attrs, regions=[body])
    definition = find_op(applied)
    if definition is None or not issubclass(definition.op_class, Binary) or len(inputs) != 1:
        raise p.error("expected one input, and a binary op to apply to it", start)
    body, scalars = Region(), scalars_of(operands[:1])
    block = body.add_block(scalars * 2)
    step = create_operation(definition, block.arguments, scalars)
    for nested in (step, Return(step.results)):
        nested.location = p.location_at(start)
        block.append(nested)
    return cls.create(operands, type.results, attrs, regions=[body])


def _applied(op: Reduce) -> str:
    """The name of the op that is all of the region, if the short form can say that."""
    block = op.body.entry
    step, last = block.ops[0], block.terminator
    is_short = (
        step.next is last
        and step.name.removeprefix("stablehlo.") in _COMMUTATIVE
        and step.operands == list(block.arguments)
        and last.operands == list(step.results)
        and step.types == scalars_of(op.inputs)
        and not (step.attr_table or last.attr_table)
    )
    return step.name if is_short else ""


@printers.on(Reduce)
def print_reduce(p: Printer, op: Reduce) -> None:
    pairs = zip(op.inputs, op.inits)
    p.write(", ".join([f"({p.name_of(x)} init: {p.name_of(init)})" for x, init in pairs]))
    if applied := _applied(op):
        p.write(f" applies {applied}")
    p.write(f" across dimensions = {listed(op.dimensions)}")
    p.optional_attribute_dict(op, ["dimensions"])
    print_signature(p, op)
    if not applied:
        p.newline()
        p.write(" reducer")
        arguments = op.body.arguments
        for total, element in zip(arguments, arguments[len(op.inputs) :]):
            p.write("(")
            p.argument(total)
            p.write(", ")
            p.argument(element)
            p.write(") ")
        p.write(" ")
        p.region(op.body, entry_arguments=False)
