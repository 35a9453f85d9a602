"""--lower-vector-mask."""

from __future__ import annotations

from pyopt.dialects import arith, vector
from pyopt.ir import DenseElementsAttr, Operation, Value
from pyopt.passes.vector.emit import zeros
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter, apply_greedily, patterns

_lowerings = PatternSet()


def _both(b: Builder, outer: Value, own: Value | None) -> Value:
    return outer if own is None else b.emit(arith.AndI(outer, own))


@_lowerings.on(vector.Mask)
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


class LowerVectorMask(Pass):
    """Turns the `vector.mask` around a transfer or gather into an operand of that op."""

    anchor = "func.func"
    display_name = "LowerVectorMaskPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, _lowerings | patterns.only(vector.Mask))
