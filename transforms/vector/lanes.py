"""Lowers the ops that make masks and lane numbers to constants and comparisons."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds
from pyopt.dialects import arith, vector
from pyopt.ir import I1, DenseElementsAttr, Operation, Type, Value, VectorType
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter
from pyopt.transforms.building.terms import Term
from pyopt.transforms.building.vectors import (
    broadcast,
    fill_rows,
    has_countable_rows,
    insert,
    row_type,
    zeros,
)
from pyopt.transforms.vector.limits import limit_pieces

step_lowerings = PatternSet()
mask_unrollings = PatternSet()
_selections = PatternSet()


def mask_comparisons(lane_type: Type) -> PatternSet:
    """The patterns for rows, which number the lanes of a mask with integers of `lane_type`."""
    comparisons = PatternSet()

    @comparisons.on(vector.CreateMask)
    def compare_lane_numbers(op: vector.CreateMask, rw: Rewriter) -> Replacement:
        if op.type.rank > 1 or op.result.vector_type.is_scalable:
            return None
        return lanes_below(rw, _lane_numbers(rw, op.type.with_element_type(lane_type)), op.sizes[0])

    return _selections | comparisons


def lanes_below(b: Builder, lanes: Value, count: Value) -> Operation:
    """The mask of the lanes whose numbers are below the index `count`, which they may not hold."""
    bound, element = Term(b, count), lanes.type.element_type
    if not _fits(count, element.width):
        bound = bound.apply(arith.MinSI, (1 << element.width - 1) - 1).apply(arith.MaxSI, 0)
    bound = bound.cast(arith.IndexCast, element)
    return arith.CmpI("slt", lanes, broadcast(b, bound.value, lanes.type))


def _fits(index: Value, width: int) -> bool:
    """Whether `index` is known to be a signed number of `width` bits."""
    cast, limit = index.producer, 1 << width - 1
    if width == 64 or (isinstance(cast, arith.IndexCast) and cast.input.type.width <= width):
        return True
    bounds = Bounds(most_quantities=12)  # a proof that fails takes cubic time in their number
    return bounds.proves(bounds[index] + limit, -bounds[index] + (limit - 1))


def _lane_numbers(b: Builder, type: Type) -> Value:
    limit_pieces(type.num_elements, b.location)
    return arith.constant(b, DenseElementsAttr.from_values(type, range(type.num_elements)))


@step_lowerings.on(vector.Step)
def lower_step(op: vector.Step, rw: Rewriter) -> Replacement:
    return None if op.result.vector_type.is_scalable else _lane_numbers(rw, op.type)


@mask_unrollings.on(vector.CreateMask)
def unroll_create_mask(op: vector.CreateMask, rw: Rewriter) -> Replacement:
    if op.type.rank <= 1 or not has_countable_rows(op.type):
        return None
    count, *sizes = op.sizes
    set_row = rw.emit(vector.CreateMask(sizes, type=row_type(op.type)))
    clear_row = zeros(rw, set_row.type)

    def row(i: int) -> Value:
        is_set = rw.emit(arith.CmpI("slt", arith.index(rw, i), count))
        return rw.emit(arith.Select(is_set, set_row, clear_row))

    return fill_rows(rw, zeros(rw, op.type), row)


@mask_unrollings.on(vector.ConstantMask)
def lower_constant_mask(op: vector.ConstantMask, rw: Rewriter) -> Replacement:
    count, *sizes = op.mask_dim_sizes
    if not sizes:
        bits = [int(lane < count) for lane in range(op.type.num_elements)]
        return arith.constant(rw, DenseElementsAttr.from_values(op.type, bits))
    if not has_countable_rows(op.type):
        return None
    row = rw.emit(vector.ConstantMask(sizes, type=row_type(op.type)))
    result = zeros(rw, op.type)
    for i in range(count):
        result = insert(rw, row, result, i)
    return result


@_selections.on(arith.Select)
def broadcast_selected_bit(op: arith.Select, rw: Rewriter) -> Replacement:
    """select(c, [true], [false])  ->  [c], as a row of one lane in an n-D mask comes to be."""
    condition, *choices = op.operands
    if op.type is not VectorType([1], I1) or condition.type is not I1:
        return None
    if [choice.constant for choice in choices] != [
        DenseElementsAttr.splat(op.type, bit) for bit in (1, 0)
    ]:
        return None
    return broadcast(rw, condition, op.type)
