"""Merges a slice with the slice or the reshape beside it."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds
from pyopt.dialects import affine, tensor
from pyopt.dialects.tensor import ExtractSlice, InsertSlice, SliceInsertion
from pyopt.interfaces.slices import rank_reduction, without_dims
from pyopt.ir import DYNAMIC, Value
from pyopt.ir.affine import symbol_exprs
from pyopt.rewrite import PatternSet, Replacement, Rewriter

slice_merges = PatternSet()
rank_expansion_drops = PatternSet()
reshape_folds = PatternSet()


def _drops_only_ones(full: Value, reduced: Value) -> bool:
    return rank_reduction(full.type.shape, reduced.type.shape) is not None


@slice_merges.on(ExtractSlice)
def merge_extractions(op: ExtractSlice, rw: Rewriter) -> Replacement:
    """extract_slice(extract_slice(x))  ->  extract_slice(x)"""
    outer = op.source.producer
    if not isinstance(outer, ExtractSlice):
        return None
    offsets, sizes, strides = outer.mixed_lists
    s0, s1, s2 = symbol_exprs(3)
    kept = without_dims(range(len(offsets)), outer.dropped_dims)
    for dim, offset, size, stride in zip(kept, *op.mixed_lists):
        offsets[dim] = affine.folded_apply(rw, s0 * s1 + s2, [offset, strides[dim], offsets[dim]])
        sizes[dim] = size
        strides[dim] = affine.folded_apply(rw, s0 * s1, [stride, strides[dim]])
    return op.of(outer.source, offsets, sizes, strides, op.type)


@slice_merges.on(SliceInsertion)
def skip_covered_tensor(op: SliceInsertion, rw: Rewriter) -> Replacement:
    """insert_slice(insert_slice(x, y), z)  ->  insert_slice(x, z), if x is as large as y"""
    inner = op.source.producer
    if not isinstance(inner, InsertSlice) or not (op.has_unit_strides and inner.has_unit_strides):
        return None
    if DYNAMIC in inner.type.shape or not _drops_only_ones(inner.dest, inner.source):
        return None
    return op.of(inner.source, op.dest, *op.mixed_lists)


def _only_adds_ones(op: InsertSlice) -> bool:
    if any(op.type.shape[dim] != 1 for dim in op.dropped_dims):
        return False
    b, kept = Bounds(thorough=False), without_dims(range(op.type.rank), op.dropped_dims)
    gaps = [b.size(op.result, dim) - b.size(op.source, own) for own, dim in enumerate(kept)]
    return b.proves(*gaps, *(-gap for gap in gaps))


@rank_expansion_drops.on(ExtractSlice)
def extract_before_adding_ones(op: ExtractSlice, rw: Rewriter) -> Replacement:
    """extract_slice(insert_slice(x))  ->  extract_slice(x), which drops what the other adds"""
    inner, dropped = op.source.producer, op.dropped_dims
    if not dropped or not isinstance(inner, InsertSlice) or not op.source.has_one_use:
        return None
    if inner.dropped_dims != dropped or not _only_adds_ones(inner):
        return None
    offsets, sizes, strides = (without_dims(items, dropped) for items in op.mixed_lists)
    return op.of(inner.source, offsets, sizes, strides)


@rank_expansion_drops.on(InsertSlice)
def keep_ones_in_extraction(op: InsertSlice, rw: Rewriter) -> Replacement:
    """insert_slice(extract_slice(x))  ->  extract_slice(x), which keeps what the other adds"""
    inner = op.source.producer
    if not isinstance(inner, ExtractSlice) or not op.source.has_one_use or not _only_adds_ones(op):
        return None
    wanted = [dim in op.dropped_dims for dim in range(op.type.rank)]
    for dim in range(inner.source.type.rank):
        if wanted[:1] == [dim in inner.dropped_dims]:
            del wanted[0]
        elif dim not in inner.dropped_dims:
            return None
    if wanted or rank_reduction(inner.static_sizes, op.type.shape) is None:
        return None
    return inner.of(inner.source, *inner.mixed_lists, op.type)


@reshape_folds.on(tensor.ExpandShape)
def keep_extracted_ones(op: tensor.ExpandShape, rw: Rewriter) -> Replacement:
    """expand(extract_slice(x))  ->  extract_slice(x), if that restores the dropped dimensions"""
    slice = op.src.producer
    if not isinstance(slice, ExtractSlice) or tuple(slice.static_sizes) != op.type.shape:
        return None
    return slice.of(slice.source, *slice.mixed_lists)


@reshape_folds.on(tensor.CollapseShape)
def drop_extracted_ones(op: tensor.CollapseShape, rw: Rewriter) -> Replacement:
    """collapse(extract_slice(x))  ->  extract_slice(x), if only sizes of 1 go"""
    slice = op.src.producer
    if not isinstance(slice, ExtractSlice) or not op.src.has_one_use:
        return None
    if not _drops_only_ones(op.src, op.result):
        return None
    return slice.of(slice.source, *slice.mixed_lists, op.type)


@reshape_folds.on(SliceInsertion)
def insert_before_reshape(op: SliceInsertion, rw: Rewriter) -> Replacement:
    """insert_slice(reshape(x))  ->  insert_slice(x), if only sizes of 1 come or go"""
    match op.source.producer:
        case tensor.CollapseShape(src=source) if source.type.shape == tuple(op.static_sizes):
            return op.of(source, op.dest, *op.mixed_lists)
        case tensor.ExpandShape(src=source) if _drops_only_ones(op.source, source):
            op.source = source
            return op
    return None
