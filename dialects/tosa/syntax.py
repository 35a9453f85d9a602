"""The syntax of the tosa ops that have keywords among their attributes, or regions."""

from __future__ import annotations

from pyopt.dialects import tosa
from pyopt.ir import Attribute, Operation, Region, TensorType, Type
from pyopt.syntax import Parser, Printer, parsers, printers

_KEYWORDS = {
    "nan_mode": tosa.NAN_MODE,
    "mode": tosa.RESIZE_MODE,
    "rounding_mode": tosa.ROUNDING_MODE,
    "block_size": tosa.BLOCK_SIZE,
}


def _parse_entry(p: Parser, cls: type[tosa.WithKeywords]) -> tuple[str, Attribute]:
    name = p.keyword_or_string()
    p.expect("=")
    if name not in _KEYWORDS or name not in cls.op_definition.inherent_names or p.at_attribute():
        return name, p.attribute()
    keyword = p.keyword()
    try:
        return name, _KEYWORDS[name].to_attribute(keyword)
    except ValueError:
        what = "resize mode" if name == "mode" else name
        raise p.error(f"invalid {what} value: {keyword}") from None


@parsers.on(tosa.WithKeywords)
def parse_with_keywords(p: Parser, cls: type[tosa.WithKeywords]) -> Operation:
    operands = p.list_of(p.operand)
    start = p.start
    entries = dict(p.optional_list_of(lambda: _parse_entry(p, cls), "{}") or ())
    p.check_inherent(cls.op_definition, entries, f"'{cls.op_definition.name}' op ", start)
    if issubclass(cls, tosa.MeetsNaNs):
        entries.setdefault("nan_mode", tosa.NAN_MODE.to_attribute("PROPAGATE"))
    p.expect(":")
    type = p.function_type()
    return cls.create(p.resolve_all(operands, type.inputs), type.results, entries)


@printers.on(tosa.WithKeywords)
def print_with_keywords(p: Printer, op: tosa.WithKeywords) -> None:
    p.write(" ")
    p.operands(op.operands)
    entries = dict(op.attrs)
    if isinstance(op, tosa.MeetsNaNs) and op.nan_mode == "PROPAGATE":
        entries.pop("nan_mode", None)
    for index, name in enumerate(sorted(entries)):
        p.write(", " if index else " {")
        p.keyword_or_string(name)
        p.write(" = ")
        if name in _KEYWORDS and name in op.definition.inherent_names:
            p.write(str(_KEYWORDS[name].to_value(entries[name])))
        else:
            p.attribute(entries[name])
    p.write("} : " if entries else " : ")
    p.function_type(op.operand_types, op.types)


def _print_inputs(p: Printer, op: tosa.If | tosa.While) -> None:
    if op.inputs:
        p.write(" ")
        p.assignments(op.regions[0].arguments, op.inputs)
    p.write(" : ")


def _check_count(p: Parser, operands: int, types: int, offset: int) -> None:
    if operands != types:
        message = f"expected as many input types as operands (expected {operands} got {types})"
        raise p.error(message, offset)


@parsers.on(tosa.If)
def parse_if(p: Parser, cls: type[tosa.If]) -> Operation:
    condition = p.operand()
    has_inputs = p.at("(")
    inputs = p.assignments()[1] if has_inputs else []
    p.require(":", "expected type for condition operand")
    operands = [p.resolve(condition, p.type())]
    if has_inputs:
        start, signature = p.start, p.function_type()
        _check_count(p, len(inputs), len(signature.inputs), start)
        operands += p.resolve_all(inputs, signature.inputs)
        types: list[Type] = list(signature.results)
    else:
        types = p.optional_arrow_types()
    regions = [p.region(), p.region() if p.accept("else") else Region()]
    return cls.create(operands, types, p.optional_attribute_dict(), regions=regions)


@printers.on(tosa.If)
def print_if(p: Printer, op: tosa.If) -> None:
    p.write(" " + p.name_of(op.condition))
    _print_inputs(p, op)
    p.type(op.condition.type)
    if op.inputs:
        p.write(" (")
        p.types(op.operand_types[1:])
        p.write(")")
    p.write(" -> ")
    p.function_results(op.types)
    p.write(" ")
    p.region(op.then_graph)
    p.write(" else ")
    p.region(op.else_graph)
    p.optional_attribute_dict(op)


@parsers.on(tosa.While)
def parse_while(p: Parser, cls: type[tosa.While]) -> Operation:
    arguments, inputs = p.assignments() if p.at("(") else ([], [])
    p.expect(":")
    start, signature = p.start, p.function_type()
    _check_count(p, len(inputs), len(signature.inputs), start)
    operands = p.resolve_all(inputs, signature.inputs)
    for argument, type in zip(arguments, signature.inputs):
        argument.type = type
    condition = p.region(arguments)
    p.expect("do")
    regions = [condition, p.region()]
    entries = p.optional_keyword_attribute_dict()
    return cls.create(operands, signature.results, entries, regions=regions)


@printers.on(tosa.While)
def print_while(p: Printer, op: tosa.While) -> None:
    _print_inputs(p, op)
    p.function_type(op.operand_types, op.types)
    p.write(" ")
    p.region(op.cond_graph, entry_arguments=False)
    p.write(" do ")
    p.region(op.body_graph)
    p.optional_attribute_dict(op, keyword=True)


@parsers.on(tosa.Variable)
def parse_variable(p: Parser, cls: type[tosa.Variable]) -> Operation:
    name, entries = p.symbol_name(), p.optional_attribute_dict()
    value = p.attribute() if p.accept("=") else None
    type = p.colon_type() if value is None else value.type
    if not isinstance(type, TensorType):
        raise p.error("expected Typed attr" if type is None else "expected ranked type")
    return cls(name, tosa.sizes_attr(type.shape), type.element_type, value, attrs=entries)


@printers.on(tosa.Variable)
def print_variable(p: Printer, op: tosa.Variable) -> None:
    p.write(" ")
    p.symbol_name(op.sym_name)
    p.optional_attribute_dict(op, op.definition.inherent_names)
    if op.initial_value is None or op.initial_value.type is None:
        p.write(" : ")
        p.type(op.value_type)
    if op.initial_value is not None:
        p.write(" = ")
        p.attribute(op.initial_value)
