"""The constructor that all op classes share: from named fields to flat lists."""

from __future__ import annotations

from pyopt.hints import Any
from pyopt.ir.attributes import Attribute
from pyopt.ir.block import Block, Region
from pyopt.ir.constraints import Derived, Same
from pyopt.ir.definition import OpDefinition, definition_named
from pyopt.ir.fields import (
    GROUPS,
    ONE,
    OPTIONAL,
    AttributeField,
    Field,
    OperandField,
    RegionField,
    ResultField,
    SuccessorField,
    ValueField,
    sizes_attribute,
)
from pyopt.ir.layout import Layout
from pyopt.ir.locations import Location
from pyopt.ir.operation import (
    Operation,
    check_defined,
    create_operation,
    initialize,
    set_regions,
    set_result_types,
    set_successors,
)
from pyopt.ir.types import Type
from pyopt.ir.value import Value


def construct(
    op: Operation, definition: OpDefinition, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> None:
    """Fills in `op` from a call of its class."""
    layout = definition.layout
    if len(args) > len(layout.positional):
        raise TypeError(f"'{definition.name}' takes {len(layout.positional)} positional arguments")
    operands: list[Value] = []
    sizes: list[int] = []
    attrs: dict[str, Attribute] = {}
    regions: list[Region] = []
    successors: list[Block] = []
    position = 0
    has_body = False
    for field in layout.ordered:
        given: Any = None
        if position < len(args) and not field.keyword_only:
            given = args[position]
            position += 1
        elif kwargs:
            given = kwargs.pop(field.name, None)
        if given is None and field.is_required:
            raise TypeError(f"'{definition.name}' needs a value for '{field.name}'")
        if isinstance(field, OperandField):
            count = len(operands)
            _add_operands(field, given, operands, attrs)
            sizes.append(len(operands) - count)
        elif isinstance(field, AttributeField):
            attribute = None if given is None else field.to_attribute(given)
            if attribute is not None and (field.arity != ONE or attribute is not field.default):
                attrs[field.mlir_name] = attribute
        elif isinstance(field, RegionField):
            has_body = has_body or given is not None
            regions += [given or Region()] if field.arity == ONE else list(given or ())
        elif isinstance(field, SuccessorField) and given is not None:
            successors += field.listed(given)
    if layout.operand_segments:
        attrs[layout.operand_segments] = sizes_attribute(sizes)

    types: list[Type] | None = None
    if kwargs:
        if "type" in kwargs:
            types = [kwargs.pop("type")]
        elif "types" in kwargs:
            types = list(kwargs.pop("types"))
        attrs = {**(kwargs.pop("attrs", None) or {}), **attrs}
        if kwargs:
            raise TypeError(f"'{definition.name}' has no field '{min(kwargs)}', or got it twice")

    initialize(op, definition, operands, definition.with_defaults(attrs))
    if successors:
        set_successors(op, successors)
    if regions:
        set_regions(op, regions)
    set_result_types(op, inferred_types(op) if types is None else types)
    if definition.after_construction is not None and not has_body:
        definition.after_construction(op)


def implicit_terminator(owner: OpDefinition, location: Location) -> Operation:
    """A new op of the kind that ends the blocks of `owner` when none is written."""
    definition = definition_named(owner.implicit_terminator)
    regions = [Region() for field in definition.layout.regions if field.arity == ONE]
    terminator = create_operation(definition, regions=regions)
    terminator.location = location
    if definition.after_construction is not None:
        definition.after_construction(terminator)
    return terminator


def _add_operands(
    field: OperandField, given: Any, operands: list[Value], attrs: dict[str, Attribute]
) -> None:
    if isinstance(given, Value) and field.arity <= OPTIONAL:
        check_defined(given)
        operands.append(given)
    elif given is not None:
        for value in field.listed(given):
            if not isinstance(value, Value):
                raise TypeError(f"operand '{field.name}' must be a Value, not {value!r}")
            check_defined(value)
            operands.append(value)
    if field.arity == GROUPS:
        attrs[field.group_sizes] = sizes_attribute([len(group) for group in given or ()])


def infers_types(definition: OpDefinition) -> bool:
    """Whether an op of this kind has results, and `inferred_types` can tell their types."""
    layout = definition.layout
    follow = [_follows(layout, field) for field in layout.results]
    return definition.infer_types is not None or (bool(follow) and all(follow))


def _follows(layout: Layout, field: Field) -> bool:
    if not isinstance(field, ResultField):
        return True
    rule = field.rule
    if isinstance(rule, Derived):
        return _follows(layout, layout.fields[rule.source])
    peers = layout.same_groups[rule] if isinstance(rule, Same) else []
    is_fixed = field.arity == ONE and field.constraint.only is not None
    return is_fixed or any(not isinstance(peer, ResultField) for peer in peers)


def inferred_types(op: Operation) -> list[Type]:
    """The result types that follow from the operands and attributes of `op`."""
    definition = op.definition
    if definition.infer_types is not None:
        return list(definition.infer_types(op))
    types: list[Type] = []
    for field in definition.layout.results:
        if field.is_pairwise and isinstance(field.rule, Same):
            first = definition.layout.same_groups[field.rule][0]
            types += [value.type for value in first.values(op)]
        if field.arity != ONE:
            continue
        type = _type_of(op, definition.layout, field)
        if type is None:
            raise TypeError(f"the type of '{field.name}' of '{definition.name}' must be given")
        types.append(type)
    return types


def _type_of(op: Operation, layout: Layout, field: Field) -> Type | None:
    if isinstance(field, AttributeField):
        attribute = op.attr_table.get(field.mlir_name)
        return None if attribute is None else attribute.type
    if isinstance(field, OperandField):
        value = field.first(op)
        return None if value is None else value.type
    assert isinstance(field, ValueField)
    rule = field.rule
    if isinstance(rule, Derived):
        source = _type_of(op, layout, layout.fields[rule.source])
        return None if source is None else rule.derive(source)
    if isinstance(rule, Same):
        for peer in layout.same_groups[rule]:
            type = None if isinstance(peer, ResultField) else _type_of(op, layout, peer)
            if type is not None:
                return type
    return field.constraint.only
