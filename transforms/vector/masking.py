"""Moves the mask of a `vector.mask` into the op inside it."""

from __future__ import annotations

from pyopt.dialects import arith, vector
from pyopt.ir import DenseElementsAttr, Value
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter
from pyopt.transforms.building.vectors import zeros

mask_lowerings = PatternSet()


def _both(b: Builder, outer: Value, own: Value | None) -> Value:
    return outer if own is None else b.emit(arith.AndI(outer, own))


@mask_lowerings.on(vector.Mask)
def give_mask_to_op(masking: vector.Mask, rw: Rewriter) -> Replacement:
    op = masking.masked_op
    if isinstance(op, vector.TransferRead) and masking.passthru is None:
        mask, map = _both(rw, masking.mask, op.mask), op.permutation_map
        return vector.TransferRead.of(
            op.type, op.base, op.indices, op.padding, map, mask, op.in_bounds
        )
    if isinstance(op, vector.TransferWrite):
        mask, map = _both(rw, masking.mask, op.mask), op.permutation_map
        return vector.TransferWrite.of(
            op.value_to_store, op.base, op.indices, map, mask, op.in_bounds
        )
    if not isinstance(op, vector.Gather):
        return None
    if op.mask.constant is DenseElementsAttr.splat(op.mask.type, 1):
        mask, rest = masking.mask, zeros(rw, op.type)
    else:
        mask, rest = _both(rw, masking.mask, op.mask), op.pass_thru
    return vector.Gather(op.base, op.offsets, op.indices, mask, rest, op.alignment)
