"""The syntax of the func dialect that formats cannot say."""

from __future__ import annotations

from pyopt.dialects.func.ops import Func
from pyopt.hints import Sequence
from pyopt.interfaces.functions import ARGUMENT_ATTRS, RESULT_ATTRS
from pyopt.interfaces.signatures import Signature, print_signature
from pyopt.interfaces.symbols import VISIBILITIES
from pyopt.ir import FunctionType, Operation, Type, pure
from pyopt.syntax import Parser, Printer, parsers, printers

_IN_HEADER = ("sym_visibility", "sym_name", "function_type")


@parsers.on(Func)
def parse_func(p: Parser, cls: type[Func]) -> Operation:
    visibility = p.keyword() if p.word in VISIBILITIES else None
    name = p.symbol_name()
    signature = Signature(p)
    start = p.start
    attrs = p.optional_keyword_attribute_dict()
    for key in _IN_HEADER:
        if key in attrs:
            raise p.error(
                f"'{key}' is an inferred attribute and should not be specified in the explicit "
                "attribute dictionary",
                start,
            )
    start = p.start
    body = p.optional_region(signature.arguments)
    if body is not None and body.is_empty:
        raise p.error("expected non-empty function body", start)
    type = FunctionType(signature.argument_types, signature.result_types)
    function = cls(name, type, visibility, attrs=attrs | signature.attributes())
    if body is not None:
        function.body.take_blocks(body)
    return function


@printers.on(Func)
def print_func(p: Printer, op: Func) -> None:
    p.write(f" {op.sym_visibility} " if op.sym_visibility else " ")
    p.symbol_name(op.sym_name)
    arguments = list(zip(op.argument_types, op.argument_attrs()))
    print_signature(p, arguments, list(zip(op.result_types, op.result_attrs())), op.body)
    p.optional_attribute_dict(op, (*_IN_HEADER, ARGUMENT_ATTRS, RESULT_ATTRS), keyword=True)
    if not op.body.is_empty:
        p.write(" ")
        p.region(op.body, entry_arguments=False)


@pure
def parse_callee_type(p: Parser) -> tuple[Type, Sequence[Type], Sequence[Type]]:
    signature = p.type_of(FunctionType)
    return signature, signature.inputs, signature.results


@pure
def print_callee_type(p: Printer, signature: Type, *_implied: Sequence[Type]) -> None:
    p.type(signature)
