"""The syntax of ops that make a tensor or vector of their operands: `%a, %b : type`."""

from __future__ import annotations

from pyopt.define import Op, TypeConstraint
from pyopt.ir import Operation
from pyopt.syntax import Parser, Printer


def parse_elements(p: Parser, cls: type[Op], role: str, allowed: TypeConstraint) -> Operation:
    """`role` names the result, whose type must be `allowed`."""
    start = p.start
    refs = p.operands()
    attrs = p.optional_attribute_dict()
    p.expect(":")
    type = p.type_of(allowed.kind)
    if not allowed.accepts(type):
        raise p.error(f"'{role}' must be {allowed.summary}, but got '{type}'", p.name_offset)
    if len(refs) != type.num_elements:
        raise p.error(
            f"number of operands and types do not match: got {len(refs)} operands and "
            f"{type.num_elements} types",
            start,
        )
    return cls.create(p.resolve_all(refs, type.element_type), [type], attrs)


def print_elements(p: Printer, op: Operation) -> None:
    p.write(" ")
    p.operands(op.operands)
    p.optional_attribute_dict(op)
    p.write(" : ")
    p.type(op.type)
