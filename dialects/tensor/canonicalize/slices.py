"""Patterns that make slices as static as their operands allow."""

from __future__ import annotations

from pyopt.dialects.tensor.ops import (
    ExtractSlice,
    ParallelInsertSlice,
    SliceInsertion,
    TensorSlice,
    cast_to,
    slice_type,
    uncast,
)
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed
from pyopt.interfaces.slices import (
    bounds_problem,
    folded_lists,
    rank_reduction,
    reduction_mismatch,
    static_numbers,
    without_dims,
)
from pyopt.ir import DYNAMIC, INDEX, TensorType
from pyopt.rewrite import Replacement, Rewriter, patterns


def _part_type(op: TensorSlice, sizes: Sequence[Mixed]) -> TensorType:
    """The type of the part of `op` once it has these sizes."""
    full, dropped = slice_type(op.whole, sizes), op.dropped_dims
    return TensorType(without_dims(full.shape, dropped), full.element_type) if dropped else full


def _has_constant_index(op: TensorSlice) -> bool:
    return any(value.type is INDEX and value.const is not None for value in op.operands)


@patterns.on(ExtractSlice)
def extract_with_static_lists(op: ExtractSlice, rw: Rewriter) -> Replacement:
    """Constant operands become numbers, and a cast restores the type."""
    lists = folded_lists(op, op.source.type.shape)
    if lists is None:
        return None
    part = rw.emit(ExtractSlice.of(op.source, *lists, _part_type(op, lists[1])))
    return cast_to(rw, part, op.type)


@patterns.on(ExtractSlice)
def extract_before_cast(op: ExtractSlice, rw: Rewriter) -> Replacement:
    """extract_slice(cast(x))  ->  extract_slice(x)"""
    source = uncast(op.source)
    if source is op.source or _has_constant_index(op):
        return None
    if bounds_problem(source.type.shape, op.static_offsets, op.static_sizes, op.static_strides):
        return None
    return ExtractSlice.of(source, *op.mixed_lists, op.type)


@patterns.on(SliceInsertion)
def insert_with_static_lists(op: SliceInsertion, rw: Rewriter) -> Replacement:
    """Constant operands become numbers, and a cast gives the source the type to match."""
    lists = folded_lists(op, op.dest.type.shape)
    if lists is None:
        return None
    strides = lists[2]
    strides[:] = [old if new == 0 else new for old, new in zip(op.mixed_strides, strides)]
    if lists == op.mixed_lists:  # a stride of 0 stays an operand
        return None
    # The terminator of a parallel loop holds nothing but insertions.
    with rw.before(op.block.region.op if isinstance(op, ParallelInsertSlice) else op):
        source = cast_to(rw, op.source, _part_type(op, lists[1]))
    return op.of(source, op.dest, *lists)


@patterns.on(SliceInsertion)
def insert_before_casts(op: SliceInsertion, rw: Rewriter) -> Replacement:
    """insert_slice(cast(x), cast(y))  ->  cast(insert_slice(x, y))"""
    source, dest = uncast(op.source), uncast(op.dest)
    if (source is op.source and dest is op.dest) or _has_constant_index(op):
        return None
    dropped = rank_reduction(op.static_sizes, source.type.shape, match_dynamic=True)
    if dropped is None:
        return None
    offsets, sizes, strides = op.mixed_lists
    for position, size in zip(without_dims(range(len(sizes)), dropped), source.type.shape):
        if size == DYNAMIC:
            break
        sizes[position] = size
    if reduction_mismatch(slice_type(dest, sizes), source.type) or bounds_problem(
        dest.type.shape, op.static_offsets, static_numbers(sizes), op.static_strides
    ):
        return None
    insertion = rw.insert(op.of(source, dest, offsets, sizes, strides))
    return [cast_to(rw, result, op.dest.type) for result in insertion.results]
