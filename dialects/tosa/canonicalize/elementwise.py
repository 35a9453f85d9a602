"""Simplifies clamps and selects."""

from __future__ import annotations

from pyopt.dialects import tosa
from pyopt.dialects.tosa.numbers import limits, order
from pyopt.ir import Float, IntegerType
from pyopt.rewrite import Replacement, Rewriter, patterns


@patterns.on(tosa.Select)
def swap_choices(op: tosa.Select, rw: Rewriter) -> Replacement:
    """select(not(c), a, b)  ->  select(c, b, a)"""
    inner = op.condition.producer
    if not isinstance(inner, tosa.LogicalNot):
        return None
    op.set_operands([inner.input, op.on_false, op.on_true])
    return op


@patterns.on(tosa.Clamp)
def drop_full_clamp(op: tosa.Clamp, rw: Rewriter) -> Replacement:
    """A clamp to the whole range does nothing, unless it replaces NaNs."""
    (low, high), element = (bound.value for bound in op.bounds), op.type.element_type
    if isinstance(low, Float) and isinstance(high, Float):
        is_full = (float(low), float(high)) == (float("-inf"), float("inf"))
        is_full = is_full and op.nan_mode == "PROPAGATE"
    else:
        is_full = isinstance(element, IntegerType) and (low, high) == limits(element)
    return op.input if is_full and op.input.type is op.type else None


@patterns.on(tosa.Clamp)
def merge_clamps(op: tosa.Clamp, rw: Rewriter) -> Replacement:
    """clamp(clamp(x))  ->  clamp(x), if the ranges overlap."""
    inner = op.input.producer
    if not isinstance(inner, tosa.Clamp) or (op.nan_mode, inner.nan_mode) == (
        "IGNORE",
        "PROPAGATE",
    ):
        return None
    (low, high), (inner_low, inner_high) = op.bounds, inner.bounds
    if order(low.value, inner_high.value) != -1 or order(inner_low.value, high.value) != -1:
        return None
    low = inner_low if order(low.value, inner_low.value) == -1 else low
    high = inner_high if order(inner_high.value, high.value) == -1 else high
    return tosa.Clamp(inner.input, low, high, nan_mode=inner.nan_mode, type=op.type)
