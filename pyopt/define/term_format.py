"""Assembly formats for declared types and attributes."""

from __future__ import annotations

from pyopt.define.terms import REQUIRED, Parameter
from pyopt.syntax import AttributeParser, AttributePrinter
from pyopt.syntax.format.reader import (
    GROUP,
    LITERAL,
    VARIABLE,
    FormatError,
    Node,
    Spacer,
    read_format,
)

_CLOSERS = (">", ")", "]", "}", ",")


class TermFormat:
    def __init__(self, text: str, parameters: dict[str, Parameter]) -> None:
        self.parameters = parameters
        self.nodes = read_format(text)

    def _names(self, node: Node) -> list[str]:
        """The parameters that a variable or directive stands for."""
        if node.kind == VARIABLE and node.text in self.parameters:
            return [node.text]
        if node.text == "params":
            return list(self.parameters)
        if node.text in ("struct", "qualified"):
            return [name for child in node.children for name in self._names(child)]
        raise FormatError(f"'{node.text}' is not a parameter or a directive")

    def check(self) -> None:
        """Raises `FormatError` unless the format names parameters alone, and all of them."""
        nodes, shown = list(self.nodes), set[str]()
        for node in nodes:
            if node.kind == GROUP:
                nodes += node.children + node.alternative
            elif node.kind != LITERAL:
                shown.update(self._names(node))
        for name in self.parameters:
            if name not in shown:
                raise FormatError(f"${name} is missing")

    def parse(self, p: AttributeParser) -> dict[str, object]:
        values: dict[str, object] = {}
        self._parse(p, self.nodes, values)
        return values

    def _parse(self, p: AttributeParser, nodes: list[Node], values: dict[str, object]) -> None:
        for node in nodes:
            if node.kind == LITERAL:
                if node.text.strip():
                    p.expect(node.text)
            elif node.kind == GROUP:
                first = next(child for child in node.children if child.text.strip())
                is_present = p.at(first.text) if first.kind == LITERAL else p.word not in _CLOSERS
                self._parse(p, node.children if is_present else node.alternative, values)
            elif node.text == "struct":
                self._parse_struct(p, self._names(node), values)
            else:
                for index, name in enumerate(self._names(node)):
                    if index:
                        p.expect(",")
                    values[name] = self.parameters[name].codec.parse(p)

    def _parse_struct(
        self, p: AttributeParser, names: list[str], values: dict[str, object]
    ) -> None:
        by_key = {self.parameters[name].key or name: name for name in names}
        required = [self.parameters[name].default is REQUIRED for name in names]
        is_fixed = all(required)
        has_more = any(required) or p.word not in _CLOSERS
        while has_more:
            key = p.keyword()
            p.expect("=")
            name = by_key.get(key)
            if name is None or name in values:
                raise p.plain_error(f"duplicate or unknown struct parameter name: {key}")
            values[name] = self.parameters[name].codec.parse(p)
            if not is_fixed:
                has_more = p.accept(",")
            elif has_more := not values.keys() >= set(names):
                p.expect(",")
        for key, name in by_key.items():
            if name not in values and self.parameters[name].default is REQUIRED:
                raise p.plain_error(f"struct is missing required parameter: {key}")

    def print(self, p: AttributePrinter, term: object) -> None:
        self._print(p, self.nodes, term, Spacer())

    def _set(self, node: Node, term: object) -> list[str]:
        """The parameters of `node` that differ from their defaults."""
        return [n for n in self._names(node) if getattr(term, n) != self.parameters[n].default]

    def _print(self, p: AttributePrinter, nodes: list[Node], term: object, spacer: Spacer) -> None:
        for node in nodes:
            if node.kind == LITERAL:
                p.write(spacer.literal(node.text) + node.text)
            elif node.kind == GROUP:
                anchor = next(
                    child for child in node.children + node.alternative if child.is_anchor
                )
                is_taken = bool(self._set(anchor, term)) == (anchor in node.children)
                self._print(p, node.children if is_taken else node.alternative, term, spacer)
            else:
                is_struct = node.text == "struct"
                p.write(spacer.value())
                for index, name in enumerate(
                    self._set(node, term) if is_struct else self._names(node)
                ):
                    parameter = self.parameters[name]
                    p.write(", " if index else "")
                    p.write(f"{parameter.key or name} = " if is_struct else "")
                    parameter.codec.print(p, getattr(term, name))
