"""The syntax of the shape dialect that formats cannot say."""

from __future__ import annotations

from pyopt.dialects.shape.ops.functions import Func
from pyopt.dialects.shape.ops.shapes import Reduce, extents_attribute
from pyopt.ir import DenseElementsAttr, Operation
from pyopt.syntax import Parser, Printer, parsers, printers
from pyopt.syntax.functions import parse_function, print_function

parsers.on(Func)(parse_function)
printers.on(Func)(print_function)


def parse_extents(p: Parser) -> DenseElementsAttr:
    return extents_attribute(p.list_of(p.integer, "[]"))


def print_extents(p: Printer, extents: DenseElementsAttr) -> None:
    p.write(str(extents.integers()))


@parsers.on(Reduce)
def parse_reduce(p: Parser, cls: type[Reduce]) -> Operation:
    start, refs = p.start, p.operands("()")
    shape, types = p.colon_type(), p.optional_arrow_types()
    operands = p.resolve_all(refs, [shape, *types], start)
    body = p.region()
    return cls.create(operands, types, p.optional_attribute_dict(), regions=[body])


@printers.on(Reduce)
def print_reduce(p: Printer, op: Reduce) -> None:
    p.write("(")
    p.operand(op.shape)
    p.write(", ")
    p.operands(op.inits)
    p.write(") : ")
    p.type(op.shape.type)
    p.arrow_types(op.types)
    p.write(" ")
    p.region(op.body)
    p.optional_attribute_dict(op)
