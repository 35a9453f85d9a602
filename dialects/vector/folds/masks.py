"""Folds of masks that are all set or all clear."""

from __future__ import annotations

from pyopt.dialects.vector.matching import uniform_mask
from pyopt.dialects.vector.ops import ConstantMask, Mask
from pyopt.rewrite import Folded, folds


@folds.on(ConstantMask)
def fold_constant_mask(op: ConstantMask) -> Folded:
    return uniform_mask(op.result)


@folds.on(Mask)
def fold_mask(op: Mask) -> Folded:
    inner, yielded = op.masked_op, op.body.entry.terminator.operands
    if inner is None:
        return yielded if yielded and (op.passthru is None or uniform_mask(op.mask)) else None
    if not uniform_mask(op.mask):
        return None
    inner.move_before(op)
    return yielded or op
