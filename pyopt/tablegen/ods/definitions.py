"""Describes TypeDefs and AttrDefs."""

from __future__ import annotations

from pyopt.tablegen.language import Record, Value
from pyopt.tablegen.ods import cpp
from pyopt.tablegen.ods.constraints import Constraints, describe_enum
from pyopt.tablegen.ods.description import Constraint, Definition, Parameter, Predicate
from pyopt.tablegen.ods.fields import assembly_format, custom_directives, entries, hooks, prose

_HOOKS = {"genVerifyDecl": "verifier"}
_KINDS = {
    "integer": "int unsigned unsignedint long size_t APInt int8_t int16_t int32_t int64_t "
    "uint8_t uint16_t uint32_t uint64_t",
    "bool": "bool",
    "float": "float double APFloat",
    "string": "StringRef std::string",
    "affine_map": "AffineMap",
}


def describe_definition(record: Record, constraints: Constraints) -> Definition:
    parameters = entries(record, "parameters", "ins")
    enum = record.get("enum")
    return Definition(
        name=cpp.definition_name(record),
        mnemonic=record.string("mnemonic") or None,
        class_name=record.string("cppClassName"),
        cpp_class=cpp.normalize(record.string("cppType")),
        is_type=record.is_a("TypeDef"),
        summary=prose(record, "summary"),
        description=prose(record, "description"),
        location=record.location,
        parameters=tuple(_parameter(record, *entry, constraints) for entry in parameters),
        traits=constraints.traits_of(record),
        assembly_format=assembly_format(record),
        custom_directives=custom_directives(record),
        hooks=hooks(record, _HOOKS),
        has_alias=record.flag("genMnemonicAlias"),
        enum=describe_enum(enum) if isinstance(enum, Record) else None,
    )


def _parameter(owner: Record, name: str, value: Value, constraints: Constraints) -> Parameter:
    if not name:
        raise owner.error(f"the parameters of '{owner.name}' must have names")
    if isinstance(value, str):
        return _typed_parameter(name, value, constraints)
    cpp_type = ""
    if isinstance(value, Record):
        cpp_type = value.string("cppType") or value.string("storageType")
    if not isinstance(value, Record) or not cpp_type:
        raise owner.error(f"parameter '{name}' of '{owner.name}' must have a C++ type")
    parameter = _typed_parameter(name, cpp_type, constraints)
    if value.is_a("Constraint") and not value.is_a("EnumInfo"):
        parameter.constraint = constraints.describe(value)
        parameter.kind = "type" if value.is_a("TypeConstraint") else "attribute"
    parameter.summary = value.string("summary")
    parameter.default = value.string("defaultValue") or None
    parameter.is_self_type = value.is_a("AttributeSelfTypeParameter")
    parameter.has_custom_syntax = bool(value.string("parser") or value.string("printer"))
    return parameter


def _typed_parameter(name: str, cpp_type: str, constraints: Constraints) -> Parameter:
    """A parameter as far as its C++ type tells."""
    plain = cpp.normalize(cpp_type.strip().removeprefix("const ").removesuffix("&"))
    plain = cpp.between(plain, "std::optional<", ">") or plain
    element = cpp.between(plain, "ArrayRef<", ">") or cpp.between(plain, "SmallVector<", ">")
    kind, constraint = _classify(element or plain, constraints)
    return Parameter(name, cpp_type, kind, element is not None, constraint)


def _classify(name: str, constraints: Constraints) -> tuple[str, Constraint | None]:
    for kind, names in _KINDS.items():
        if name in names.split():
            return kind, None
    classes, namespace = constraints.classes, constraints.namespace
    if record := classes.find(name, "EnumInfo", namespace):
        enum = describe_enum(record)
        return "enum", Constraint(enum.summary, Predicate("true"), enum.cpp_class, enum=enum)
    if record := classes.find(name, "AttrOrTypeDef", namespace):
        return "type" if record.is_a("TypeDef") else "attribute", constraints.describe(record)
    for kind, suffixes in (
        ("type", ("Type", "TypeInterface")),
        ("attribute", ("Attr", "Attribute", "AttrInterface")),
    ):
        if name.endswith(suffixes):
            return kind, Constraint(name, constraints.instance_of(name), name)
    return "cpp", None
