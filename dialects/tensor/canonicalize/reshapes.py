"""Patterns for expand_shape and collapse_shape."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.tensor.ops import (
    Cast,
    CollapseShape,
    ExpandShape,
    FromElements,
    Splat,
    uncast,
)
from pyopt.interfaces import reshapes
from pyopt.interfaces.mixed import constant_int
from pyopt.interfaces.reshapes import collapsed_shape
from pyopt.interfaces.slices import static_numbers
from pyopt.ir import DYNAMIC, TensorType
from pyopt.rewrite import Replacement, Rewriter, patterns

patterns.on(ExpandShape, CollapseShape)(reshapes.merge_reshapes)
patterns.add(ExpandShape, reshapes.merge_expansion_of_collapse)


@patterns.on(CollapseShape)
def merge_collapse_of_expansion(op: CollapseShape, rw: Rewriter) -> Replacement:
    return reshapes.merge_collapse_of_expansion(op, rw, Cast, arith.product)


@patterns.on(ExpandShape, CollapseShape)
def make_in_final_shape(op: ExpandShape | CollapseShape, rw: Rewriter) -> Replacement:
    """reshape(splat(x))  ->  splat(x), and the same for from_elements."""
    maker = op.src.producer
    if isinstance(maker, Splat | FromElements) and op.type.has_static_shape:
        return maker.create(maker.operands, [op.type]) if maker.type.has_static_shape else None
    return None


@patterns.on(CollapseShape)
def collapse_before_cast(op: CollapseShape, rw: Rewriter) -> Replacement:
    """collapse(cast(x))  ->  cast(collapse(x))"""
    source = uncast(op.src)
    if source is op.src:
        return None
    type = TensorType(collapsed_shape(source.type.shape, op.groups), op.type.element_type)
    if type is op.type:
        op.src = source
        return op
    return Cast(rw.emit(CollapseShape(source, op.groups, type=type)), type=op.type)


@patterns.on(ExpandShape)
def expand_before_cast(op: ExpandShape, rw: Rewriter) -> Replacement:
    """expand(cast(x))  ->  cast(expand(x)), where constant sizes split a size that x knows."""
    known = uncast(op.src).type.shape
    if uncast(op.src) is op.src:
        return None
    sizes = [
        given if size == DYNAMIC else size
        for size, given in zip(op.type.shape, op.mixed_output_shape)
    ]
    for total, group in zip(known, op.groups):
        for position in group if total != DYNAMIC else ():
            number = constant_int(sizes[position])
            if number is not None and number >= 0:
                sizes[position] = number
    shape = static_numbers(sizes)
    input_type = TensorType(collapsed_shape(shape, op.groups), op.type.element_type)
    if shape.count(DYNAMIC) == len(op.output_shape) or not Cast.can_cast(op.src.type, input_type):
        return None
    input = rw.emit(Cast(op.src, type=input_type))
    expanded = ExpandShape.of(input, op.groups, sizes, input_type.with_shape(shape))
    return Cast(rw.emit(expanded), type=op.type)
