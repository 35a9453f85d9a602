"""--affine-loop-invariant-code-motion."""

from __future__ import annotations

from pyopt.dialects import affine
from pyopt.dialects.affine.analysis import Access, accesses_in, can_be_negative, conflicts
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, Operation
from pyopt.ir.effects import is_effect_free, is_speculatable
from pyopt.passes.affine.base import LoopPass
from pyopt.transforms.affine import nests
from pyopt.transforms.affine.legality import reordering
from pyopt.transforms.refusals import explain, remark

_REFUSAL = "not hoisted"
_CONTROL = (affine.For, affine.If, affine.Parallel)


class LoopInvariantCodeMotion(LoopPass, name="affine-loop-invariant-code-motion"):
    """Hoist invariant ops and accesses out of loops.

    Moves the ops, loads and stores included, that do the same in each iteration out of loops.
    """

    display_name = "AffineLoopInvariantCodeMotion"

    def transform(self, function: Operation) -> None:
        for loop in function.find(affine.For, post_order=True):
            self._hoist_from(loop)

    def _hoist_from(self, loop: affine.For) -> None:
        accesses = accesses_in(loop)
        for op in loop.body.ops_without_terminator:
            if not _is_invariant(op, loop) or self._meets_other_access(op, accesses):
                continue
            if _is_harmless(op, loop) or _always_runs(loop):
                op.move_before(loop)
            else:
                remark(op, f"{_REFUSAL}: the loop may not run at all")

    def _meets_other_access(self, op: Operation, accesses: Sequence[Access]) -> bool:
        for own, other in conflicts(accesses_in(op), accesses, self.aliases):
            if own.op is not other.op:
                explain(op, _REFUSAL, reordering(other, own))
                return True
        return False


def _is_invariant(op: Operation, loop: affine.For) -> bool:
    body = loop.body
    return all(
        all(use.value.block is not body for use in nested.uses)
        and (isinstance(nested, (affine.Access, *_CONTROL)) or is_effect_free(nested))
        for nested in op.walk()
    )


def _is_harmless(op: Operation, loop: affine.For) -> bool:
    """Whether `op` may run before `loop` although the loop would not have run it."""
    if not isinstance(op, affine.Load):
        return all(
            isinstance(nested, _CONTROL) or (is_effect_free(nested) and is_speculatable(nested))
            for nested in op.walk()
        )
    shape, map = op.memref.type.shape, op.map
    if DYNAMIC in shape:
        return False
    room = [size - 1 - index for size, index in zip(shape, map.results)]
    return not can_be_negative((map.with_results([*map.results, *room]), op.operands[1:]), loop)


def _always_runs(loop: affine.For) -> bool:
    lower, values = nests.lower_bound(loop)
    starts = [(lower.with_results([start + 1]), values) for start in lower.results]
    spans = [nests.difference(nests.upper_bound(loop), start) for start in starts]
    return not any(can_be_negative(span, loop) for span in spans)
