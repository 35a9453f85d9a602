"""Patterns for ops that change the dimensions of a memref."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.memref import Cast, CollapseShape, Dim, ExpandShape, Load, Reshape, layouts
from pyopt.dialects.memref.building import uncast
from pyopt.interfaces import reshapes
from pyopt.interfaces.slices import fold_constants, static_numbers
from pyopt.ir import INDEX
from pyopt.rewrite import Replacement, Rewriter, patterns

patterns.on(CollapseShape, ExpandShape)(reshapes.merge_reshapes)
patterns.add(ExpandShape, reshapes.merge_expansion_of_collapse)


@patterns.on(CollapseShape)
def merge_collapse_of_expansion(op: CollapseShape, rw: Rewriter) -> Replacement:
    return reshapes.merge_collapse_of_expansion(op, rw, Cast, arith.product)


@patterns.on(CollapseShape)
def collapse_of_cast(op: CollapseShape, rw: Rewriter) -> Replacement:
    """collapse(cast(x))  ->  cast(collapse(x))"""
    source = uncast(op.src)
    type = None if source is op.src else layouts.collapsed_type(source.memref_type, op.groups)
    if type is None or not layouts.can_cast(type, op.type):
        return None
    if type is op.type:
        op.src = source
        return op
    return Cast(rw.emit(CollapseShape(source, op.groups, type=type)), type=op.type)


@patterns.on(ExpandShape)
def expansion_of_cast(op: ExpandShape, rw: Rewriter) -> Replacement:
    """expand(cast(x))  ->  cast(expand(x)), if the same sizes stay dynamic"""
    source = uncast(op.src)
    if source is op.src:
        return None
    sizes = op.mixed_output_shape
    fold_constants(sizes, non_negative=True)
    shape = static_numbers(sizes)
    if reshapes.collapsed_shape(shape, op.groups) != list(source.type.shape):
        return None
    type = layouts.expanded_type(source.memref_type, shape, op.groups)
    if type is op.type:
        op.src = source
        return op
    return Cast(rw.emit(ExpandShape.of(source, op.groups, sizes, type)), type=op.type)


@patterns.on(Dim)
def dim_of_reshape(op: Dim, rw: Rewriter) -> Replacement:
    """dim(reshape(x, shape), i)  ->  shape[i], read before anything can change it"""
    reshape, dim = op.source.producer, op.dimension
    if not isinstance(reshape, Reshape):
        return None
    if dim.block is reshape.block:
        is_available = dim.producer is None or dim.producer.is_before(reshape)
    else:
        region = reshape.block.region
        is_outside = dim.region is not region and dim.region.encloses(region)
        is_available = is_outside or op.block is reshape.block
    if not is_available:
        return None
    rw.after(reshape)
    size = rw.emit(Load(reshape.shape, [dim]))
    return size if size.type is INDEX else arith.IndexCast(size, type=INDEX)
