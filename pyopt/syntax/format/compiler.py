"""Turns an op's format string into elements."""

from __future__ import annotations

import sys

from pyopt.hints import Any, Callable, final
from pyopt.ir.definition import OpDefinition
from pyopt.ir.fields import (
    AttributeField,
    Field,
    OperandField,
    RegionField,
    SuccessorField,
    ValueField,
)
from pyopt.ir.purity import is_pure
from pyopt.ir.types import Type
from pyopt.syntax.format import shared
from pyopt.syntax.format.directives import (
    AttributeDict,
    Clauses,
    Custom,
    Flag,
    FunctionalType,
    Literal,
    OptionalGroup,
    PropertyDict,
)
from pyopt.syntax.format.op_format import OpFormat
from pyopt.syntax.format.reader import (
    DIRECTIVE,
    GROUP,
    LITERAL,
    VARIABLE,
    FormatError,
    Node,
    Spacer,
    read_format,
)
from pyopt.syntax.format.state import Element
from pyopt.syntax.format.variables import AttributeVariable, Operands, Regions, Successors, Types


def compile_format(definition: OpDefinition) -> OpFormat:
    try:
        return _Compiler(definition).compile()
    except FormatError as error:
        raise FormatError(f"in the syntax of '{definition.name}': {error}") from None


@final
class _Compiler:
    def __init__(self, definition: OpDefinition) -> None:
        self.definition = definition
        self.layout = definition.layout
        self.spacer = Spacer()
        self.shown_attributes = set(self.layout.size_names)
        self.shown_fields: set[Field] = set()
        self.typed_slots: set[int] = set()
        self.has_attribute_dict = False
        self.is_pure = True

    def compile(self) -> OpFormat:
        elements = self.sequence(read_format(self.definition.syntax))
        if not self.has_attribute_dict:
            raise FormatError("attr-dict is missing")
        for field in self.layout.ordered:
            if not isinstance(field, AttributeField) and field not in self.shown_fields:
                raise FormatError(f"${field.name} is missing")
        return OpFormat(self.definition, elements, self.typed_slots, self.is_pure)

    def sequence(self, nodes: list[Node], flags_are_silent: bool = False) -> list[Element]:
        elements: list[Element] = []
        for node in nodes:
            field = self.layout.fields.get(node.text) if node.kind == VARIABLE else None
            if node.kind == LITERAL:
                elements.append(Literal(node.text, self.spacer.literal(node.text)))
            elif node.kind == GROUP:
                elements.append(self.group(node))
            elif node.kind == DIRECTIVE and node.text == "oilist":
                clauses = {
                    c.children[0].text: self.sequence(c.children, True) for c in node.children
                }
                elements.append(Clauses(clauses))
            elif flags_are_silent and isinstance(field, AttributeField) and field.is_flag:
                self.shown_attributes.add(field.mlir_name)
                elements.append(Flag(field.mlir_name))
            else:
                element = self.element(node)
                if isinstance(element, (AttributeDict, PropertyDict)):
                    self.spacer.after_punctuation = False
                else:
                    element.prefix = self.spacer.value()
                elements.append(element)
        return elements

    def group(self, node: Node) -> Element:
        elements = self.sequence(node.children, True)
        alternative = self.sequence(node.alternative, True)
        anchors = [child.is_anchor for child in node.children + node.alternative]
        return OptionalGroup(elements, alternative, (elements + alternative)[anchors.index(True)])

    def element(self, node: Node) -> Element:
        if node.kind == VARIABLE:
            return self.variable(self.field(node))
        name, arguments = node.text, node.children
        if name in ("attr-dict", "attr-dict-with-keyword"):
            self.has_attribute_dict = True
            shown = self.shown_attributes
            if "prop-dict" in self.definition.syntax:
                shown = self.definition.inherent_names
            return AttributeDict(self.definition, shown, name != "attr-dict")
        if name == "prop-dict":
            return PropertyDict(self.definition, self.shown_attributes)
        if name == "operands":
            self.shown_fields.update(self.layout.operands)
            if self.layout.operand_segments:
                self.shown_attributes.discard(self.layout.operand_segments)
            return Operands(None, len(self.layout.values))
        if name == "type" and len(arguments) == 1:
            return self.types(arguments[0])
        if name == "functional-type" and len(arguments) == 2:
            return FunctionalType(self.types(arguments[0]), self.types(arguments[1]))
        if name == "ref" and len(arguments) == 1:
            return self.element(arguments[0])
        if name == "qualified" and len(arguments) == 1:
            element = self.element(arguments[0])
            if isinstance(element, Types):
                element.kind, element.parse_stripped = Type, None
            elif isinstance(element, AttributeVariable):
                element.is_qualified = True
            return element
        if name == "custom":
            return self.custom(node)
        raise FormatError(f"'{name}' with {len(arguments)} arguments is not a directive")

    def field(self, node: Node) -> Field:
        field = self.layout.fields.get(node.text)
        if field is None:
            raise FormatError(f"${node.text} is not a field of the op")
        return field

    def variable(self, field: Field) -> Element:
        self.shown_fields.add(field)
        if isinstance(field, OperandField):
            return Operands(field, field.slot)
        if isinstance(field, AttributeField):
            self.shown_attributes.add(field.mlir_name)
            return AttributeVariable(field)
        if isinstance(field, RegionField):
            return Regions(field)
        if isinstance(field, SuccessorField):
            return Successors(field)
        raise FormatError(f"the result ${field.name} can only appear in type(...)")

    def types(self, node: Node) -> Types:
        if node.kind == DIRECTIVE and node.text in ("operands", "results"):
            of_results = node.text == "results"
            types = Types(None, len(self.layout.values) + of_results, of_results)
        else:
            field = self.field(node)
            if not isinstance(field, ValueField):
                raise FormatError(f"${field.name} is not an operand or result, so it has no type")
            types = Types(field, field.slot)
        self.typed_slots.add(types.slot)
        return types

    def custom(self, node: Node) -> Element:
        arguments = [self.element(child) for child in node.children]
        references = [
            argument
            for argument, child in zip(arguments, node.children)
            if child.kind == DIRECTIVE and child.text == "ref"
        ]
        parser, printer = (
            self.function(f"parse_{node.target}"),
            self.function(f"print_{node.target}"),
        )
        self.is_pure = self.is_pure and is_pure(parser) and is_pure(printer)
        return Custom(parser, printer, arguments, references)

    def function(self, name: str) -> Callable[..., Any]:
        """Looks in the op's own module, then its dialect's `syntax.py`, then the shared ones."""
        op_class: object = self.definition.op_class
        function = getattr(sys.modules.get(op_class.__module__), name, None)
        if function is None and self.definition.dialect is not None:
            function = getattr(self.definition.dialect.part("syntax"), name, None)
        if function is None:
            function = getattr(shared, name, None)
        if function is None:
            raise FormatError(f"there is no function {name}")
        found: Callable[..., Any] = function
        return found
