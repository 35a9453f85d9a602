"""The syntax that function-like ops share: `(%a: i32 {attrs}, ...) -> (f32 {attrs})`."""

from __future__ import annotations

from pyopt.hints import Sequence
from pyopt.interfaces.functions import ARGUMENT_ATTRS, RESULT_ATTRS, signature_attribute
from pyopt.ir import Attribute, FunctionType, Region, Type
from pyopt.syntax import Argument, Parser, Printer


class Signature:
    """A signature as it was written."""

    def __init__(self, p: Parser, allow_variadic: bool = False) -> None:
        self.arguments: list[Argument] = []
        self.results: list[Argument] = []
        self.is_variadic = False
        p.list_of(lambda: self._parse_argument(p, allow_variadic), "()")
        if p.accept("->"):
            self.results = parse_results(p)

    def _parse_argument(self, p: Parser, allow_variadic: bool) -> None:
        if self.is_variadic:
            raise p.error("variadic arguments must be in the end of the argument list")
        if allow_variadic and p.accept("..."):
            self.is_variadic = True
            return
        previous = self.arguments[-1] if self.arguments else None
        if p.at_operand():
            argument = p.argument(with_type=True, with_attrs=True)
            if argument.ref and previous and not previous.ref:
                raise p.error("expected type instead of SSA identifier", argument.ref.offset)
        elif previous and previous.ref:
            raise p.error("expected SSA identifier")
        else:
            argument = parse_attributed_type(p)
            argument.location = p.optional_location()
        self.arguments.append(argument)

    @property
    def argument_types(self) -> list[Type]:
        return [argument.type for argument in self.arguments]

    @property
    def result_types(self) -> list[Type]:
        return [result.type for result in self.results]

    def attributes(self) -> dict[str, Attribute]:
        """`arg_attrs` and `res_attrs`, where there are any."""
        found = {
            name: signature_attribute([item.attrs for item in items])
            for name, items in ((ARGUMENT_ATTRS, self.arguments), (RESULT_ATTRS, self.results))
        }
        return {name: array for name, array in found.items() if array is not None}


def parse_attributed_type(p: Parser) -> Argument:
    item = Argument(None, p.type())
    item.attrs = p.optional_attribute_dict()
    return item


def parse_results(p: Parser) -> list[Argument]:
    """What follows `->`."""
    if not p.accept("("):
        return [Argument(None, p.type())]
    results = [] if p.at(")") else p.list_of(lambda: parse_attributed_type(p))
    p.expect(")")
    return results


def print_signature(
    p: Printer,
    arguments: Sequence[tuple[Type, dict[str, Attribute]]],
    results: Sequence[tuple[Type, dict[str, Attribute]]],
    body: Region | None = None,
    is_variadic: bool = False,
) -> None:
    """Arguments are named if there is a body with blocks. Without results there is no arrow."""
    p.write("(")
    if body is None or body.is_empty:
        _print_attributed_types(p, arguments)
    else:
        for value, (_, attrs) in zip(body.arguments, arguments):
            p.write(", " if value.index else "")
            p.argument(value, attrs)
    if is_variadic:
        p.write(", ..." if arguments else "...")
    p.write(")")
    if results:
        type, attrs = results[0]
        is_bare = len(results) == 1 and not attrs and not isinstance(type, FunctionType)
        p.write(" -> " if is_bare else " -> (")
        _print_attributed_types(p, results)
        p.write("" if is_bare else ")")


def _print_attributed_types(p: Printer, items: Sequence[tuple[Type, dict[str, Attribute]]]) -> None:
    for index, (type, attrs) in enumerate(items):
        p.write(", " if index else "")
        p.type(type)
        if attrs:
            p.write(" ")
            p.attribute_dict(attrs)
