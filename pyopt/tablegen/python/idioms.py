"""Writes the pieces of C++ whose meaning is plain: constants, and rules that derive a type."""

from __future__ import annotations

from pyopt.tablegen.ods import cpp
from pyopt.tablegen.ods.description import Definition, Enum
from pyopt.tablegen.python.module import Module
from pyopt.tablegen.python.predicates import term_class, type_expression
from pyopt.tablegen.python.text import call, quoted, tuple_of

_BOOLEANS = {"true": "True", "false": "False", "1": "True", "0": "False"}
_CONTEXTS = ("$_ctxt", "$_self.getContext()")


def constant(code: str, shown: str, enum: Enum | None = None) -> str | None:
    """The value of the Python type `shown` that the C++ stands for."""
    code = code.strip()
    if enum:
        return _enum_case(code, enum)
    if shown.startswith("Sequence["):
        items = cpp.between(code[code.find("{") :], "{", "}") if not code.endswith("()") else ""
        if items is None:
            return None
        values = [constant(item, shown[9:-1]) for item in items.split(",") if item.strip()]
        return None if None in values else tuple_of(map(str, values))
    if shown == "str":
        text = cpp.between(code, '"', '"')
        return None if text is None or "\\" in text else quoted(text)
    if shown == "bool":
        return _BOOLEANS.get(code)
    try:
        if shown == "int":
            digits = code.rstrip("uUlL")
            return str(int(digits, 8 if digits[:1] == "0" and digits.isdecimal() else 0))
        if shown == "float" and code.lstrip("+-.")[:1].isdecimal():
            return repr(float(code.rstrip("fF"))).replace("inf", "1e999")
    except ValueError:
        pass
    return None


def _enum_case(code: str, enum: Enum) -> str | None:
    number = 0
    for part in code.split("|"):
        symbol = part.rpartition("::")[2].strip(' ()"')
        matches = [c for c in enum.cases if symbol in (c.symbol, c.keyword, str(c.value))]
        if not matches:
            return None
        number |= matches[0].value
    if not enum.is_bit_enum:
        return next((quoted(case.keyword) for case in enum.cases if case.value == number), None)
    flags = [quoted(c.keyword) for c in enum.cases if c.value.bit_count() == 1 and c.value & number]
    return call("frozenset", f"{{{', '.join(flags)}}}" if flags else "")


def derived_type(module: Module, code: str) -> str | None:
    """The transform of a `TypesMatchWith`, in terms of the type `t`."""
    code = cpp.normalize(code)
    if code == "$_self":
        return "t"
    if width := next(filter(None, [_width(code, context) for context in _CONTEXTS]), None):
        return type_expression(module, f"i{width}")
    function, _, argument = code.partition("(")
    argument, _, getter = (
        argument.rpartition(").get") if code.endswith("()") else (argument, "", "")
    )
    inner = derived_type(module, argument if getter else argument[:-1]) if argument else None
    if inner is None:
        return None
    if function == "getElementTypeOrSelf":
        return f"{inner}.element_type"
    if function.endswith("getI1SameShape"):
        return f"{inner}.with_element_type({module.ir('I1')})"
    if (name := cpp.between(function, "cast<", ">")) and getter:
        return _part(module, name, getter.removesuffix("()"), inner)
    term = _type_named(module, function.removesuffix("::get"))
    if term and not getter and [parameter.kind for parameter in term.parameters] == ["type"]:
        return call(term_class(module, term.spelling), inner)
    return None


def _width(code: str, context: str) -> str | None:
    width = cpp.between(code, f"IntegerType::get({context},", ")")
    return width if width and width.isdecimal() else None


def _type_named(module: Module, name: str) -> Definition | None:
    named = [t for t in module.terms.values() if f"::{t.cpp_class}".endswith(f"::{name}")]
    return next((t for t in named if t.is_type and t.spelling in module.classes), None)


def _part(module: Module, cpp_class: str, getter: str, subject: str) -> str | None:
    term = _type_named(module, cpp_class)
    if term is None:
        if getter != "ElementType" or "::" in cpp_class:
            return None
        return f"{subject}.{'part_type' if cpp_class == 'ComplexType' else 'element_type'}"
    from pyopt.tablegen.python.terms import is_unparsed, parameter_names

    for parameter in term.parameters if not is_unparsed(term) else ():
        if parameter.name.replace("_", "").lower() == getter.lower() and parameter.kind == "type":
            return f"{subject}.{parameter_names(term)[parameter.name]}"
    return None
