"""The syntax of the ops that compute indices."""

from __future__ import annotations

from pyopt.dialects.affine.ops import Apply, MapEvaluation
from pyopt.dialects.affine.syntax.maps import parse_attribute_of, parse_inputs, print_inputs
from pyopt.hints import Sequence
from pyopt.ir import INDEX, AffineMapAttr, Operation, Type, Value, pure
from pyopt.syntax import OperandRef, Parser, Printer, parsers, printers
from pyopt.syntax.format.shared import parse_index_list, print_index_list


@parsers.on(MapEvaluation)
@pure
def parse_evaluation(p: Parser, cls: type[MapEvaluation]) -> Operation:
    map = parse_attribute_of(p, AffineMapAttr).value
    values, num_dims = parse_inputs(p)
    attrs = p.optional_attribute_dict()
    if cls is not Apply:
        return cls(map, values, attrs=attrs)
    if map.num_dims != num_dims or map.num_inputs != len(values):
        raise p.error("dimension or symbol index mismatch", p.name_offset)
    return cls(map, values, types=[INDEX] * len(map.results), attrs=attrs)


@printers.on(MapEvaluation)
@pure
def print_evaluation(p: Printer, op: MapEvaluation) -> None:
    map = op.map
    p.write(" ")
    p.attribute(AffineMapAttr(map))
    print_inputs(p, op.operands, map.num_dims)
    p.optional_attribute_dict(op, ("map",))


@pure
def parse_digits(p: Parser) -> tuple[bool, list[OperandRef]]:
    is_disjoint = p.accept("disjoint")
    p.expect("[")
    digits = p.operands()
    p.expect("]")
    return is_disjoint, digits


@pure
def print_digits(p: Printer, is_disjoint: bool, digits: Sequence[Value]) -> None:
    p.write("disjoint [" if is_disjoint else "[")
    p.operands(digits)
    p.write("]")


@pure
def parse_basis(p: Parser) -> tuple[list[OperandRef], list[int]]:
    return parse_index_list(p, "()")


@pure
def print_basis(p: Printer, values: Sequence[Value], numbers: Sequence[int]) -> None:
    print_index_list(p, values, numbers, "()")


@pure
def parse_digit_types(p: Parser) -> tuple[Type, list[Type]]:
    types = p.types()
    return types[0], types


@pure
def print_digit_types(p: Printer, whole: Type, digits: Sequence[Type]) -> None:
    p.types(digits)
