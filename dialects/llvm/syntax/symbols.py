"""The syntax of functions, global variables and aliases."""

from __future__ import annotations

from pyopt.dialects.llvm import enums
from pyopt.dialects.llvm.attributes.functions import VScaleRangeAttr
from pyopt.dialects.llvm.ops.constants import string_type
from pyopt.dialects.llvm.ops.functions import Func
from pyopt.dialects.llvm.ops.globals import Alias, Global, thread_locality
from pyopt.dialects.llvm.syntax.calls import optional_case
from pyopt.dialects.llvm.syntax.instructions import add_attributes
from pyopt.dialects.llvm.type_syntax import signature_problem
from pyopt.dialects.llvm.types import VOID, FunctionType, is_compatible
from pyopt.ir import (
    I32,
    UNIT,
    Attribute,
    IntegerAttr,
    Operation,
    Region,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from pyopt.ir.functions import ARGUMENT_ATTRS, RESULT_ATTRS
from pyopt.syntax import Parser, Printer, parsers, printers
from pyopt.syntax.functions import Signature, attributed, print_signature

_IN_HEADER = ("sym_name", "linkage", "visibility_", "unnamed_addr", "comdat")
_THREAD_LOCAL = ("thread_local_", "tls_mode")


def parse_linkage(p: Parser) -> str:
    return optional_case(p, enums.LINKAGE, "external")


def print_linkage(p: Printer, linkage: str) -> None:
    p.write(linkage)


def _parse_linking(p: Parser, is_variable: bool = False) -> dict[str, Attribute]:
    """The keywords that say how the linker treats a symbol."""
    attrs = {"linkage": enums.linkage.to_attribute(parse_linkage(p))}
    attrs["visibility_"] = enums.visibility.to_attribute(optional_case(p, enums.VISIBILITY, ""))
    if is_variable and p.accept("thread_local"):
        attrs["thread_local_"] = UNIT
        if p.accept("("):
            attrs["tls_mode"] = enums.tls_mode.to_attribute(enums.TLS_MODE.parse(p))
            p.expect(")")
    unnamed = optional_case(p, enums.UNNAMED_ADDRESS, "")
    return attrs | {"unnamed_addr": enums.unnamed_address.to_attribute(unnamed)}


def _print_header(p: Printer, name: str, *keywords: str | None) -> None:
    p.write("".join([f" {keyword}" for keyword in keywords if keyword]) + " ")
    p.symbol_name(name)


def _parse_comdat(p: Parser, attrs: dict[str, Attribute]) -> None:
    if p.accept("comdat"):
        p.expect("(")
        start = p.start
        attrs["comdat"] = p.attribute()
        if not isinstance(attrs["comdat"], SymbolRefAttr):
            raise p.error("invalid kind of attribute specified", start)
        p.expect(")")


def _print_comdat(p: Printer, comdat: SymbolRefAttr | None) -> None:
    if comdat is not None:
        p.write(f" comdat({comdat})")


def _function_type(p: Parser, signature: Signature, start: int) -> FunctionType:
    failure = "failed to construct function type: expected"
    results = signature.result_types
    if len(results) > 1:
        raise p.error(f"{failure} zero or one function result", start)
    for role, types in (("arguments", signature.argument_types), ("results", results)):
        if not all(is_compatible(type) for type in types):
            detail = f"'{results[0]}'" if role == "results" else ""
            raise p.error(f"{failure} LLVM type for function {role}{detail}", start)
    type = FunctionType(
        results[0] if results else VOID, signature.argument_types, signature.is_variadic
    )
    problem = signature_problem(type)
    if problem:
        raise p.error(problem, start)
    return type


@parsers.on(Func)
def parse_func(p: Parser, cls: type[Func]) -> Operation:
    attrs = _parse_linking(p)
    cconv = optional_case(p, enums.CALLING_CONVENTION, "ccc")
    attrs["CConv"] = enums.calling_convention.to_attribute(cconv)
    start = p.start
    attrs["sym_name"] = StringAttr(p.symbol_name())
    signature = Signature(p, allow_variadic=True)
    attrs["function_type"] = TypeAttr(_function_type(p, signature, start))
    if p.accept("vscale_range"):
        p.expect("(")
        low = IntegerAttr(p.integer(), I32)
        p.expect(",")
        attrs["vscale_range"] = VScaleRangeAttr(low, IntegerAttr(p.integer(), I32))
        p.expect(")")
    _parse_comdat(p, attrs)
    add_attributes(p, cls, attrs, p.optional_keyword_attribute_dict())
    add_attributes(p, cls, attrs, signature.attributes())
    body = p.optional_region(signature.arguments)
    return cls.create(attrs=attrs, regions=[body or Region()])


@printers.on(Func)
def print_func(p: Printer, op: Func) -> None:
    linkage = "" if op.linkage == "external" else op.linkage
    cconv = "" if op.cconv == "ccc" else op.cconv
    _print_header(p, op.sym_name, linkage, op.link_visibility, op.unnamed_addr, cconv)
    arguments = attributed(op, ARGUMENT_ATTRS, op.argument_types)
    results = attributed(op, RESULT_ATTRS, op.result_types)
    print_signature(p, arguments, results, op.body, op.function_type.is_variadic)
    if op.vscale_range is not None:
        low, high = [part.scalar for part in op.vscale_range.parts() if isinstance(part, Attribute)]
        p.write(f" vscale_range({low}, {high})")
    _print_comdat(p, op.comdat)
    shown = (*_IN_HEADER, "function_type", "CConv", "vscale_range", ARGUMENT_ATTRS, RESULT_ATTRS)
    p.optional_attribute_dict(op, shown, keyword=True)
    if not op.body.is_empty:
        p.write(" ")
        p.region(op.body, entry_arguments=False)


@parsers.on("llvm.mlir.global")
def parse_global(p: Parser, cls: type[Global]) -> Operation:
    attrs = _parse_linking(p, is_variable=True)
    if p.accept("constant"):
        attrs["constant"] = UNIT
    attrs["sym_name"] = StringAttr(p.symbol_name())
    p.expect("(")
    value = None if p.at(")") else p.attribute()
    if value is not None:
        attrs["value"] = value
    p.expect(")")
    _parse_comdat(p, attrs)
    add_attributes(p, cls, attrs, p.optional_attribute_dict())
    types = p.optional_colon_types()
    if len(types) > 1:
        raise p.error("expected zero or one type", p.name_offset)
    if not types and not isinstance(value, StringAttr):
        raise p.error("type can only be omitted for string globals", p.name_offset)
    initializer = p.optional_region() if types else None
    if isinstance(value, StringAttr):
        types.append(string_type(value.value))
    attrs["global_type"] = TypeAttr(types[0])
    return cls.create(attrs=attrs, regions=[initializer or Region()])


@printers.on("llvm.mlir.global")
def print_global(p: Printer, op: Global) -> None:
    qualifiers = thread_locality(op), op.unnamed_addr, "constant" * op.constant
    _print_header(p, op.sym_name, op.linkage, op.link_visibility, *qualifiers)
    p.write("(")
    if op.value is not None:
        p.attribute(op.value)
    p.write(")")
    _print_comdat(p, op.comdat)
    p.optional_attribute_dict(op, (*_IN_HEADER, "global_type", "constant", "value", *_THREAD_LOCAL))
    if not isinstance(op.value, StringAttr):
        p.write(" : ")
        p.type(op.global_type)
        if not op.initializer.is_empty:
            p.write(" ")
            p.region(op.initializer, entry_arguments=False)


@parsers.on("llvm.mlir.alias")
def parse_alias(p: Parser, cls: type[Alias]) -> Operation:
    attrs = _parse_linking(p, is_variable=True)
    attrs["sym_name"] = StringAttr(p.symbol_name())
    add_attributes(p, cls, attrs, p.optional_attribute_dict())
    types = p.optional_colon_types()
    if len(types) != 1:
        raise p.error("expected zero or one type" if types else "expected a type", p.name_offset)
    attrs["alias_type"] = TypeAttr(types[0])
    return cls.create(attrs=attrs, regions=[p.region()])


@printers.on("llvm.mlir.alias")
def print_alias(p: Printer, op: Alias) -> None:
    _print_header(
        p, op.sym_name, op.linkage, op.link_visibility, thread_locality(op), op.unnamed_addr
    )
    p.optional_attribute_dict(op, (*_IN_HEADER, "alias_type", *_THREAD_LOCAL))
    p.write(" : ")
    p.type(op.alias_type)
    p.write(" ")
    p.region(op.initializer, entry_arguments=False)
