"""Writes the constraints of values and attributes."""

from __future__ import annotations

from pyopt.define import attrs, types
from pyopt.tablegen.ods.description import Constraint, Enum, Predicate
from pyopt.tablegen.python.module import Module
from pyopt.tablegen.python.predicates import (
    CLASSES,
    DENSE_ARRAYS,
    Conditions,
    conjuncts,
    term_class,
    type_expression,
)
from pyopt.tablegen.python.text import call, quoted, snake_case

# The standard constraints that `pyopt.define.types` and `pyopt.define.attrs` have too.
_TYPES = {
    "AnyType": "any_type",
    "Index": "index",
    **{name: name.lower() for name in ("I1", "I8", "I32", "I64", "F32", "F64")},
    "AnyInteger": "any_integer",
    "AnySignlessInteger": "signless_integer",
    "AnySignlessIntegerOrIndex": "signless_integer_or_index",
    "AnyFloat": "any_float",
    "AnyComplex": "any_complex",
    "BoolLike": "bool_like",
    "FloatLike": "float_like",
    "SignlessIntegerOrIndexLike": "int_like",
    "AnyShaped": "any_shaped",
    "AnyVectorOfAnyRank": "any_vector",
    "AnyTensor": "any_tensor",
    "AnyRankedTensor": "ranked_tensor",
    "AnyMemRef": "ranked_memref",
    "AnyRankedOrUnrankedMemRef": "any_memref",
}
# With the Python type that the field shows.
_ATTRIBUTES = {
    "I8Attr": ("i8", "int"),
    "I32Attr": ("i32", "int"),
    "I64Attr": ("i64", "int"),
    "IndexAttr": ("index", "int"),
    "SymbolNameAttr": ("symbol_name", "str"),
    "I64ArrayAttr": ("i64_array", "Sequence[int]"),
    "BoolArrayAttr": ("bool_array", "Sequence[bool]"),
    "StrArrayAttr": ("string_array", "Sequence[str]"),
    "AffineMapArrayAttr": ("affine_map_array", "Sequence[AffineMap]"),
}
_BY_STORAGE = {
    "BoolAttr": ("boolean", "bool"),
    "StringAttr": ("string", "str"),
    "TypeAttr": ("any_type", "Type"),
    "AffineMapAttr": ("affine_map", "AffineMap"),
    "IntegerSetAttr": ("integer_set", "IntegerSet"),
    "SymbolRefAttr": ("symbol_ref", "SymbolRefAttr"),
    "FlatSymbolRefAttr": ("flat_symbol_ref", "str"),
    "ArrayAttr": ("any_array", "ArrayAttr"),
    "DictionaryAttr": ("dictionary", "DictionaryAttr"),
    "ElementsAttr": ("elements", "ElementsAttr"),
    "DenseI32ArrayAttr": ("dense_i32_array", "Sequence[int]"),
    "DenseI64ArrayAttr": ("dense_i64_array", "Sequence[int]"),
    "DenseBoolArrayAttr": ("dense_bool_array", "Sequence[int]"),
}
_NUMBER_ARRAYS = {
    "I32ArrayAttr": ("IntegerAttr", "i32"),
    "F32ArrayAttr": ("FloatAttr", "f32"),
    "F64ArrayAttr": ("FloatAttr", "f64"),
}


def _name(constraint: Constraint) -> str:
    words = "".join([c if c.isalnum() else " " for c in constraint.summary]).split()
    return snake_case(constraint.name) or "_".join(words[:4]) or "constraint"


def _lambda(conditions: Conditions, predicates: list[Predicate], subject: str) -> str:
    test = conditions.all_of(predicates, subject)
    return "" if test == "True" else f"lambda {subject}: {test}"


def type_constraint(module: Module, constraint: Constraint) -> str:
    summary = constraint.summary.removeprefix("variadic of ")  # the verifier says that itself
    name = _TYPES.get(constraint.name, "") if constraint.is_standard else ""
    if name and getattr(types, name).summary == summary:
        return f"{module.use('define', 'types')}.{name}"
    conditions, rest = Conditions(module, "!"), conjuncts(constraint.predicate)
    kind = only = ""
    for spelling, term in module.terms.items():
        if term.is_type and term.cpp_class == constraint.cpp_class:
            kind = term_class(module, spelling)
            rest = [each for each in rest if each != Predicate("defined_as", names=(term.name,))]
    if constraint.cpp_class in CLASSES:
        kind = module.ir(CLASSES[constraint.cpp_class])
        conditions.known.add(constraint.cpp_class)
    if constraint.fixed_type:
        only = type_expression(module, constraint.fixed_type)
        rest = [each for each in rest if each.kind != "spelled"]
    test = _lambda(conditions, rest, "t")
    value = call(
        module.use("define", "TypeConstraint"), quoted(summary), test, kind=kind, only=only
    )
    return module.constant(_name(constraint), value)


def enum_codec(module: Module, enum: Enum, is_parameter: bool = False) -> str:
    cases = [case for case in enum.cases if not enum.is_bit_enum or case.value.bit_count() == 1]
    numbers = ", ".join([f"{quoted(case.keyword)}: {case.value}" for case in cases])
    is_parameter = is_parameter or not all(case.keyword.isidentifier() for case in cases)
    name = enum.summary if is_parameter else f"::{enum.cpp_class}"
    arguments = [quoted(name), f"{{{numbers}}}"]
    options = {"is_parameter": "True" if is_parameter else ""}
    if enum.is_bit_enum:
        groups = [
            f"{quoted(group.keyword)}: "
            + quoted(" ".join([case.keyword for case in cases if case.value & group.value]))
            for group in reversed(enum.cases)
            if group.value.bit_count() > 1
        ]
        none = next((case.keyword for case in enum.cases if case.value == 0), "none")
        options["groups"] = f"{{{', '.join(groups)}}}" if groups else ""
        options["separator"] = quoted(enum.separator)
        options["none"] = "" if none == "none" else quoted(none)
    cls = module.use("define.enums", "Flags" if enum.is_bit_enum else "Enum")
    return module.constant(snake_case(enum.name), call(cls, *arguments, **options))


def enum_annotation(enum: Enum) -> str:
    return "frozenset[str]" if enum.is_bit_enum else "str"


def attribute_constraint(module: Module, constraint: Constraint, field: str) -> tuple[str, str]:
    """The constraint of the attribute `field`, and the Python type that the field shows."""
    summary = quoted(constraint.summary)
    rest = conjuncts(constraint.predicate)
    conditions = Conditions(module, "#")
    conditions.known.add(constraint.cpp_class)
    standard = _ATTRIBUTES.get(constraint.name) if constraint.is_standard else None
    if standard and constraint.name != "SymbolNameAttr":
        rest = rest[2:]  # the class, and the type of the number or of each element
    standard = standard or _BY_STORAGE.get(constraint.cpp_class)
    if standard:
        base, shown = f"{module.use('define', 'attrs')}.{standard[0]}", standard[1]
        test = _lambda(conditions, rest, "a")
        if constraint.name in _NUMBER_ARRAYS and constraint.is_standard:
            element, shown = _number(module, *_NUMBER_ARRAYS[constraint.name], '"number"')
            base = call(f"{module.use('define', 'attrs')}.array_of", element, summary)
            shown, test = f"Sequence[{shown}]", _lambda(conditions, rest[2:], "a")
        elif getattr(attrs, standard[0]).summary != constraint.summary:
            test = test or "None"
        elif not test:
            return base, shown
    else:
        base, shown, implied = _other_attribute(module, constraint, field)
        test = _lambda(conditions, rest[implied:], "a")
    if test:
        base = call(module.support("narrowed"), base, summary, test.removeprefix("None"))
    return module.constant(_name(constraint), base), shown


def _other_attribute(module: Module, constraint: Constraint, field: str) -> tuple[str, str, int]:
    """Also returns how many of the predicate's first conditions the constraint implies."""
    summary, storage = quoted(constraint.summary), constraint.cpp_class
    if constraint.definition:
        cls = term_class(module, f"#{constraint.definition}")
        if constraint.enum:
            holder = call(module.support("enum_attribute"), cls, summary)
            return holder, enum_annotation(constraint.enum), 1
        return call(f"{cls}.constraint", summary), cls, 1
    if constraint.enum:
        type = type_expression(module, f"i{constraint.enum.width}")
        codec = enum_codec(module, constraint.enum)
        holder = call(module.support("integer_enum"), codec, quoted(field), type, summary)
        return holder, enum_annotation(constraint.enum), 3
    if storage in ("IntegerAttr", "FloatAttr") and constraint.fixed_type:
        return *_number(module, storage, constraint.fixed_type, summary), 2
    if storage in DENSE_ARRAYS:
        element = type_expression(module, DENSE_ARRAYS[storage])
        if DENSE_ARRAYS[storage].startswith("f"):
            return call(module.support("float_array"), element), "Sequence[float]", 1
        return call(f"{module.use('define', 'attrs')}.dense_array", element), "Sequence[int]", 1
    kind = "DenseElementsAttr" if storage.endswith("ElementsAttr") else ""
    kind = CLASSES.get(storage, "" if storage == "DenseStringElementsAttr" else kind)
    base = call(module.use("define", "AttrConstraint"), summary, kind and module.ir(kind))
    if storage not in CLASSES:
        test = Conditions(module, "#").all_of(conjuncts(constraint.predicate), "a")
        base = base if test == "True" else f"{base[:-1]}, test=lambda a: {test})"
        return base, kind or "Attribute", len(conjuncts(constraint.predicate))
    return base, kind, 0


def _number(module: Module, storage: str, type: str, summary: str) -> tuple[str, str]:
    type = type_expression(module, type)
    if storage == "FloatAttr":
        return call(module.support("float_attribute"), type, summary), "float"
    return call(f"{module.use('define', 'attrs')}.integer", type, summary), "int"


def shown_type(constraint: Constraint) -> str:
    """The Python type of the attribute's value, if it is one that C++ has literals of."""
    if constraint.cpp_class in ("IntegerAttr", "FloatAttr") and constraint.fixed_type:
        return "int" if constraint.cpp_class == "IntegerAttr" else "float"
    standard = _ATTRIBUTES.get(constraint.name) or _BY_STORAGE.get(constraint.cpp_class)
    return standard[1] if standard else ""


def annotation(module: Module, shown: str) -> str:
    """Imports the names in a Python type such as "Sequence[Value]"."""
    outer, bracket, inner = shown.partition("[")
    if outer == "Sequence":
        return f"{module.use('hints', outer)}[{annotation(module, inner[:-1])}]"
    is_known = bracket or shown.islower() or shown in module.classes.values() or shown.isupper()
    return shown if is_known else module.ir(shown)
