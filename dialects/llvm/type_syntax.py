"""The syntax of the dialect's types. Inside one another they drop the prefix `!llvm.`."""

from __future__ import annotations

from pyopt.dialects.llvm.types import (
    PTR,
    ArrayType,
    FunctionType,
    LabelType,
    LLVMType,
    MetadataType,
    PointerType,
    StructType,
    TargetExtType,
    TokenType,
    VoidType,
    is_compatible,
)
from pyopt.hints import Sequence
from pyopt.ir import Type, current_context, declare_dialect
from pyopt.syntax import AttributeParser, AttributePrinter, versions

_NO_ELEMENTS = (VoidType, LabelType, MetadataType, FunctionType, TokenType)


def parse_body(p: AttributeParser, kind: type[LLVMType]) -> Type:
    """What follows the mnemonic of a type of this kind."""
    parse = _PARSERS.get(kind)
    return kind() if parse is None else parse(p)


def parse_inner(p: AttributeParser) -> Type:
    if p.at_type():
        return p.type()
    start = p.start
    mnemonic = p.keyword()
    parse = declare_dialect("llvm").find_term("!", mnemonic)
    if parse is None:
        error = p.error(f"unknown LLVM type: {mnemonic}", start)
        older = versions.parse_older_term(p, f"!llvm.{mnemonic}", start, error)
        assert isinstance(older, Type)
        return older
    p.enter()
    type: Type = parse(p)
    p.leave()
    return type


def _unsigned(p: AttributeParser, width: int) -> int:
    start = p.start
    number = p.integer(0)
    if number >> width:
        raise p.error("integer value too large", start)
    return number


def _parse_pointer(p: AttributeParser) -> Type:
    if not p.accept("<"):
        return PTR
    is_typed = p.at_type() or p.word in declare_dialect("llvm").types
    space = 0
    if is_typed and versions.accept_typed_pointer(p.location_at(p.start)):
        parse_inner(p)
        if p.accept(","):
            space = _unsigned(p, 32)
    else:
        space = _unsigned(p, 32)
    p.expect(">")
    return PointerType(space)


def _parse_array(p: AttributeParser) -> Type:
    start = p.start
    p.expect("<")
    size = _unsigned(p, 64)
    p.expect("x")
    element = parse_inner(p)
    p.expect(">")
    if isinstance(element, _NO_ELEMENTS):
        raise p.error(f"invalid array element type: '{element}'", start)
    return ArrayType(element, size)


def _parse_function(p: AttributeParser) -> Type:
    start = p.start
    p.expect("<")
    result = parse_inner(p)
    p.expect("(")
    inputs: list[Type] = []
    is_variadic = False
    has_more = not p.at(")")
    while has_more:
        is_variadic = p.accept("...")
        if not is_variadic:
            inputs.append(parse_inner(p))
        has_more = not is_variadic and p.accept(",")
    p.expect(")")
    p.expect(">")
    type = FunctionType(result, inputs, is_variadic)
    problem = signature_problem(type)
    if problem:
        raise p.error(problem, start)
    return type


def signature_problem(type: FunctionType) -> str | None:
    """Why no function can have this type, if none can."""
    if isinstance(type.result, FunctionType | MetadataType | LabelType):
        return f"invalid function result type: '{type.result}'"
    for input in type.inputs:
        if isinstance(input, (VoidType, FunctionType)):
            return f"invalid function argument type: '{input}'"
    return None


def _parse_struct(p: AttributeParser) -> Type:
    start = p.start
    p.expect("<")
    name = p.optional_string()
    if name is not None:
        return _parse_named_struct(p, name)
    if p.at("opaque"):
        raise p.error("only identified structs can be opaque")
    is_packed = p.accept("packed")
    return StructType(_parse_fields(p, start), is_packed)


def _parse_named_struct(p: AttributeParser, name: str) -> Type:
    unfinished = current_context().table("llvm structs being read")
    opaque = current_context().table("llvm structs declared opaque")
    struct = StructType.named(name)
    start = p.start
    if p.accept(">"):
        if name not in unfinished:
            raise p.error("struct without a body only allowed in a recursive struct", start)
        return struct
    p.expect(",")
    start = p.start
    if p.accept("opaque"):
        p.expect(">")
        if not struct.is_opaque:
            raise p.error("redeclaring defined struct as opaque", start)
        opaque[name] = struct
        return struct
    if name in unfinished:
        raise p.error("identifier already used for an enclosing struct", start)
    is_packed = p.accept("packed")
    start = p.start + 1  # inside the parenthesis
    unfinished[name] = struct
    try:
        fields = _parse_fields(p, start)
    finally:
        del unfinished[name]
    if name in opaque or not struct.set_body(fields, is_packed):
        raise p.error("identified type already used with a different body", start)
    return struct


def _parse_fields(p: AttributeParser, error_offset: int) -> list[Type]:
    fields = p.list_of(lambda: parse_inner(p), "()")
    p.expect(">")
    for field in fields:
        if isinstance(field, _NO_ELEMENTS):
            raise p.error(f"invalid LLVM structure element type: '{field}'", error_offset)
    return fields


def _parse_target(p: AttributeParser) -> Type:
    p.expect("<")
    name = p.string()
    types: list[Type] = []
    integers: list[int] = []
    while p.accept(","):
        if chr(p.byte_at(p.start)).isdigit():
            integers.append(_unsigned(p, 32))
        elif integers:
            raise p.error("failed to parse parameter list for target extension type")
        else:
            types.append(parse_inner(p))
    p.expect(">")
    return TargetExtType(name, types, integers)


_PARSERS = {
    PointerType: _parse_pointer,
    ArrayType: _parse_array,
    FunctionType: _parse_function,
    StructType: _parse_struct,
    TargetExtType: _parse_target,
}


def print_body(p: AttributePrinter, type: LLVMType) -> None:
    match type:
        case PointerType(space) if space:
            p.write(f"<{space}>")
        case ArrayType(element, size):
            p.write(f"<{size} x ")
            _print_inner(p, [element])
            p.write(">")
        case FunctionType(result, inputs, is_variadic):
            p.write("<")
            _print_inner(p, [result])
            p.write(" (")
            _print_inner(p, inputs)
            p.write((", ..." if inputs else "...") * is_variadic + ")>")
        case StructType():
            _print_struct(p, type)
        case TargetExtType(name, types, integers):
            p.write("<")
            p.string(name)
            p.write(", " if types else "")
            p.types(types)
            p.write("".join([f", {number}" for number in integers]) + ">")


def _print_struct(p: AttributePrinter, struct: StructType) -> None:
    p.write("<")
    if struct.name is not None:
        p.string(struct.name)
        if struct.is_opaque or p.is_inside_itself(struct):
            p.write(", opaque>" if struct.is_opaque else ">")
            return
        p.write(", ")
    p.write("packed (" if struct.is_packed else "(")
    _print_inner(p, struct.fields)
    p.write(")>")


def _print_inner(p: AttributePrinter, types: Sequence[Type]) -> None:
    for index, type in enumerate(types):
        p.write(", " if index else "")
        if isinstance(type, LLVMType) and is_compatible(type) and type.mnemonic != "ppc_fp128":
            p.write(type.mnemonic)
            if type.parameters and type is not PTR:
                p.stripped(type)
        else:
            p.type(type)
