"""The syntax of the tensor dialect that formats cannot say."""

from __future__ import annotations

from pyopt.dialects.tensor.ops import FromElements
from pyopt.dialects.tensor.ops.elements import static_tensor
from pyopt.ir import Operation, TensorType
from pyopt.syntax import Parser, Printer, parsers, printers


@parsers.on(FromElements)
def parse_from_elements(p: Parser, cls: type[FromElements]) -> Operation:
    start = p.start
    refs = p.operands()
    attrs = p.optional_attribute_dict()
    p.expect(":")
    type = p.type_of(TensorType)
    if not static_tensor.accepts(type):
        raise p.error(f"'result' must be {static_tensor.summary}, but got '{type}'", p.name_offset)
    if len(refs) != type.num_elements:
        raise p.error(
            f"number of operands and types do not match: got {len(refs)} operands and "
            f"{type.num_elements} types",
            start,
        )
    return cls(p.resolve_all(refs, type.element_type), type=type, attrs=attrs)


@printers.on(FromElements)
def print_from_elements(p: Printer, op: FromElements) -> None:
    p.write(" ")
    p.operands(op.elements)
    p.optional_attribute_dict(op)
    p.write(" : ")
    p.type(op.type)
