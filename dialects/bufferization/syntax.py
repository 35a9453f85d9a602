"""The syntax of the bufferization dialect that formats cannot say."""

from __future__ import annotations

from pyopt.dialects.bufferization.ops import AllocTensor
from pyopt.ir import INDEX, BaseTensorType, Operation
from pyopt.syntax import Parser, Printer, parsers, printers


@parsers.on(AllocTensor)
def parse_alloc_tensor(p: Parser, cls: type[AllocTensor]) -> Operation:
    p.expect("(")
    sizes = p.operands()
    p.expect(")")
    copy = size_hint = None
    if p.accept("copy"):
        p.expect("(")
        copy = p.operand()
        p.expect(")")
    if p.accept("size_hint"):
        p.expect("=")
        size_hint = p.operand()
    attrs = p.optional_attribute_dict()
    p.expect(":")
    type = p.type_of(BaseTensorType)
    return cls(
        p.resolve_all(sizes, INDEX),
        None if copy is None else p.resolve(copy, type),
        None if size_hint is None else p.resolve(size_hint, INDEX),
        type=type,
        attrs=attrs,
    )


@printers.on(AllocTensor)
def print_alloc_tensor(p: Printer, op: AllocTensor) -> None:
    p.write("(")
    p.operands(op.dynamic_sizes)
    p.write(")")
    if op.copy is not None:
        p.write(f" copy({p.name_of(op.copy)})")
    if op.size_hint is not None:
        p.write(f" size_hint={p.name_of(op.size_hint)}")
    p.optional_attribute_dict(op, ("operandSegmentSizes",))
    p.write(" : ")
    p.type(op.type)
