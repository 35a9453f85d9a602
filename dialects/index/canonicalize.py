"""The canonicalization patterns of the index dialect."""

from __future__ import annotations

from pyopt.dialects import index
from pyopt.rewrite import Replacement, Rewriter, patterns


@patterns.on(index.Add, index.Mul, index.And, index.Or, index.XOr)
@patterns.on(index.MaxS, index.MaxU, index.MinS, index.MinU)
def merge_constants(op: index.Binary, rw: Rewriter) -> Replacement:
    """(x + a) + b  ->  x + (a + b)"""
    kind, inner = type(op), op.lhs.producer
    if op.rhs.constant is None or not isinstance(inner, kind) or inner.rhs.constant is None:
        return None
    if inner.lhs.constant is not None:  # constants that did not fold would only change places
        return None
    return kind(inner.lhs, rw.fold(kind(op.rhs, inner.rhs)))


@patterns.on(index.Cmp)
def compare_without_subtracting(op: index.Cmp, rw: Rewriter) -> Replacement:
    """x - y == 0  ->  x == y. An ordering would change where the difference wraps around."""
    if op.pred not in ("eq", "ne"):
        return None
    left, right = op.lhs.producer, op.rhs.producer
    if op.rhs.const == 0 and isinstance(left, index.Sub):
        return index.Cmp(op.pred, left.lhs, left.rhs)
    if op.lhs.const == 0 and isinstance(right, index.Sub):
        return index.Cmp(op.pred, right.rhs, right.lhs)
    return None
