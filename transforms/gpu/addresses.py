"""Spelling out the addresses in a launch, so that it needs only plain pointers."""

from __future__ import annotations

from pyopt.dialects import affine, gpu, memref
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed
from pyopt.interfaces.slices import without_dims
from pyopt.ir import DYNAMIC, MemRefType, Operation, StridedLayoutAttr, Value
from pyopt.ir.affine import AffineExpr, AffineSymbol
from pyopt.ir.types import layout_of
from pyopt.rewrite import PatternSet, Replacement, Rewriter

flat_accesses = PatternSet()


def _is_flattened(op: Operation, buffer: Value) -> bool:
    type = buffer.memref_type
    is_strided = type.has_identity_layout or isinstance(type.layout, StridedLayoutAttr)
    return type.rank > 0 and is_strided and op.enclosing(gpu.Launch) is not None


def _address(
    rw: Rewriter, buffer: Value, indices: Sequence[Mixed], steps: Sequence[Mixed] = ()
) -> tuple[Value, Mixed, list[Mixed]]:
    """The base of `buffer`, the offset of an element, and the strides that `steps` come to."""
    with rw.after_value(buffer):
        parts = rw.insert(memref.ExtractStridedMetadata(buffer))
    layout = layout_of(buffer.memref_type)
    pairs = zip([layout[1], *layout[0]], [parts.offset, *parts.strides])
    start, *strides = [value if known == DYNAMIC else known for known, value in pairs]
    product = AffineSymbol(0) * AffineSymbol(1)
    scaled = [affine.folded_apply(rw, product, pair) for pair in zip(steps, strides)]
    offset: AffineExpr = AffineSymbol(0)
    operands: list[Mixed] = [start]
    for pair in zip(indices, strides):
        offset += AffineSymbol(len(operands)) * AffineSymbol(len(operands) + 1)
        operands += pair
    return parts.results[0], affine.folded_apply(rw, offset, operands), scaled


@flat_accesses.on(memref.Load, memref.Store)
def flatten_access(op: memref.Load | memref.Store, rw: Rewriter) -> Replacement:
    if not _is_flattened(op, op.memref):
        return None
    base, offset, _ = _address(rw, op.memref, op.indices)
    layout = StridedLayoutAttr((), offset if isinstance(offset, int) else DYNAMIC)
    type = MemRefType((), base.type.element_type, layout, base.memref_type.memory_space)
    cell = rw.emit(memref.reinterpret_cast(base, offset, [], [], type=type))
    return (
        memref.Load(cell, []) if isinstance(op, memref.Load) else memref.Store(op.value, cell, [])
    )


@flat_accesses.on(memref.SubView)
def flatten_subview(op: memref.SubView, rw: Rewriter) -> Replacement:
    if not _is_flattened(op, op.source):
        return None
    offsets, sizes, steps = op.mixed_lists
    base, offset, strides = _address(rw, op.source, offsets, steps)
    kept = [without_dims(items, op.dropped_dims) for items in (sizes, strides)]
    return memref.reinterpret_cast(base, offset, kept[0], kept[1], type=op.type)
