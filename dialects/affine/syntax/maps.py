"""The ways to write a map's operands: in lists after it, as a loop's bound, or in its results."""

from __future__ import annotations

from pyopt.hints import Final, Sequence, TypeVar, final
from pyopt.ir import INDEX, AffineMap, AffineMapAttr, Attribute, IntegerAttr, Value
from pyopt.syntax import OperandRef, Parser, Printer

AttributeT = TypeVar("AttributeT", bound=Attribute)

_SYMBOL_IDENTITY: Final = AffineMap.symbol_identity()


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


def parse_checked_inputs(p: Parser, map: AffineMap, noun: str) -> list[Value]:
    values, num_dims = parse_inputs(p)
    if map.num_dims != num_dims or map.num_inputs != len(values):
        kind = "dim" if map.num_dims != num_dims else "symbol"
        raise p.error(f"{kind} operand count and {noun} {kind} count must match", p.name_offset)
    return values


def parse_bound(p: Parser, side: str, keyword: str) -> tuple[AffineMap, list[Value]]:
    has_keyword = p.accept(keyword)
    if p.at_operand():
        refs = p.operands()
        if len(refs) > 1:
            raise p.error("expected only one loop bound operand", p.name_offset)
        return _SYMBOL_IDENTITY, p.resolve_all(refs, INDEX)
    start = p.start
    bound = p.attribute(INDEX)
    if isinstance(bound, IntegerAttr):
        return AffineMap.constant(bound.value), []
    if not isinstance(bound, AffineMapAttr):
        raise p.error("expected valid affine map representation for loop bounds", p.name_offset)
    values = parse_checked_inputs(p, bound.value, "affine map")
    if len(bound.value.results) > 1 and not has_keyword:
        raise p.error(
            f"{side} loop bound affine map with multiple results requires '{keyword}' prefix", start
        )
    return bound.value, values


def print_bound(p: Printer, map: AffineMap, values: Sequence[Value], keyword: str) -> None:
    if map is _SYMBOL_IDENTITY:
        p.operand(values[0])
    elif not values and (number := map.single_constant) is not None:
        p.write(str(number))
    else:
        p.write("" if len(map.results) == 1 else f"{keyword} ")
        p.attribute(AffineMapAttr(map))
        print_inputs(p, values, map.num_dims)


@final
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
