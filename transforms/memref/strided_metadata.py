"""Spells out the offsets, sizes and strides of views."""

from __future__ import annotations

from math import prod

from pyopt.dialects import arith, memref
from pyopt.dialects.affine.compose import folded_apply, folded_product
from pyopt.dialects.memref.layouts import contiguous_like
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed, merge_mixed
from pyopt.interfaces.slices import without_dims
from pyopt.ir import DYNAMIC, AffineExpr, Operation, Value
from pyopt.ir.affine import AffineSymbol
from pyopt.ir.types import layout_of
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter

_S0, _S1 = AffineSymbol(0), AffineSymbol(1)

expansions = PatternSet()


class Metadata:
    """A strided memref taken apart."""

    def __init__(
        self, base: Value, offset: Mixed, sizes: Sequence[Mixed], strides: Sequence[Mixed]
    ) -> None:
        self.base = base
        self.offset = offset
        self.sizes = sizes
        self.strides = strides

    @classmethod
    def extract(cls, b: Builder, value: Value) -> Metadata:
        parts = b.insert(memref.ExtractStridedMetadata(value))
        offset, *extents = parts.known_metadata()
        rank = value.type.rank
        return cls(parts.base_buffer, offset, extents[:rank], extents[rank:])

    def values(self, b: Builder) -> list[Value]:
        """What `extract_strided_metadata` would give."""
        numbers = self.offset, *self.sizes, *self.strides
        return [self.base, *[arith.value_of(b, number) for number in numbers]]


def _of_subview(b: Builder, op: memref.SubView) -> Metadata:
    source = Metadata.extract(b, op.source)
    strides = [folded_apply(b, _S0 * _S1, pair) for pair in zip(op.mixed_strides, source.strides)]
    expr: AffineExpr = _S0
    terms = [source.offset]
    for pair in zip(op.mixed_offsets, source.strides):
        expr = expr + AffineSymbol(len(terms)) * AffineSymbol(len(terms) + 1)
        terms += pair
    dropped = op.dropped_dims
    kept = without_dims(op.mixed_sizes, dropped), without_dims(strides, dropped)
    return Metadata(source.base, folded_apply(b, expr, terms), *kept)


def _of_expansion(b: Builder, op: memref.ExpandShape) -> Metadata:
    source = Metadata.extract(b, op.src)
    if not op.groups:
        return Metadata(source.base, source.offset, op.type.shape, op.type.shape)
    given = op.mixed_output_shape
    sizes: list[Mixed] = []
    strides: list[Mixed] = []
    for group, size, stride in zip(op.groups, source.sizes, source.strides):
        shape = [op.type.shape[dim] for dim in group]
        if shape.count(DYNAMIC) > 1:
            parts = [given[dim] if n == DYNAMIC else n for dim, n in zip(group, shape)]
            sizes += parts
            strides += [folded_product(b, [stride, *parts[i + 1 :]]) for i in range(len(parts))]
            continue
        known = prod([n for n in shape if n != DYNAMIC])
        sizes += [folded_apply(b, _S0 // known, [size]) if n == DYNAMIC else n for n in shape]
        for position in range(len(shape)):
            inner = shape[position + 1 :]
            factor = prod([n for n in inner if n != DYNAMIC])
            if DYNAMIC in inner:
                strides.append(folded_apply(b, _S0 * factor // known * _S1, [size, stride]))
            else:
                strides.append(folded_apply(b, _S0 * factor, [stride]))
    return Metadata(source.base, source.offset, sizes, strides)


def _of_collapse(b: Builder, op: memref.CollapseShape) -> Metadata:
    source = Metadata.extract(b, op.src)
    sizes: list[Mixed] = []
    strides: list[Mixed] = []
    for group, size in zip(op.groups, op.type.shape):
        sizes.append(
            folded_product(b, [source.sizes[d] for d in group]) if size == DYNAMIC else size
        )
        innermost = max([dim for dim in group if source.sizes[dim] != 1], default=group[0])
        strides.append(source.strides[innermost])
    return Metadata(source.base, source.offset, sizes, strides)


def _of_view(b: Builder, op: Operation | None) -> Metadata | None:
    match op:
        case memref.SubView():
            return _of_subview(b, op)
        case memref.ExpandShape():
            return _of_expansion(b, op)
        case memref.CollapseShape():
            return _of_collapse(b, op)
    return None


def _of_new_buffer(b: Builder, buffer: Value, dynamic_sizes: Sequence[Value]) -> Metadata | None:
    type = buffer.memref_type
    if not type.has_identity_layout:
        return None
    sizes = merge_mixed(type.shape, dynamic_sizes)
    strides = [folded_product(b, sizes[dim + 1 :]) for dim in reversed(range(type.rank))]
    if type.rank:
        buffer = b.emit(memref.reinterpret_cast(buffer, 0, [], [], type=contiguous_like(type, ())))
    return Metadata(buffer, 0, sizes, strides[::-1])


def _of_producer(b: Builder, value: Value) -> Metadata | None:
    """The metadata of `value` in terms of what it was made from."""
    match op := value.producer:
        case memref.Allocation():
            return _of_new_buffer(b, value, op.dynamic_sizes)
        case memref.GetGlobal():
            return _of_new_buffer(b, value, ())
        case memref.ReinterpretCast() if _is_strided(op.source):
            base = Metadata.extract(b, op.source).base
            return Metadata(base, op.mixed_offsets[0], op.mixed_sizes, op.mixed_strides)
        case memref.ExtractStridedMetadata():
            return Metadata(value, 0, (), ())
    return _of_view(b, op)


def _is_strided(value: Value) -> bool:
    return value.type.has_rank and value.memref_type.strides_and_offset() is not None


@expansions.on(memref.SubView, memref.ExpandShape, memref.CollapseShape)
def expand_view(op: Operation, rw: Rewriter) -> Replacement:
    """A view becomes a `reinterpret_cast` of the base buffer."""
    parts = _of_view(rw, op)
    assert parts is not None
    strides, offset = layout_of(op.result.memref_type)
    # The type may know what the arithmetic does not, such as the stride of a unit dimension.
    given = [parts.offset, *parts.strides]
    known = [item if n == DYNAMIC else n for item, n in zip(given, (offset, *strides))]
    return memref.reinterpret_cast(parts.base, known[0], parts.sizes, known[1:], type=op.type)


@expansions.on(memref.ExtractStridedMetadata)
def resolve_metadata(op: memref.ExtractStridedMetadata, rw: Rewriter) -> Replacement:
    """Asks the source of a view, or the operands of an allocation, instead."""
    match producer := op.source.producer:
        case memref.AssumeAlignment():
            return memref.ExtractStridedMetadata(producer.memref)
        case memref.MemorySpaceCast():
            base, *rest = rw.insert(memref.ExtractStridedMetadata(producer.source)).results
            return [rw.emit(memref.MemorySpaceCast(base, type=op.base_buffer.type)), *rest]
    parts = _of_producer(rw, op.source)
    return None if parts is None else parts.values(rw)


@expansions.on(memref.ExtractAlignedPointerAsIndex)
def pointer_of_view(op: memref.ExtractAlignedPointerAsIndex, rw: Rewriter) -> Replacement:
    view = op.source.producer
    if not isinstance(view, memref.SubView | memref.ReinterpretCast):
        return None
    op.source = view.source
    return op
