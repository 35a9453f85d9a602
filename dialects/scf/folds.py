"""The folds of the scf dialect."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.scf import If
from pyopt.ir import Value
from pyopt.rewrite import Folded, folds


def negated(condition: Value) -> Value | None:
    """`c`, if `condition` is `c ^ true`."""
    producer = condition.producer
    return producer.lhs if isinstance(producer, arith.XOrI) and producer.rhs.const else None


@folds.on(If)
def fold_if(op: If) -> Folded:
    """if !c then a else b  ->  if c then b else a"""
    condition = negated(op.condition)
    if condition is None or not op.has_else:
        return None
    op.condition = condition
    then, otherwise = op.then_region.blocks, op.else_region.blocks
    for region, blocks in (op.then_region, otherwise), (op.else_region, then):
        for block in blocks:
            region.insert(block, None)
    return op
