"""Describes predicates, constraints, enums and traits."""

from __future__ import annotations

from pyopt.tablegen.language import Record, Value
from pyopt.tablegen.ods import cpp
from pyopt.tablegen.ods.description import Constraint, Enum, EnumCase, Predicate, Trait

_TRUE = Predicate("true")
_CONNECTIVES = {"PredCombinerAnd": "and", "PredCombinerOr": "or", "PredCombinerNot": "not"}
_MAX_NODES = 100_000

# The ODS names of traits that a file may also spell as `NativeOpTrait<"C++ name">`.
_ODS_NAMES = {
    "HasRecursiveMemoryEffects": "RecursiveMemoryEffects",
    "IsCommutative": "Commutative",
    "IsIdempotent": "Idempotent",
    "IsInvolution": "Involution",
    "IsIsolatedFromAbove": "IsolatedFromAbove",
    "IsTerminator": "Terminator",
}


def describe_enum(record: Record) -> Enum:
    cases = [
        EnumCase(case.string("symbol"), case.string("str"), case.integer("value"))
        for case in record.records("enumerants")
    ]
    return Enum(
        name=record.string("className"),
        cpp_class=cpp.normalize(record.string("cppType")),
        summary=record.string("summary"),
        width=record.integer("bitwidth"),
        cases=tuple(cases),
        is_bit_enum=record.is_a("BitEnumBase"),
        separator=record.string("separator"),
        prints_groups=record.flag("printBitEnumPrimaryGroups"),
        prints_quoted=record.flag("printBitEnumQuoted"),
    )


def flatten_traits(traits: list[Record]) -> list[Record]:
    """The traits in order, once each, with lists opened and base interfaces first."""
    flat: list[Record] = []
    seen: set[Record] = set()

    def visit(trait: Record) -> None:
        if trait in seen:
            return
        seen.add(trait)
        is_list = trait.is_a("TraitList")
        for inner in trait.records("traits" if is_list else "baseInterfaces"):
            visit(inner)
        if not is_list:
            flat.append(trait)

    for trait in traits:
        visit(trait)
    return flat


def innermost(record: Record) -> Record:
    """The attribute or property inside wrappers such as `OptionalAttr`."""
    inner = record.get("baseProperty" if record.string("_kind") == "same" else "baseAttr")
    return innermost(inner) if isinstance(inner, Record) else record


def _connect(kind: str, children: list[Predicate]) -> Predicate:
    """An `and` or `or` without needless nodes."""
    if kind == "or" and _TRUE in children:
        return _TRUE
    flat = [
        each
        for child in children
        for each in (child.children if child.kind == kind else (child,))
        if each.kind != "true"
    ]
    if not flat and kind == "and":
        return _TRUE
    return flat[0] if len(flat) == 1 else Predicate(kind, children=tuple(flat))


class Constraints:
    """Describes the constraints used by code in one C++ namespace, each only once."""

    def __init__(self, classes: cpp.Classes, namespace: str) -> None:
        self.classes = classes
        self.namespace = namespace
        self._described: dict[Record, Constraint] = {}
        self._nodes = 0

    def describe(self, record: Record) -> Constraint:
        if record not in self._described:
            self._described[record] = self._describe(record)
        return self._described[record]

    def _describe(self, record: Record) -> Constraint:
        base = record
        if record.is_a("Variadic") or record.is_a("Optional"):
            base = record.record("baseType")
        base = innermost(base)
        type = base.get("valueType") if base.is_a("Attr") else base
        builder = type.string("builderCall") if isinstance(type, Record) else ""
        enum = base if base.is_a("EnumInfo") else base.get("enum")
        fixed_type = self.classes.built_type(builder, self.namespace)
        return Constraint(
            name="" if base.is_anonymous else base.name,
            is_standard=base.location.source.is_stand_in,
            summary=record.string("summary") or ("" if record.is_anonymous else record.name),
            predicate=self.predicate_of(record),
            cpp_class=cpp.normalize(base.string("storageType") or base.string("cppType")),
            definition=cpp.definition_name(base) if base.is_a("AttrOrTypeDef") else None,
            fixed_type=fixed_type,
            has_cpp_builder=bool(builder) and fixed_type is None,
            enum=describe_enum(enum) if isinstance(enum, Record) else None,
        )

    def predicate_of(self, owner: Record) -> Predicate:
        self._nodes = 0
        return self._predicate(owner.get("predicate"))

    def _predicate(self, record: Value) -> Predicate:
        if not isinstance(record, Record):
            return _TRUE
        self._nodes += 1
        if self._nodes > _MAX_NODES:
            raise record.error("the predicate is too large")
        children = [self._predicate(child) for child in record.records("children")]
        if record.is_a("_Isa"):
            return self.instance_of(record.strings("names")[0])
        if record.is_a("_Test"):
            numbers = tuple(item for item in record.items("numbers") if isinstance(item, int))
            kind = record.string("test")
            return Predicate(kind, numbers, record.strings("names"), tuple(children))
        if record.is_a("CombinedPred"):
            return self._combination(record, children)
        code = record.string("predExpr")[1:-1].strip()
        if name := cpp.tested_class(code):
            return self.instance_of(name)
        if test := cpp.value_test(code):
            return Predicate(test[0], names=test[1])
        return _TRUE if code == "true" else Predicate("cpp", names=(code,))

    def _combination(self, record: Record, children: list[Predicate]) -> Predicate:
        kind = _CONNECTIVES.get(record.record("kind").name)
        if kind == "not":
            return Predicate(kind, children=tuple(children))
        if kind:
            return _connect(kind, children)
        subject = cpp.normalize(record.string("replacement"))
        if record.string("pattern") == "$_self":
            if children == [_TRUE] or subject == "$_self":
                return children[0]
            if cpp.between(subject, "cast<", "Type>($_self).getElementType()"):
                return Predicate("element_type", children=tuple(children))
            name = cpp.between(subject, "$", ".getType()")
            if name and name.isidentifier() and name != "_self":
                return Predicate("type_of", names=(name,), children=tuple(children))
        code = record.string("replacement") or record.string("prefix") + record.string("suffix")
        return Predicate("cpp", names=(code,))

    def instance_of(self, cpp_class: str) -> Predicate:
        if definition := self.classes.find(cpp_class, "AttrOrTypeDef", self.namespace):
            return Predicate("defined_as", names=(cpp.definition_name(definition),))
        name = cpp.normalize(cpp_class)
        return _TRUE if name in ("Type", "Attribute") else Predicate("isa", names=(name,))

    def traits_of(self, owner: Record) -> tuple[Trait, ...]:
        traits: list[Trait] = []
        for record in flatten_traits(owner.records("traits")):
            trait = self._trait(record)
            if trait not in traits:
                traits.append(trait)
        return tuple(traits)

    def _trait(self, record: Record) -> Trait:
        name = record.string("trait")
        if record.is_a("PredTrait"):
            summary, predicate = record.string("summary"), self.predicate_of(record)
            return Trait(name or "PredOpTrait", record.strings("_given"), summary, predicate)
        parameters = [each.strip() for each in record.string("_parameters").split(",")]
        declares = record.is_a("DeclareInterfaceMethods")
        return Trait(
            name=_ODS_NAMES.get(name, name) or record.name,
            arguments=tuple(self._op_name(each) for each in parameters if each),
            is_interface=record.is_a("InterfaceTrait"),
            declared_methods=record.strings("alwaysOverriddenMethods") if declares else None,
        )

    def _op_name(self, cpp_class: str) -> str:
        op = self.classes.find(cpp_class, "Op", self.namespace)
        return cpp.op_name(op) if op else cpp.normalize(cpp_class)
