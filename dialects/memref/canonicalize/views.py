"""Patterns for subviews, views and reinterpretations. They make types as static as can be."""

from __future__ import annotations

from pyopt.dialects.memref import (
    Cast,
    ExtractStridedMetadata,
    ReinterpretCast,
    SubView,
    View,
    layouts,
)
from pyopt.dialects.memref.building import reinterpret_cast, subview, uncast
from pyopt.interfaces.mixed import constant_int, merge_mixed, split_mixed
from pyopt.interfaces.slices import (
    SliceLists,
    bounds_problem,
    fold_constants,
    folded_lists,
    static_numbers,
)
from pyopt.ir import Type, Value
from pyopt.rewrite import Replacement, Rewriter, patterns


def _as_type(value: Value, type: Type) -> Replacement:
    return value if value.type is type else Cast(value, type=type)


def _rebuilt(op: SubView, rw: Rewriter, source: Value, lists: SliceLists) -> Replacement:
    """`op` on another source or with other lists, dropping the same dimensions."""
    numbers = [static_numbers(items) for items in lists]
    if bounds_problem(source.type.shape, *numbers):
        return None
    type = layouts.drop_dims(layouts.subview_type(source.memref_type, *numbers), op.dropped_dims)
    return Cast(rw.emit(subview(source, *lists, type=type)), type=op.type)


@patterns.on(SubView)
def subview_with_numbers(op: SubView, rw: Rewriter) -> Replacement:
    """subview x[%c1]  ->  cast(subview x[1])"""
    lists = folded_lists(op, op.source.type.shape)
    return None if lists is None else _rebuilt(op, rw, op.source, lists)


@patterns.on(SubView)
def subview_of_cast(op: SubView, rw: Rewriter) -> Replacement:
    """subview(cast(x))  ->  cast(subview(x))"""
    source = uncast(op.source)
    if source is op.source or any(value.const is not None for value in op.operands):
        return None
    return _rebuilt(op, rw, source, op.mixed_lists)


@patterns.on(SubView)
def subview_of_everything(op: SubView, rw: Rewriter) -> Replacement:
    shape = op.source.type.shape
    if op.type.rank != len(shape) or not (op.has_zero_offsets and op.has_unit_strides):
        return None
    is_whole = tuple(map(constant_int, op.mixed_sizes)) == shape
    return _as_type(op.source, op.type) if is_whole else None


@patterns.on(ReinterpretCast)
def reinterpret_own_metadata(op: ReinterpretCast, rw: Rewriter) -> Replacement:
    """reinterpret_cast(base_buffer(x))  ->  reinterpret_cast(x), or x if nothing changes"""
    parts = op.source.producer
    if not isinstance(parts, ExtractStridedMetadata):
        return None
    if parts.known_metadata() == op.known_metadata():
        return _as_type(parts.source, op.type)
    op.source = parts.source
    return op


@patterns.on(ReinterpretCast)
def reinterpret_with_numbers(op: ReinterpretCast, rw: Rewriter) -> Replacement:
    """reinterpret_cast x to [%c1]  ->  cast(reinterpret_cast x to [1])"""
    known, rank = op.known_metadata(), op.type.rank
    if sum(isinstance(item, Value) for item in known) == len(op.uses) - 1:
        return None
    if any(isinstance(item, int) and item < 0 for item in known[: 1 + rank]):
        return None
    static = reinterpret_cast(op.source, known[0], known[1 : 1 + rank], known[1 + rank :])
    return Cast(rw.emit(static), type=op.type)


@patterns.on(View)
def view_with_numbers(op: View, rw: Rewriter) -> Replacement:
    """view x[s][%c4] : memref<?xT>  ->  cast(view x[s][] : memref<4xT>)"""
    sizes = merge_mixed(op.type.shape, op.sizes)
    if not fold_constants(sizes, non_negative=True):
        return None
    shape, dynamic = split_mixed(sizes)
    static = View(op.source, op.byte_shift, dynamic, type=op.result.memref_type.with_shape(shape))
    return Cast(rw.emit(static), type=op.type)


@patterns.on(View)
def view_of_cast(op: View, rw: Rewriter) -> Replacement:
    """view(cast(x))  ->  view(x)"""
    cast = op.source.producer
    if not isinstance(cast, Cast) or not cast.source.type.has_rank:
        return None
    if not cast.source.memref_type.has_identity_layout:
        return None
    return View(cast.source, op.byte_shift, op.sizes, type=op.type)
