"""The syntax that function-like ops share: `(%a: i32 {attrs}, ...) -> (f32 {attrs})`."""

from __future__ import annotations

from pyopt.hints import Any, Final, Sequence, final
from pyopt.ir.attributes import ArrayAttr, Attribute, DictionaryAttr, StringAttr, TypeAttr
from pyopt.ir.block import Region
from pyopt.ir.definition import OpDefinition
from pyopt.ir.functions import (
    ARGUMENT_ATTRS,
    FUNCTION_TYPE,
    RESULT_ATTRS,
    function_type,
    signature_attrs,
)
from pyopt.ir.operation import Operation, blank_operation, set_regions
from pyopt.ir.symbols import (
    SYMBOL_NAME,
    SYMBOL_VISIBILITY,
    VISIBILITIES,
    symbol_name,
    symbol_visibility,
)
from pyopt.ir.types import FunctionType, Type
from pyopt.syntax.parser import Parser
from pyopt.syntax.printer import Printer
from pyopt.syntax.scopes import Argument

_IN_HEADER: Final = [SYMBOL_VISIBILITY, SYMBOL_NAME, FUNCTION_TYPE]
_NO_ATTRIBUTES: Final[dict[str, Attribute]] = {}
_SHOWN: Final = frozenset([*_IN_HEADER, ARGUMENT_ATTRS, RESULT_ATTRS])


@final
class Signature:
    """A signature as it was written."""

    def __init__(self, p: Parser, allow_variadic: bool = False) -> None:
        self.arguments: list[Argument] = []
        self.results: list[Argument] = []
        self.is_variadic = False
        p.expect("(")
        more = not p.at(")")
        while more:
            self._parse_argument(p, allow_variadic)
            more = p.accept(",")
        p.expect(")")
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
        found: dict[str, Attribute] = {}
        _gather_attributes(self.arguments, ARGUMENT_ATTRS, found)
        _gather_attributes(self.results, RESULT_ATTRS, found)
        return found


def _gather_attributes(items: list[Argument], name: str, found: dict[str, Attribute]) -> None:
    if any(item.attrs for item in items):
        found[name] = ArrayAttr([DictionaryAttr(item.attrs) for item in items])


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


def attributed(
    op: Operation, name: str, types: Sequence[Type]
) -> list[tuple[Type, dict[str, Attribute]]]:
    """The arguments or the results of `op`, each with the attributes that it has under `name`."""
    if name not in op.attr_table:
        return [(type, _NO_ATTRIBUTES) for type in types]
    return list(zip(types, signature_attrs(op, name, len(types))))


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
            if value.index:
                p.write(", ")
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
        if index:
            p.write(", ")
        p.type(type)
        if attrs:
            p.write(" ")
            p.attribute_dict(attrs)


def parse_function(p: Parser, cls: Any) -> Operation:
    """The syntax of `func.func`, for any function that has no more to say."""
    visibility = p.keyword() if p.word in VISIBILITIES else None
    name = p.symbol_name()
    signature = Signature(p)
    start = p.start
    attrs = p.optional_keyword_attribute_dict()
    for key in _IN_HEADER:
        if attrs and key in attrs:
            raise p.error(
                f"'{key}' is an inferred attribute and should not be specified in the explicit "
                "attribute dictionary",
                start,
            )
    start = p.start
    body = p.optional_region(signature.arguments)
    if body is not None and body.is_empty:
        raise p.error("expected non-empty function body", start)
    type = FunctionType(signature.argument_types, signature.result_types)
    attrs[SYMBOL_NAME], attrs[FUNCTION_TYPE] = StringAttr(name), TypeAttr(type)
    if visibility:
        attrs[SYMBOL_VISIBILITY] = StringAttr(visibility)
    attrs.update(signature.attributes())
    definition: OpDefinition = cls.op_definition
    op = blank_operation(definition, [], definition.with_defaults(attrs))
    set_regions(op, [body or Region()])
    return op


def print_function(p: Printer, op: Operation) -> None:
    p.write(f" {symbol_visibility(op)} " if SYMBOL_VISIBILITY in op.attr_table else " ")
    p.symbol_name(symbol_name(op) or "")
    type, body = function_type(op), op.regions[0]
    arguments = attributed(op, ARGUMENT_ATTRS, type.inputs)
    print_signature(p, arguments, attributed(op, RESULT_ATTRS, type.results), body)
    p.optional_attribute_dict(op, _SHOWN, keyword=True)
    if not body.is_empty:
        p.write(" ")
        p.region(body, entry_arguments=False)
