"""The custom directives of the assembly formats, and the syntax of constants."""

from __future__ import annotations

from pyopt.dialects.stablehlo import Constant, real_type
from pyopt.hints import Callable, Sequence
from pyopt.ir import ComplexType, ElementsAttr, FunctionType, Operation, TupleType, Type, Value
from pyopt.syntax import OperandRef, Parser, Printer, parsers, printers


def _types(p: Parser, count: int, expand: Callable[[Type], list[Type]]) -> Sequence[Type]:
    """The types of `count` operands and a result: in full, or as what `expand` makes of one."""
    start, type = p.start, p.type()
    if not isinstance(type, FunctionType):
        return expand(type)
    if len(type.inputs) != count or len(type.results) != 1:
        raise p.error(f"expected the types of {count} operands and one result", start)
    return [*type.inputs, *type.results]


def parse_unary_types(p: Parser) -> Sequence[Type]:
    return _types(p, 1, lambda type: [type] * 2)


def parse_binary_types(p: Parser) -> Sequence[Type]:
    return _types(p, 2, lambda type: [type] * 3)


def parse_ternary_types(p: Parser) -> Sequence[Type]:
    return _types(p, 3, lambda type: [type] * 4)


def _print_types(p: Printer, types: Sequence[Type], short: Sequence[Type]) -> None:
    if short:
        p.types(short)
    else:
        p.function_type(types[:-1], types[-1:])


def print_unary_types(p: Printer, *types: Type) -> None:
    _print_types(p, types, types[:1] if len(set(types)) == 1 else ())


print_binary_types = print_unary_types
print_ternary_types = print_unary_types


def parse_select_types(p: Parser) -> Sequence[Type]:
    def expand(condition: Type) -> list[Type]:
        p.expect(",")
        return [condition, *[p.type()] * 3]

    return _types(p, 3, expand)


def print_select_types(p: Printer, *types: Type) -> None:
    _print_types(p, types, types[:2] if len(set(types[1:])) == 1 else ())


def parse_complex_types(p: Parser) -> Sequence[Type]:
    return _types(p, 2, lambda type: [*[type.with_element_type(real_type(type))] * 2, type])


def print_complex_types(p: Printer, lhs: Type, rhs: Type, result: Type) -> None:
    is_usual = lhs is rhs and lhs.with_element_type(ComplexType(lhs.element_type)) is result
    _print_types(p, [lhs, rhs, result], [result] if is_usual else ())


def parse_tuple_types(p: Parser) -> tuple[Sequence[object], Type]:
    type = p.type_of(TupleType)
    return type.parts(), type


def print_tuple_types(p: Printer, operands: Sequence[Type], result: Type) -> None:
    p.type(result)


def parse_pairwise_types(p: Parser) -> tuple[list[Type], list[Type]]:
    types = p.types()
    return types, types


def print_pairwise_types(p: Printer, operands: Sequence[Type], results: Sequence[Type]) -> None:
    p.types(operands)


def parse_leading(p: Parser) -> list[OperandRef]:
    """Operands, each with a comma after it."""
    operands = []
    while p.at_operand():
        operands.append(p.operand())
        p.expect(",")
    return operands


def print_leading(p: Printer, values: Sequence[Value]) -> None:
    p.write(" ".join([f"{p.name_of(value)}," for value in values]))


def parse_ranges(p: Parser) -> list[list[int]]:
    """`[0:4, 1:7:2]`"""

    def one_range() -> tuple[int, int, int]:
        start = p.integer()
        p.expect(":")
        return start, p.integer(), p.integer() if p.accept(":") else 1

    ranges = p.list_of(one_range, "[]")
    return [[numbers[part] for numbers in ranges] for part in range(3)]


def print_ranges(p: Printer, *parts: Sequence[int]) -> None:
    ranges = [f"{a}:{b}" if step == 1 else f"{a}:{b}:{step}" for a, b, step in zip(*parts)]
    p.write(f"[{', '.join(ranges)}]")


def parse_float_format(p: Parser) -> tuple[int, int]:
    """`e5m10`"""
    start, word = p.start, p.keyword()
    counts = word[1:].split("m")
    if word[0] != "e" or len(counts) != 2 or not all(n.isdigit() and len(n) < 10 for n in counts):
        raise p.error(f"expected a format such as e5m10, but got {word}", start)
    return int(counts[0]), int(counts[1])


def print_float_format(p: Printer, exponent_bits: int, mantissa_bits: int) -> None:
    p.write(f"e{exponent_bits}m{mantissa_bits}")


@parsers.on(Constant)
def parse_constant(p: Parser, cls: type[Constant]) -> Operation:
    attrs = p.optional_attribute_dict()
    start, value = p.start, p.attribute()
    if not isinstance(value, ElementsAttr):
        raise p.error("expected the elements of a tensor", start)
    return cls(value, type=value.type, attrs=attrs)


@printers.on(Constant)
def print_constant(p: Printer, op: Constant) -> None:
    p.optional_attribute_dict(op, ["value"])
    p.write(" ")
    p.attribute(op.value)
