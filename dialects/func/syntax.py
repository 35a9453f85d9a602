"""The syntax of the func dialect that formats cannot say."""

from __future__ import annotations

from pyopt.dialects.func.ops import Func
from pyopt.hints import Sequence
from pyopt.ir import FunctionType, Type, pure
from pyopt.syntax import Parser, Printer, parsers, printers
from pyopt.syntax.functions import parse_function, print_function

parsers.on(Func)(parse_function)
printers.on(Func)(print_function)


@pure
def parse_callee_type(p: Parser) -> tuple[Type, Sequence[Type], Sequence[Type]]:
    signature = p.type_of(FunctionType)
    return signature, signature.inputs, signature.results


@pure
def print_callee_type(p: Printer, signature: Type, *_implied: Sequence[Type]) -> None:
    p.type(signature)
