"""Quantized types. A stored integer `q` stands for `(q - zero_point) * scale`."""

from __future__ import annotations

from pyopt.define.terms import (
    ATTRIBUTE,
    BOOLEAN,
    INTEGER,
    TYPE,
    Codec,
    DialectType,
    list_of,
    parameter,
)
from pyopt.dialects.quant import type_syntax
from pyopt.hints import Self, Sequence
from pyopt.ir import F64, DenseElementsAttr, Float, FloatType, TensorType, Type
from pyopt.syntax import AttributeParser, AttributePrinter

_DOUBLE = Codec(lambda p: p.float_literal(F64.format), lambda p, value: p.float_literal(value))


class QuantizedType(DialectType):
    """Any of the types below."""

    expressed: FloatType | None = parameter(TYPE)


class CalibratedType(QuantizedType, name="quant.calibrated"):
    """Floats that have been seen to lie in a range."""

    low: Float = parameter(_DOUBLE)
    high: Float = parameter(_DOUBLE)
    syntax = "`<` $expressed `<` $low `` `:` `` $high `>` `>`"

    def problem(self) -> str | None:
        if self.low.compare(self.high) != -1:
            return f"illegal min and max: ({float(self.low):e}:{float(self.high):e})"
        return None


class StoredType(QuantizedType):
    """A type that is kept in integers from `minimum` to `maximum`."""

    storage: Type = parameter(TYPE)
    is_signed: bool = parameter(BOOLEAN)
    minimum: int = parameter(INTEGER)
    maximum: int = parameter(INTEGER)

    @property
    def is_narrowed(self) -> bool:
        """Whether some values of the storage type are left out."""
        return (self.minimum, self.maximum) != type_syntax.limits(self.storage, self.is_signed)

    def problem(self) -> str | None:
        if self.minimum >= self.maximum:
            return f"illegal storage min and storage max: ({self.minimum}:{self.maximum})"
        return None

    def print_start(self, p: AttributePrinter) -> None:
        p.write(f"<{'i' if self.is_signed else 'u'}{self.storage.width}")
        p.write(f"<{self.minimum}:{self.maximum}>" if self.is_narrowed else "")
        p.write(f":{self.expressed}" if self.expressed else "")


class AnyType(StoredType, name="quant.any"):
    """Quantized in a way that is not yet decided."""

    @classmethod
    def parse_body(cls, p: AttributeParser) -> Self:
        storage = type_syntax.parse_storage(p)
        expressed = type_syntax.parse_expressed(p) if p.at(":") else None
        p.expect(">")
        return cls(expressed, *storage)

    def print_body(self, p: AttributePrinter) -> None:
        self.print_start(p)
        p.write(">")


class UniformType(StoredType, name="quant.uniform"):
    """Has one scale and zero point, or one for each index of an `axis`, or for each block.

    `blocks` has the block size of some dimensions, and `grid` how many blocks each dimension has.
    """

    scales: Sequence[Float] = parameter(list_of(_DOUBLE))
    zero_points: Sequence[int] = parameter(list_of(INTEGER))
    axis: int | None = parameter(INTEGER, default=None)
    blocks: Sequence[tuple[int, int]] = parameter(list_of(ATTRIBUTE), default=())
    grid: Sequence[int] | None = parameter(list_of(INTEGER), default=None)

    @property
    def is_per_layer(self) -> bool:
        return self.axis is None and self.grid is None

    def tables(self) -> tuple[DenseElementsAttr, DenseElementsAttr]:
        """The scales and the zero points, as tensors."""
        assert self.expressed is not None
        shape = [len(self.scales)] if self.grid is None else self.grid
        scales = [scale.convert(self.expressed.format)[0] for scale in self.scales]
        return (
            DenseElementsAttr.from_values(TensorType(shape, self.expressed), scales),
            DenseElementsAttr.from_values(TensorType(shape, self.storage), self.zero_points),
        )

    def problem(self) -> str | None:
        for dimension, size in [(self.axis or 0, 1), *self.blocks]:
            if dimension < 0:
                return f"illegal quantized dimension: {dimension}"
            if size <= 0:
                return f"illegal block size: {size}"
        return super().problem()

    @classmethod
    def parse_body(cls, p: AttributeParser) -> Self:
        storage, expressed = type_syntax.parse_storage(p), type_syntax.parse_expressed(p)
        axis, blocks = None, None
        if p.accept(":"):
            blocks = p.optional_list_of(lambda: type_syntax.parse_block_size(p), "{}")
            axis = p.integer(32) if blocks is None else None
        p.expect(",")
        grid = None
        if blocks is not None:
            pairs, grid = type_syntax.parse_grid(p, expressed)
            pairs = [(s.convert(expressed.format)[0].convert(F64.format)[0], z) for s, z in pairs]
        elif axis is not None:
            p.expect("{")
            pairs = p.list_of(lambda: type_syntax.parse_mapping(p, expressed))
            p.expect("}")
        else:
            pairs = [type_syntax.parse_mapping(p, expressed)]
        p.expect(">")
        scales, zero_points = zip(*pairs)
        return cls(expressed, *storage, scales, zero_points, axis, blocks or (), grid)

    def print_body(self, p: AttributePrinter) -> None:
        self.print_start(p)
        scales = self.scales if self.grid is None else self.tables()[0].values()
        texts = [
            f"{scale.text()}:{zero_point}" if zero_point else scale.text()
            for scale, zero_point in zip(scales, self.zero_points)
            if isinstance(scale, Float)
        ]
        if self.axis is not None:
            p.write(f":{self.axis}, {{{','.join(texts)}}}>")
            return
        if self.grid is not None:
            p.write(f":{{{', '.join([f'{dim}:{size}' for dim, size in self.blocks])}}}")
        for size in reversed(self.grid or ()):
            texts = [f"{{{', '.join(texts[i : i + size])}}}" for i in range(0, len(texts), size)]
        p.write(f", {texts[0]}>")


def storage_of(type: Type) -> Type:
    """`type` with integers in place of its quantized elements, if it has those."""
    element = type.element_type
    return type.with_element_type(element.storage) if isinstance(element, StoredType) else type
