"""Patterns that move casts out of the way and answer questions about sizes."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.tensor.ops import (
    Bitcast,
    Cast,
    Dim,
    Empty,
    Extract,
    ExtractSlice,
    Generate,
    Reshape,
    cast_to,
    uncast,
    with_constant_sizes,
)
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.slices import bounds_problem, rank_reduction, static_numbers, without_dims
from pyopt.ir import DYNAMIC, INDEX, Type
from pyopt.rewrite import Replacement, Rewriter, patterns


@patterns.on(DestinationStyle, benefit=2, group="tensor")
def absorb_casts(op: DestinationStyle, rw: Rewriter) -> Replacement:
    """op(cast(x))  ->  cast(op(x)), where the cast only forgets sizes."""
    if not op.absorbs_casts or isinstance(op, Loop):
        return None
    operands = [uncast(use.value) for use in op.uses]
    if operands == op.operands:
        return None
    types = [operands[op.tied_init(result).index].type for result in op.results]
    refined = rw.insert_like(op, operands, types)
    return [cast_to(rw, new, old.type) for new, old in zip(refined.results, op.results)]


@patterns.on(Bitcast)
def merge_bitcasts(op: Bitcast, rw: Rewriter) -> Replacement:
    """bitcast(bitcast(x))  ->  bitcast(x)"""
    inner = op.source.producer
    if isinstance(inner, Bitcast) and Bitcast.can_cast(inner.source.type, op.type):
        return Bitcast(inner.source, type=op.type)
    return None


@patterns.on(Cast)
def merge_casts(op: Cast, rw: Rewriter) -> Replacement:
    """cast(cast(x))  ->  cast(x), unless the type between them asserts more than the other two."""
    inner = op.source.producer
    if not isinstance(inner, Cast) or not Cast.can_cast(inner.source.type, op.type):
        return None
    ends = inner.source.type, op.type
    if _known_sizes(*ends, inner.type) != _known_sizes(*ends):
        return None
    return Cast(inner.source, type=op.type)


def _known_sizes(*types: Type) -> list[int] | None:
    """All that compatible types say about their shape; None if all are unranked."""
    shapes = [type.shape for type in types if type.has_rank]
    return [max(sizes) for sizes in zip(*shapes)] if shapes else None


@patterns.on(Cast)
def refine_slice(op: Cast, rw: Rewriter) -> Replacement:
    """cast(extract_slice(x))  ->  extract_slice(x), with the sizes that the cast reveals."""
    slice = op.source.producer
    if not isinstance(slice, ExtractSlice) or not op.only_refines or op.type is slice.type:
        return None
    offsets, sizes, strides = slice.mixed_lists
    dropped = rank_reduction(slice.static_sizes, slice.type.shape) or set()
    for position, size in zip(without_dims(range(len(sizes)), dropped), op.type.shape):
        if size != DYNAMIC:
            sizes[position] = size
    if bounds_problem(slice.source.type.shape, *map(static_numbers, (offsets, sizes, strides))):
        return None
    return ExtractSlice.of(slice.source, offsets, sizes, strides, op.type)


@patterns.on(Cast)
def refine_empty(op: Cast, rw: Rewriter) -> Replacement:
    """cast(empty)  ->  empty, with the sizes that the cast reveals."""
    empty = op.source.producer
    if not isinstance(empty, Empty) or not op.only_refines:
        return None
    sizes = [old if new == DYNAMIC else new for new, old in zip(op.type.shape, empty.mixed_sizes)]
    return Empty.of(sizes, op.type.element_type, op.dest.tensor_type.encoding)


@patterns.on(Empty, Generate)
def make_sizes_static(op: Empty | Generate, rw: Rewriter) -> Replacement:
    """empty(constant)  ->  cast(empty())"""
    type, sizes = with_constant_sizes(op.result.tensor_type, op.operands)
    if type is op.type:
        return None
    refined = op.create(sizes, [type], regions=op.regions)
    return Cast(rw.emit(refined), type=op.type)


@patterns.on(Dim)
def measure_origin(op: Dim, rw: Rewriter) -> Replacement:
    """dim(op(x))  ->  dim(x), or the size that the op was given."""
    producer = op.source.producer
    match producer:
        case Cast(source) if source.type.rank or not source.type.has_rank:
            return Dim(source, op.dimension)
        case DestinationStyle():
            op.source = producer.tied_init(op.source).value
            return op
        case Reshape(_, shape):
            rw.after(op)
            size = rw.emit(Extract(shape, [op.dimension]))
            return size if size.type is INDEX else arith.IndexCast(size, type=INDEX)
        case Empty() if op.position is not None:
            given = producer.mixed_sizes[op.position]
            return None if isinstance(given, int) else given
    return None
