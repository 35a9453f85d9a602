"""Patterns for reductions, contractions and comparisons with `vector.step`."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.vector.attributes import can_combine
from pyopt.dialects.vector.building import combine
from pyopt.dialects.vector.ops import (
    Contraction,
    Extract,
    Maskable,
    MultiDimReduction,
    Reduction,
    ShapeCast,
    Step,
)
from pyopt.dialects.vector.shapes import UNIT_DIM, dims_of
from pyopt.ir import Type, Value, VectorType
from pyopt.rewrite import Replacement, Rewriter, patterns
from pyopt.rewrite.folding import constant_attr

# For a comparison of a step with a number: what every lane gives once the number exceeds the last
# lane by at least this margin.
_BEYOND_LAST_LANE = {
    "ult": (True, 1),
    "uge": (False, 1),
    "ule": (True, 0),
    "ugt": (False, 0),
    "eq": (False, 1),
    "ne": (True, 1),
}


def _squeezed(rw: Rewriter, vector: Value, like: Type) -> Value:
    """`vector` without the unit dimensions that `like`, a vector or scalar, lacks."""
    if isinstance(like, VectorType):
        return rw.emit(ShapeCast(vector, type=like.with_element_type(vector.type.element_type)))
    return rw.emit(Extract.at(vector, [0] * vector.type.rank))


def _squeezed_mask(rw: Rewriter, op: Maskable) -> Value | None:
    """The mask around `op`, if any, in the shape of the result. Moves `rw` out of its region."""
    masking = op.masking_op
    if masking is None:
        return None
    rw.before(masking)
    return _squeezed(rw, masking.mask, op.type)


@patterns.on(Reduction)
def reduce_one_element(op: Reduction, rw: Rewriter) -> Replacement:
    """reduction([x], acc)  ->  x + acc"""
    if dims_of(op.vector.type) not in ([], [UNIT_DIM]):
        return None
    if op.masking_op is not None and op.acc is None:
        return None  # a clear mask gives the neutral element, not x
    mask = _squeezed_mask(rw, op)
    value = _squeezed(rw, op.vector, op.type)
    if op.acc is not None:
        value = combine(rw, op.kind, value, op.acc, op.fastmath, mask)
    rw.replace(op.masking_op or op, value)
    return op


@patterns.on(MultiDimReduction)
def reduce_unit_dims(op: MultiDimReduction, rw: Rewriter) -> Replacement:
    """multi_reduction(x, acc)  ->  acc + x, if only unit dimensions are reduced."""
    reduced = [dim for dim, is_reduced in zip(dims_of(op.source.type), op.is_reduced) if is_reduced]
    if set(reduced) - {UNIT_DIM} or not can_combine(op.kind, op.type.element_type):
        return None
    mask = _squeezed_mask(rw, op)
    value = combine(rw, op.kind, op.acc, _squeezed(rw, op.source, op.type))
    if mask is not None:
        value = rw.emit(arith.Select(mask, value, op.acc))
    rw.replace(op.masking_op or op, value)
    return op


@patterns.on(arith.AddI, arith.AddF)
def accumulate_in_contraction(op: arith.AddI | arith.AddF, rw: Rewriter) -> Replacement:
    """contract(a, b, 0) + c  ->  contract(a, b, c)"""
    for term, addend in (op.lhs, op.rhs), (op.rhs, op.lhs):
        product = term.producer
        if (
            isinstance(product, Contraction)
            and product.kind == "add"
            and product.acc.constant is constant_attr(0, op.type)
            and not arith.other_rounding(op)
        ):
            return rw.insert_like(product, [product.lhs, product.rhs, addend])
    return None


@patterns.on(Step)
def decide_comparisons(op: Step, rw: Rewriter) -> Replacement:
    """step < n  ->  true, if n is beyond the last lane; and likewise for other predicates."""
    if op.result.vector_type.is_scalable:
        return None
    for user in op.users:
        if isinstance(user, arith.CmpI) and user.predicate in _BEYOND_LAST_LANE:
            outcome, margin = _BEYOND_LAST_LANE[user.predicate]
            bound = user.rhs.const
            if isinstance(bound, int) and bound >= op.type.num_elements - 1 + margin:
                rw.after(user)
                rw.replace(user, arith.constant(rw, outcome, user.type))
                return op
    return None
