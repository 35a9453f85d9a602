"""The syntax of invokes and landing pads."""

from __future__ import annotations

from pyopt.dialects.llvm import enums
from pyopt.dialects.llvm.syntax.calls import (
    CallSyntax,
    optional_case,
    print_call_ending,
    print_callee_and_arguments,
    print_variadic_type,
)
from pyopt.dialects.llvm.syntax.instructions import parse_target, print_target
from pyopt.dialects.llvm.types import ArrayType
from pyopt.hints import TYPE_CHECKING
from pyopt.ir import Block, Operation, Value
from pyopt.syntax import Parser, Printer, parsers, printers

if TYPE_CHECKING:
    from pyopt.dialects.llvm.ops.exceptions import Invoke, Landingpad


def _parse_destination(p: Parser, keyword: str) -> tuple[Block, list[Value]]:
    p.expect(keyword)
    block, refs, types = parse_target(p)
    return block, p.resolve_all(refs, types)


@parsers.on("llvm.invoke")
def parse_invoke(p: Parser, cls: type[Invoke]) -> Operation:
    cconv = optional_case(p, enums.CALLING_CONVENTION, "ccc")
    call = CallSyntax(p, cls)
    call.callee_and_arguments()
    normal, normal_operands = _parse_destination(p, "to")
    unwind, unwind_operands = _parse_destination(p, "unwind")
    call.variadic_type()
    call.ending()
    return cls(
        callee_operands=call.operands,
        cconv=cconv,
        normal_dest=normal,
        normal_dest_operands=normal_operands,
        unwind_dest=unwind,
        unwind_dest_operands=unwind_operands,
        op_bundle_operands=call.bundles,
        types=call.result_types,
        attrs=call.attrs,
    )


@printers.on("llvm.invoke")
def print_invoke(p: Printer, op: Invoke) -> None:
    print_callee_and_arguments(p, op)
    p.write(" to ")
    print_target(p, op.normal_dest, op.normal_dest_operands)
    p.write(" unwind ")
    print_target(p, op.unwind_dest, op.unwind_dest_operands)
    print_variadic_type(p, op.var_callee_type)
    print_call_ending(p, op, op.callee_operands, op.callee is None)


@parsers.on("llvm.landingpad")
def parse_landingpad(p: Parser, cls: type[Landingpad]) -> Operation:
    cleanup = p.accept("cleanup")
    clauses = []
    while p.accept("(") and (p.accept("filter") or p.accept("catch")):
        clause = p.operand()
        clauses.append(p.resolve(clause, p.colon_type()))
        p.expect(")")
    attrs = p.optional_attribute_dict()
    return cls(cleanup, clauses, type=p.colon_type(), attrs=attrs)


@printers.on("llvm.landingpad")
def print_landingpad(p: Printer, op: Landingpad) -> None:
    p.write(" cleanup" * op.cleanup)
    for clause in op.clauses:
        p.write(" (filter " if isinstance(clause.type, ArrayType) else " (catch ")
        p.typed_operands([clause])
        p.write(")")
    p.optional_attribute_dict(op, ("cleanup",))
    p.write(" : ")
    p.type(op.type)
