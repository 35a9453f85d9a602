"""The syntax of the emitc dialect that formats cannot say."""

from __future__ import annotations

from pyopt.dialects.emitc.ops.declarations import Func, initializer_type
from pyopt.dialects.emitc.ops.expressions import Expression
from pyopt.dialects.emitc.ops.statements import For, If
from pyopt.hints import Sequence
from pyopt.ir import I1, INDEX, UNIT, Attribute, FunctionType, Operation, Region, Type
from pyopt.syntax import Argument, OperandRef, Parser, Printer, parsers, printers
from pyopt.syntax.functions import parse_function, print_function

parsers.on(Func)(parse_function)
printers.on(Func)(print_function)


def parse_header(p: Parser) -> tuple[str, bool]:
    is_standard = p.accept("<")
    name = p.optional_string()
    if name is None:
        raise p.error("expected string attribute")
    if is_standard:
        p.require(">", "expected trailing '>' for standard include")
    return name, is_standard


def print_header(p: Printer, name: str, is_standard: bool) -> None:
    p.write("<" if is_standard else "")
    p.string(name)
    p.write(">" if is_standard else "")


def parse_initializer(p: Parser) -> tuple[Type, Attribute | None]:
    type = p.type()
    return type, p.attribute(initializer_type(type)) if p.accept("=") else None


def print_initializer(p: Printer, type: Type, value: Attribute | None) -> None:
    p.type(type)
    if value is not None:
        p.write(" = ")
        p.attribute_without_type(value)


def parse_cases(p: Parser) -> tuple[list[int], list[Region]]:
    cases, regions = [], []
    while p.accept("case"):
        cases.append(p.integer())
        regions.append(p.region())
    return cases, regions


def print_cases(p: Printer, cases: Sequence[int], regions: Sequence[Region]) -> None:
    for case, region in zip(cases, regions):
        p.newline()
        p.write(f"case {case} ")
        p.region(region, entry_arguments=False)


@parsers.on(Expression)
def parse_expression(p: Parser, cls: type[Expression]) -> Operation:
    start, attrs, refs = p.start, p.optional_attribute_dict(), p.operands()
    if p.accept("noinline"):
        attrs["do_not_inline"] = UNIT
    p.expect(":")
    signature = p.type_of(FunctionType)
    if len(signature.results) != 1:
        raise p.error("expected single return type")
    inputs = p.resolve_all(refs, signature.inputs, start)
    arguments = [  # of an input that is given twice, the first has the name
        Argument(OperandRef(b" %d" % i, 0, start) if value in inputs[:i] else refs[i], value.type)
        for i, value in enumerate(inputs)
    ]
    body = p.region(arguments, hide_outer_names=True)
    return cls.create(inputs, signature.results, attrs, regions=[body])


@printers.on(Expression)
def print_expression(p: Printer, op: Expression) -> None:
    p.optional_attribute_dict(op, ["do_not_inline"])
    p.write(" ")
    p.operands(op.inputs)
    p.write(" noinline : " if op.do_not_inline else " : ")
    p.function_type(op.operand_types, op.types)
    p.shadow(op.body.arguments, op.inputs)
    p.write(" ")
    p.region(op.body, entry_arguments=False)


@parsers.on(For)
def parse_for(p: Parser, cls: type[For]) -> Operation:
    variable, refs = p.argument(), []
    for word in ("=", "to", "step"):
        p.expect(word)
        refs.append(p.operand())
    variable.type = p.type() if p.accept(":") else INDEX
    bounds = p.resolve_all(refs, variable.type)
    body = p.complete_region(p.region([variable]))
    return cls.create(bounds, [], p.optional_attribute_dict(), regions=[body])


@printers.on(For)
def print_for(p: Printer, op: For) -> None:
    variable, lower, upper, step = map(p.name_of, [*op.body.arguments, *op.operands])
    p.write(f" {variable} = {lower} to {upper} step {step} ")
    if op.step.type is not INDEX:
        p.write(" : ")
        p.type(op.step.type)
        p.write(" ")
    p.region(op.body, entry_arguments=False, terminator=False)
    p.optional_attribute_dict(op)


@parsers.on(If)
def parse_if(p: Parser, cls: type[If]) -> Operation:
    condition, then = p.resolve(p.operand(), I1), p.complete_region(p.region())
    otherwise = p.complete_region(p.region()) if p.accept("else") else Region()
    return cls(condition, then, otherwise, attrs=p.optional_attribute_dict())


@printers.on(If)
def print_if(p: Printer, op: If) -> None:
    p.write(f" {p.name_of(op.condition)} ")
    p.region(op.then_region, terminator=False)
    if not op.else_region.is_empty:
        p.write(" else ")
        p.region(op.else_region, terminator=False)
    p.optional_attribute_dict(op)
