"""The elements of a format that are not one field: literals, groups and directives."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Any, Callable, final
from pyopt.ir.attributes import UNIT, Attribute
from pyopt.ir.definition import OpDefinition
from pyopt.ir.operation import Operation
from pyopt.ir.types import FunctionType
from pyopt.syntax.format.state import Element, State
from pyopt.syntax.format.variables import Types

if TYPE_CHECKING:
    from pyopt.syntax.parser import Parser
    from pyopt.syntax.printer import Printer


@final
class Literal(Element):
    def __init__(self, text: str, prefix: str) -> None:
        super().__init__()
        self.token = text.strip()
        self.printed = prefix + text
        self.is_newline = text == "\n"

    def parse(self, p: Parser, state: State) -> None:
        if self.token:
            p.expect(self.token)

    def print(self, p: Printer, op: Operation) -> None:
        p.write(p.line_start if self.is_newline else self.printed)

    def is_next(self, p: Parser) -> bool:
        return p.word == self.token


@final
class Flag(Element):
    """A unit attribute that is written as nothing but the literals around it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def parse(self, p: Parser, state: State) -> None:
        state.attrs[self.name] = UNIT

    def print(self, p: Printer, op: Operation) -> None:
        pass

    def is_present(self, op: Operation) -> bool:
        return self.name in op.attr_table


@final
class AttributeDict(Element):
    """`attr-dict`: the attributes that the rest of the format does not show."""

    def __init__(self, definition: OpDefinition, shown: set[str], has_keyword: bool) -> None:
        super().__init__()
        self.definition = definition
        self.shown = shown
        self.has_keyword = has_keyword

    def parse(self, p: Parser, state: State) -> None:
        start = p.start
        if p.accept("attributes") if self.has_keyword else p.at("{"):
            attrs = p.attribute_dict()
            p.check_inherent(self.definition, attrs, p.error_prefix, start)
            for name in attrs:
                if name in state.attrs:
                    message = f"attribute '{name}' occurs more than once in the attribute list"
                    raise p.error(message, p.name_offset)
            state.attrs.update(attrs)

    def print(self, p: Printer, op: Operation) -> None:
        if op.attr_table is self.definition.layout.defaults:
            return
        for name in op.attr_table:
            if name not in self.shown:
                entries = self.entries(op)
                if entries:
                    p.write(" attributes " if self.has_keyword else " ")
                    p.attribute_dict(entries)
                return

    def entries(self, op: Operation) -> dict[str, Attribute]:
        fields = self.definition.layout.by_attribute_name
        return {
            name: value
            for name, value in op.attr_table.items()
            if name not in self.shown and (name not in fields or value is not fields[name].default)
        }

    def get(self, op: Operation) -> object:
        return self.entries(op)

    def load(self, state: State) -> object:
        return state.attrs

    def store(self, state: State, value: Any, offset: int) -> None:
        state.attrs.update(value)


@final
class PropertyDict(Element):
    """`prop-dict`: the op's own attributes that the rest of the format does not show."""

    def __init__(self, definition: OpDefinition, shown: set[str]) -> None:
        super().__init__()
        self.dictionary = AttributeDict(definition, shown, False)

    def parse(self, p: Parser, state: State) -> None:
        if p.accept("<"):
            self.dictionary.parse(p, state)
            p.expect(">")

    def print(self, p: Printer, op: Operation) -> None:
        inherent = op.definition.inherent_names
        entries = {
            key: value for key, value in self.dictionary.entries(op).items() if key in inherent
        }
        p.write(" ")  # even before nothing, as MLIR does
        if entries:
            p.write("<")
            p.attribute_dict(entries)
            p.write(">")


@final
class FunctionalType(Element):
    def __init__(self, inputs: Types, outputs: Types) -> None:
        super().__init__()
        self.inputs = inputs
        self.outputs = outputs

    def parse(self, p: Parser, state: State) -> None:
        type = p.type_of(FunctionType)
        state.types[self.inputs.slot] = list(type.inputs)
        state.types[self.outputs.slot] = list(type.results)

    def print(self, p: Printer, op: Operation) -> None:
        p.write(self.prefix)
        p.function_type(self.inputs.types(op), self.outputs.types(op))

    def is_next(self, p: Parser) -> bool:
        return p.at("(")

    def is_present(self, op: Operation) -> bool:
        return self.inputs.is_present(op) or self.outputs.is_present(op)


@final
class OptionalGroup(Element):
    """`(elements)?` or `(elements):(alternative)?`. The anchor may be in either."""

    def __init__(
        self, elements: list[Element], alternative: list[Element], anchor: Element
    ) -> None:
        super().__init__()
        self.elements = elements
        self.alternative = alternative
        self.anchor = anchor
        self.is_inverted = anchor in alternative
        self.parsed = [e for e in elements if not isinstance(e, Literal) or e.token]

    def parse(self, p: Parser, state: State) -> None:
        if self.parsed[0].parse_if_present(p, state):
            for index in range(1, len(self.parsed)):
                self.parsed[index].parse(p, state)
        else:
            for element in self.alternative:
                element.parse(p, state)

    def print(self, p: Printer, op: Operation) -> None:
        is_taken = self.anchor.is_present(op) != self.is_inverted
        for element in self.elements if is_taken else self.alternative:
            element.print(p, op)


@final
class Clauses(Element):
    """`oilist(...)`: optional clauses in any order, each starting with its own keyword."""

    def __init__(self, clauses: dict[str, list[Element]]) -> None:
        super().__init__()
        self.clauses = clauses

    def parse(self, p: Parser, state: State) -> None:
        seen: list[str] = []
        while p.word in self.clauses:
            if p.word in seen:
                raise p.error(
                    f"`{p.word}` clause can appear at most once in the expansion of the oilist "
                    "directive",
                    p.name_offset,
                )
            seen.append(p.word)
            for element in self.clauses[p.word]:
                element.parse(p, state)

    def print(self, p: Printer, op: Operation) -> None:
        for elements in self.clauses.values():
            if any(element.is_present(op) for element in elements):
                for element in elements:
                    element.print(p, op)


@final
class Custom(Element):
    """`custom<name>(arguments)`: a part written by the functions `parse_name` and `print_name`."""

    def __init__(
        self,
        parser: Callable[..., Any],
        printer: Callable[..., None],
        arguments: list[Element],
        references: list[Element],
    ) -> None:
        super().__init__()
        self.parser = parser
        self.printer = printer
        self.arguments = arguments
        self.references = references
        self.parsed = [argument for argument in arguments if argument not in references]

    def parse(self, p: Parser, state: State) -> None:
        self.parse_if_present(p, state)

    def parse_if_present(self, p: Parser, state: State) -> bool:
        start = p.start
        value = self.parser(p, *[reference.load(state) for reference in self.references])
        if value is None:
            return False
        for index, argument in enumerate(self.parsed):
            argument.store(state, value if len(self.parsed) == 1 else value[index], start)
        return True

    def print(self, p: Printer, op: Operation) -> None:
        p.write(self.prefix)
        self.printer(p, *[argument.get(op) for argument in self.arguments])

    def is_present(self, op: Operation) -> bool:
        return any(argument.is_present(op) for argument in self.parsed)
