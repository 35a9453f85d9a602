"""Older forms of bufferization ops."""

from __future__ import annotations

from pyopt.compat.upgrades import create, op_parsers, rename
from pyopt.ir import (
    UNIT,
    Attribute,
    MemRefType,
    Operation,
    TensorType,
    Type,
    UnrankedMemRefType,
    UnrankedTensorType,
)
from pyopt.syntax import Parser

rename("bufferization.to_memref", "bufferization.to_buffer", same_syntax=False)


def tensor_like(p: Parser, buffer: Type) -> Type:
    """The tensor type that older syntax left to be inferred from the type of a buffer."""
    if isinstance(buffer, MemRefType):
        return TensorType(buffer.shape, buffer.element_type)
    if isinstance(buffer, UnrankedMemRefType):
        return UnrankedTensorType(buffer.element_type)
    raise p.error(f"expected a memref type, but found '{buffer}'", p.name_offset)


def _attributes(p: Parser, *keywords: str) -> dict[str, Attribute]:
    flags: dict[str, Attribute] = {keyword: UNIT for keyword in keywords if p.accept(keyword)}
    return flags | p.optional_attribute_dict()


@op_parsers.on("bufferization.to_memref")
def parse_to_memref(p: Parser, name: str) -> Operation:
    """`%t : memref<4xf32>`, and later `%t : tensor<4xf32> to memref<4xf32>`."""
    ref, attrs, first = p.operand(), _attributes(p, "read_only"), p.colon_type()
    tensor, buffer = (first, p.type()) if p.accept("to") else (tensor_like(p, first), first)
    return create("bufferization.to_buffer", [p.resolve(ref, tensor)], [buffer], attrs)


@op_parsers.on("bufferization.to_tensor")
def parse_to_tensor(p: Parser, name: str) -> Operation:
    """`%m : memref<4xf32>`"""
    ref, attrs, buffer = p.operand(), _attributes(p, "restrict", "writable"), p.colon_type()
    if p.at("to"):
        raise p.error("unexpected 'to'")
    return create(name, [p.resolve(ref, buffer)], [tensor_like(p, buffer)], attrs)
