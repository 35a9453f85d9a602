"""The fields of an op class, sorted and numbered."""

from __future__ import annotations

from pyopt.hints import Any, final
from pyopt.ir.attributes import Attribute
from pyopt.ir.constraints import Derived, Same
from pyopt.ir.fields import (
    GROUPS,
    ONE,
    OPERAND_SEGMENTS,
    RESULT_SEGMENTS,
    AttributeField,
    Field,
    OperandField,
    RegionField,
    ResultField,
    SuccessorField,
    ValueField,
    sizes_attribute,
)
from pyopt.ir.types import Type


@final
class Layout:
    """All fields of an op class. Classes that add no field share their base's layout.

    Several variable operand or result fields keep their sizes in an attribute, unless
    `equal_sizes` says that they all have the same size.
    """

    def __init__(self, declared: dict[str, Field], equal_sizes: bool = False) -> None:
        self.declared = declared
        self.fields: dict[str, Field] = {}
        for name, declaration in declared.items():
            field = self.fields[name] = declaration.copy()
            field.name = name
            field.mlir_name = field.mlir_name or name
        fields = list(self.fields.values())
        self.operands = [field for field in fields if isinstance(field, OperandField)]
        self.results = [field for field in fields if isinstance(field, ResultField)]
        self.attributes = [field for field in fields if isinstance(field, AttributeField)]
        self.regions = [field for field in fields if isinstance(field, RegionField)]
        self.successors = [field for field in fields if isinstance(field, SuccessorField)]
        self.values: list[ValueField] = [*self.operands, *self.results]
        for slot, value_field in enumerate(self.values):
            value_field.slot = slot
        self.operand_segments = _number(self.operands, "" if equal_sizes else OPERAND_SEGMENTS)
        self.result_segments = _number(self.results, "" if equal_sizes else RESULT_SEGMENTS)
        _number(self.regions, "")
        _number(self.successors, "")

        self.ordered = [field for field in fields if not isinstance(field, ResultField)]
        self.positional = [field for field in self.ordered if not field.keyword_only]
        self.defaults: dict[str, Attribute] = {}
        self.size_names = [name for name in (self.operand_segments, self.result_segments) if name]
        self.size_names += [field.group_sizes for field in self.operands if field.arity == GROUPS]
        if self.operand_segments:
            self.defaults[self.operand_segments] = sizes_attribute([0] * len(self.operands))
        for attribute in self.attributes:
            if attribute.arity == ONE and attribute.default is not None:
                self.defaults[attribute.mlir_name] = attribute.default
        self.by_attribute_name = {field.mlir_name: field for field in self.attributes}
        self.required_names = sorted([f.mlir_name for f in self.attributes if f.is_required])

        self.same_groups: dict[Same, list[ValueField]] = {}
        for value_field in self.values:
            if isinstance(value_field.rule, Same):
                self.same_groups.setdefault(value_field.rule, []).append(value_field)
        self.derived = [field for field in self.values if isinstance(field.rule, Derived)]
        self.effectful = [field for field in self.values if field.effects]

    def refusing(self, attrs: dict[str, Attribute]) -> list[AttributeField]:
        """The fields that do not accept their entry in `attrs`, sorted by name."""
        fields: list[AttributeField] = []
        for name, attribute in attrs.items():
            field = self.by_attribute_name.get(name)
            if field is not None and not field.constraint.accepts(attribute):
                fields.append(field)
        return sorted(fields, key=_name_of) if fields else fields

    def source_of(self, field: ValueField, known: list[bool]) -> Field | None:
        """A field that fixes the type of `field`: an attribute, or one whose slot is `known`."""
        rule = field.rule
        if isinstance(rule, Derived):
            source = self.fields[rule.source]
            if not isinstance(source, ValueField) or known[source.slot]:
                return source
        elif isinstance(rule, Same):
            for peer in self.same_groups[rule]:
                if known[peer.slot] and (peer.arity == ONE or rule.pairwise):
                    return peer
        return None


def _name_of(field: Field) -> str:
    return field.mlir_name


def derive_type(field: ValueField, source: Type) -> Type:
    """The type of `field`, given that of its `Layout.source_of`."""
    return field.rule.derive(source) if isinstance(field.rule, Derived) else source


def _number(fields: list[Any], segments: str) -> str:
    """Tells fields of one sort their positions. Returns the attribute that they need, if any."""
    variable_count = len([field for field in fields if field.arity != ONE])
    if variable_count < 2:
        segments = ""
    variable_before = 0
    for index in range(len(fields)):
        field: Field = fields[index]
        field.index = index
        field.siblings = len(fields)
        field.variable_before = variable_before
        field.variable_count = variable_count
        field.segments = segments
        variable_before += field.arity != ONE
    return segments
