"""The folds of the memref dialect."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.memref import (
    Allocation,
    AssumeAlignment,
    AtomicRMW,
    Cast,
    CollapseShape,
    Copy,
    Dealloc,
    Dim,
    DmaStart,
    DmaWait,
    ExpandShape,
    ExtractStridedMetadata,
    Load,
    MemorySpaceCast,
    Prefetch,
    Rank,
    ReinterpretCast,
    Store,
    SubView,
    Transpose,
    View,
)
from pyopt.dialects.memref.building import fold_casts, uncast
from pyopt.dialects.memref.layouts import can_cast
from pyopt.interfaces.mixed import constant_int
from pyopt.interfaces.reshapes import fold_reshape
from pyopt.interfaces.slices import without_dims
from pyopt.ir import DYNAMIC, StridedLayoutAttr, declare_dialect
from pyopt.rewrite import Builder, Folded, folds

declare_dialect("memref").constants_from = "arith"

folds.on(Dealloc, DmaStart, DmaWait, Load, Prefetch)(fold_casts)
folds.on(CollapseShape, ExpandShape)(fold_reshape)


@folds.on(AtomicRMW, Store)
def fold_write(op: AtomicRMW | Store) -> Folded:
    return fold_casts(op, keep=op.value)


@folds.on(Cast)
def fold_cast(op: Cast) -> Folded:
    """Two casts that contradict each other fail only if they are run, so they stay two."""
    earlier = op.source.producer
    is_consistent = isinstance(earlier, Cast) and can_cast(earlier.source.type, op.type)
    return fold_casts(op) if is_consistent else None


@folds.on(Copy)
def fold_copy(op: Copy) -> Folded:
    for use in op.uses:
        source = uncast(use.value)
        if source is not use.value:
            use.set(source)
            return op
    return None


@folds.on(AssumeAlignment)
def fold_assume_alignment(op: AssumeAlignment) -> Folded:
    earlier = op.memref.producer
    is_repeated = isinstance(earlier, AssumeAlignment) and earlier.alignment == op.alignment
    return op.memref if is_repeated else None


@folds.on(Dim)
def fold_dim(op: Dim) -> Folded:
    dim, shape = op.constant_index, op.source.type.shape
    if dim is None:
        return None
    if shape[dim] != DYNAMIC:
        return shape[dim]
    match op.source.producer:
        case Allocation(dynamic_sizes=sizes) | View(sizes=sizes):
            return sizes[shape[:dim].count(DYNAMIC)]
        case SubView() as subview:
            return without_dims(subview.mixed_sizes, subview.dropped_dims)[dim]
    return fold_casts(op)


@folds.on(Rank)
def fold_rank(op: Rank) -> Folded:
    return op.memref.type.rank if op.memref.type.has_rank else None


@folds.on(ExtractStridedMetadata)
def fold_extract_strided_metadata(op: ExtractStridedMetadata) -> Folded:
    """Only some results are constant, which a fold cannot return, so this one redirects uses."""
    changed = None
    for result, known in zip(op.results[1:], op.known_metadata()):
        if isinstance(known, int) and result.is_used:
            result.replace_uses(arith.index(Builder(op), known))
            changed = op
    return fold_casts(op) or changed


@folds.on(MemorySpaceCast)
def fold_memory_space_cast(op: MemorySpaceCast) -> Folded:
    earlier = op.source.producer
    if not isinstance(earlier, MemorySpaceCast):
        return None
    op.source = earlier.source
    return op


@folds.on(ReinterpretCast)
def fold_reinterpret_cast(op: ReinterpretCast) -> Folded:
    view = op.source.producer
    if isinstance(view, ReinterpretCast | Cast) or (
        isinstance(view, SubView) and view.has_zero_offsets
    ):
        op.source = view.source
        return op
    if op.source.type is op.type and op.type.has_static_shape and op.static_offsets[0] == 0:
        return op.source
    return None


@folds.on(SubView)
def fold_subview(op: SubView) -> Folded:
    type, inner = op.result.memref_type, op.source.producer
    if type is not op.source.type:
        return None
    layout = type.layout
    if type.has_static_shape and not (
        isinstance(layout, StridedLayoutAttr) and DYNAMIC in (*layout.strides, layout.offset)
    ):
        return op.source
    repeats_sizes = isinstance(inner, SubView) and inner.mixed_sizes == op.mixed_sizes
    return op.source if repeats_sizes and op.has_zero_offsets and op.has_unit_strides else None


@folds.on(Transpose)
def fold_transpose(op: Transpose) -> Folded:
    if op.permutation.is_identity and op.type is op.source.type:
        return op.source
    inner = op.source.producer
    if not isinstance(inner, Transpose):
        return None
    op.source, op.permutation = inner.source, op.permutation.compose(inner.permutation)
    return op


@folds.on(View)
def fold_view(op: View) -> Folded:
    is_whole = op.type is op.source.type and op.type.has_static_shape
    return op.source if is_whole and constant_int(op.byte_shift) == 0 else None
