"""Makes allocations and accesses one-dimensional, with reinterpretations between."""

from __future__ import annotations

from pyopt.dialects import affine, arith, memref, vector
from pyopt.dialects.memref.layouts import strided_like
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import as_mixed
from pyopt.ir import (
    AffineExpr,
    AffineMap,
    MemRefType,
    Operation,
    StridedLayoutAttr,
    Value,
    VectorType,
)
from pyopt.ir.affine import AffineConstant, symbol_exprs
from pyopt.ir.types import layout_of
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter

flattenings = PatternSet()


def _can_flatten(buffer: Value) -> bool:
    if not isinstance(buffer.type, MemRefType) or buffer.type.rank < 2:
        return False
    type = buffer.memref_type
    return type.has_identity_layout or isinstance(type.layout, StridedLayoutAttr)


def _flat_place(b: Builder, buffer: Value, indices: Sequence[Value]) -> tuple[Value, list[Value]]:
    """A view of `buffer` as one row, and where `indices` lie in that."""
    offset, *extents = b.insert(memref.ExtractStridedMetadata(buffer)).known_metadata()
    sizes, strides = extents[: len(indices)], extents[len(indices) :]
    symbols = symbol_exprs(len(extents))
    products = [left * right for left, right in zip(symbols[::2], symbols[1::2])]
    total: AffineExpr = sum(products, start=AffineConstant(0))
    terms = [item for pair in zip(map(as_mixed, indices), strides) for item in pair]
    index = affine.folded_apply(b, total, terms)
    spans = [item for pair in zip(strides, sizes) for item in pair]
    size = affine.folded_max(b, AffineMap(0, len(symbols), products), spans)
    row = b.emit(memref.reinterpret_cast(buffer, offset, [size], [1]))
    return row, [arith.value_of(b, index)]


@flattenings.on(memref.Allocation)
def allocate_row(op: memref.Allocation, rw: Rewriter) -> Replacement:
    type = op.memref.memref_type
    if not _can_flatten(op.memref) or op.uses:
        return None
    strides, offset = layout_of(type)
    if offset or min(strides) < 0:
        return None
    pairs = list(zip(type.shape, strides))
    last = sum((size - 1) * stride for size, stride in pairs) if type.num_elements else -1
    length = max(last + 1, *[size * stride for size, stride in pairs])
    row = op.create((), [strided_like(type, [length], [1], 0)])
    row.alignment = op.alignment
    return memref.reinterpret_cast(rw.emit(row), 0, type.shape, strides, type=type)


@flattenings.on(memref.Load, memref.Store)
def access_element(op: memref.Load | memref.Store, rw: Rewriter) -> Replacement:
    if not _can_flatten(op.memref):
        return None
    op.memref, op.indices = _flat_place(rw, op.memref, op.indices)
    return op


def _lies_in_row(op: Operation, buffer: Value) -> bool:
    """Whether the vectors of `op` run along consecutive elements of `buffer`."""
    vectors = [type for type in op.operand_types + op.types if isinstance(type, VectorType)]
    if not _can_flatten(buffer) or any(type.rank > 1 for type in vectors):
        return False
    return layout_of(buffer.memref_type)[0][-1] == 1


@flattenings.on(vector.Load, vector.Store, vector.MaskedLoad, vector.MaskedStore)
def access_vector(op: vector.Load, rw: Rewriter) -> Replacement:
    if not _lies_in_row(op, op.base):
        return None
    op.base, op.indices = _flat_place(rw, op.base, op.indices)
    return op


@flattenings.on(vector.Transfer)
def transfer_vector(op: vector.Transfer, rw: Rewriter) -> Replacement:
    if not _lies_in_row(op, op.base) or op.may_overhang or not op.permutation_map.is_minor_identity:
        return None
    with rw.before(op.masking_op or op):
        row, index = _flat_place(rw, op.base, op.indices)
    if isinstance(op, vector.TransferRead):
        return op.of(op.type, row, index, op.padding, mask=op.mask)
    assert isinstance(op, vector.TransferWrite)
    return op.of(op.value_to_store, row, index, mask=op.mask)
