"""Reads the parts of quantized types."""

from __future__ import annotations

from pyopt.ir import F64, Float, FloatType, IntegerType, Type
from pyopt.ir.types import is_unsigned
from pyopt.syntax import AttributeParser

_MAX_WIDTH = 32


def limits(storage: Type, is_signed: bool) -> tuple[int, int]:
    half = 1 << storage.width - 1
    return (-half, half - 1) if is_signed else (0, 2 * half - 1)


def parse_storage(p: AttributeParser) -> tuple[Type, bool, int, int]:
    """`<i8` or `<u8<1:255>`: the type, whether it is signed, and its limits."""
    p.expect("<")
    start = p.start
    storage: Type
    if p.at_type():
        storage = p.type()
        is_signed = not is_unsigned(storage)
    else:
        word, is_signed = p.keyword(), False
        if not word.startswith("u"):
            raise p.error("illegal storage type prefix", start)
        if not word[1:].isdigit():
            raise p.error("expected storage type width", start)
        storage = IntegerType(min(int(word[1:12]), 1 << 23))
    if not isinstance(storage, IntegerType):
        raise p.error(f"expected an integer as the storage type, not '{storage}'", start)
    if not 0 < storage.width <= _MAX_WIDTH:
        raise p.error(f"illegal storage type size: {storage.width}", start)
    low, high = least, most = limits(storage, is_signed)
    if p.accept("<"):
        start, low = p.start, p.integer()
        if low < least:
            raise p.error(f"illegal storage type minimum: {low}", start)
        p.expect(":")
        start, high = p.start, p.integer()
        if high > most:
            raise p.error(f"illegal storage type maximum: {high}", start)
        p.expect(">")
    return storage, is_signed, low, high


def parse_expressed(p: AttributeParser) -> FloatType:
    p.expect(":")
    start, type = p.start, p.type()
    if not isinstance(type, FloatType):
        raise p.error("invalid kind of type specified", start)
    return type


def parse_block_size(p: AttributeParser) -> tuple[int, int]:
    dimension = p.integer(32)
    p.expect(":")
    return dimension, p.integer()


def parse_mapping(p: AttributeParser, expressed: FloatType) -> tuple[Float, int]:
    """`scale` or `scale:zero_point`."""
    scale = p.float_literal(F64.format)
    least, most = float(expressed.format.smallest()), float(expressed.format.largest())
    if not least <= float(scale) <= most:
        raise p.error(f"scale {float(scale):e} out of expressed type range [{least:e}, {most:e}]")
    return scale, p.integer() if p.accept(":") else 0


def parse_grid(
    p: AttributeParser, expressed: FloatType
) -> tuple[list[tuple[Float, int]], list[int]]:
    """Mappings in nested braces: all of them in order, and the shape."""
    p.enter()
    p.expect("{")
    pairs: list[tuple[Float, int]] = []
    shapes: list[list[int]] = []

    def row() -> None:
        inner, shape = (
            parse_grid(p, expressed) if p.at("{") else ([parse_mapping(p, expressed)], [])
        )
        if shapes and shape != shapes[0]:
            raise p.error("tensor literal is invalid; ranks are not consistent between elements")
        pairs.extend(inner)
        shapes.append(shape)

    p.list_of(row)
    p.expect("}")
    p.leave()
    return pairs, [len(shapes), *shapes[0]]
