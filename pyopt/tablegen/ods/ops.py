"""Describes ops."""

from __future__ import annotations

from pyopt.tablegen.language import Record
from pyopt.tablegen.ods import cpp
from pyopt.tablegen.ods.constraints import Constraints, flatten_traits, innermost
from pyopt.tablegen.ods.description import Arity, Attribute, Effect, Op, Property, Slot
from pyopt.tablegen.ods.fields import assembly_format, custom_directives, entries, hooks, prose

_HOOKS = {
    "hasVerifier": "verifier",
    "hasRegionVerifier": "region_verifier",
    "hasFolder": "folder",
    "hasCanonicalizer": "canonicalizer",
    "hasCanonicalizeMethod": "canonicalizer",
}
_ARITIES: dict[str, Arity] = {
    "VariadicOfVariadic": "variadic_of_variadic",
    "Variadic": "variadic",
    "VariadicRegion": "variadic",
    "VariadicSuccessor": "variadic",
    "Optional": "optional",
}


class _Entry:
    """An entry of `arguments`, `results`, `regions` or `successors`, with any `Arg<>` opened."""

    def __init__(self, name: str, record: Record) -> None:
        is_decorated = record.is_a("OpVariable")
        self.name = name
        self.constraint = record.record("constraint") if is_decorated else record
        self.summary = record.string("summary") if is_decorated else ""
        self.effects = _effects(record.records("decorators"))


def describe_op(op: Record, constraints: Constraints) -> Op:
    name = cpp.op_name(op)
    names: set[str] = set()

    def read(field: str, operator: str, noun: str, *classes: str) -> list[_Entry]:
        found = []
        for index, (label, value) in enumerate(entries(op, field, operator)):
            entry = _Entry(label, value) if isinstance(value, Record) else None
            if entry is None or not any(entry.constraint.is_a(each) for each in classes):
                raise op.error(f"entry #{index} in the {field} of '{name}' must be {noun}")
            if label in names:
                raise op.error(f"'{name}' uses the name '{label}' twice")
            if label:
                names.add(label)
            found.append(entry)
        return found

    def slots(field: str, operator: str, noun: str, base: str) -> tuple[Slot, ...]:
        return tuple(_slot(entry, constraints) for entry in read(field, operator, noun, base))

    noun = "a type, an attribute or a property"
    arguments = read("arguments", "ins", noun, "TypeConstraint", "Attr", "Property")
    traits = constraints.traits_of(op)
    infers = any(trait.name == "InferTypeOpInterface" for trait in traits)
    described = Op(
        name=name,
        class_name=cpp.op_class(op),
        summary=prose(op, "summary"),
        description=prose(op, "description"),
        location=op.location,
        arguments=tuple(
            _argument(op, entry, constraints)
            for entry in arguments
            if not entry.constraint.is_a("DerivedAttr")
        ),
        results=slots("results", "outs", "a type", "TypeConstraint"),
        regions=slots("regions", "region", "a region", "Region"),
        successors=slots("successors", "successor", "a successor", "Successor"),
        traits=traits,
        effects=_own_effects(op, arguments),
        assembly_format=assembly_format(op),
        custom_directives=custom_directives(op),
        hooks=hooks(op, _HOOKS) + (("type_inference",) if infers else ()),
        default_dialect=cpp.default_dialect(op),
    )
    if described.effects is None and any(result.effects for result in described.results):
        described.effects = ()
    _check_trait_subjects(op, described, names)
    return described


def _check_trait_subjects(op: Record, described: Op, names: set[str]) -> None:
    for trait in described.traits:
        if trait.predicate:
            count = 2 if trait.name.endswith("TypesMatchWith") else None
            for subject in trait.arguments[:count]:
                if subject.isidentifier() and subject not in names:
                    raise op.error(
                        f"{trait.name} names '{subject}', which '{described.name}' lacks"
                    )


def _effects(records: list[Record]) -> tuple[Effect, ...]:
    return tuple(
        Effect(
            kind=record.string("effect"),
            interface=record.string("interfaceTrait"),
            resource=cpp.normalize(record.string("resource")),
            stage=record.integer("stage"),
            on_full_region=record.flag("effectOnFullRegion"),
        )
        for record in records
        if record.is_a("SideEffect")
    )


def _own_effects(op: Record, arguments: list[_Entry]) -> tuple[Effect, ...] | None:
    traits = flatten_traits(op.records("traits"))
    lists = [trait for trait in traits if trait.is_a("SideEffectsTraitBase")]
    if not lists and not any(entry.effects for entry in arguments):
        return None
    return _effects([effect for trait in lists for effect in trait.records("effects")])


def _slot(entry: _Entry, constraints: Constraints) -> Slot:
    record = entry.constraint
    return Slot(
        name=entry.name,
        constraint=constraints.describe(record),
        arity=next((arity for base, arity in _ARITIES.items() if record.is_a(base)), "single"),
        summary=entry.summary,
        effects=entry.effects,
        segment_attribute=record.string("segmentAttrName") or None,
    )


def _argument(op: Record, entry: _Entry, constraints: Constraints) -> Slot | Attribute | Property:
    record = entry.constraint
    if record.is_a("TypeConstraint"):
        return _slot(entry, constraints)
    if not entry.name:
        raise op.error(f"the attributes and properties of '{cpp.op_name(op)}' must have names")
    if record.is_a("Property"):
        return _property(entry.name, record, constraints)
    return Attribute(
        name=entry.name,
        constraint=constraints.describe(record),
        is_optional=record.flag("isOptional"),
        default=record.string("defaultValue") or None,
        summary=entry.summary,
        effects=entry.effects,
    )


def _property(name: str, record: Record, constraints: Constraints) -> Property:
    base = innermost(record)
    element = base.get("baseProperty")
    return Property(
        name=name,
        constraint=constraints.describe(record),
        kind=base.string("_kind") or "cpp",
        default=record.string("defaultValue") or None,
        element=_property(name, element, constraints) if isinstance(element, Record) else None,
    )
