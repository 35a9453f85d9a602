"""The two ways to write the operands of a map: in lists after it, or in its expressions."""

from __future__ import annotations

from pyopt.hints import Sequence, TypeVar
from pyopt.ir import INDEX, AffineMap, Attribute, Value
from pyopt.syntax import OperandRef, Parser, Printer

AttributeT = TypeVar("AttributeT", bound=Attribute)


def parse_attribute_of(p: Parser, kind: type[AttributeT]) -> AttributeT:
    start = p.start
    attribute = p.attribute(INDEX)
    if not isinstance(attribute, kind):
        raise p.error("invalid kind of attribute specified", start)
    return attribute


def parse_inputs(p: Parser) -> tuple[list[Value], int]:
    """`(%i, %j)[%n]`: the values, and how many of them are dimensions."""
    dims = p.operands("()")
    return p.resolve_all(dims + p.optional_operands("[]"), INDEX), len(dims)


def print_inputs(p: Printer, values: Sequence[Value], num_dims: int) -> None:
    names = [p.name_of(value) for value in values]
    dims, symbols = ", ".join(names[:num_dims]), ", ".join(names[num_dims:])
    p.write(f"({dims})[{symbols}]" if symbols else f"({dims})")


class InlineOperands:
    """Collects the operands in expressions such as `%i + symbol(%n)`."""

    def __init__(self, p: Parser) -> None:
        self.p = p
        self.dims: list[OperandRef] = []
        self.symbols: list[OperandRef] = []

    def parse(self, is_symbol: bool) -> None:
        (self.symbols if is_symbol else self.dims).append(self.p.operand())

    def resolve(self) -> list[Value]:
        return self.p.resolve_all(self.dims + self.symbols, INDEX)


def inline_text(p: Printer, map: AffineMap, values: Sequence[Value]) -> str:
    """The results of `map`, with its operands written in them."""
    names = [p.name_of(value) for value in values]
    symbols = [f"symbol({name})" for name in names[map.num_dims :]]
    return ", ".join([expr.text(names, symbols) for expr in map.results])
