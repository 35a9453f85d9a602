"""--affine-loop-invariant-code-motion."""

from __future__ import annotations

from pyopt.analysis.speculation import is_always_reached, is_safe_before
from pyopt.dialects import affine
from pyopt.dialects.affine.analysis import Access, accesses_in, conflicts
from pyopt.hints import Sequence
from pyopt.ir import Block, Operation, Value
from pyopt.ir.effects import is_effect_free, is_speculatable
from pyopt.passes.affine.base import LoopPass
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
        body, accesses = loop.body, None
        varying = _users_in(body, body.arguments)
        for op in body.ops_without_terminator:
            if op not in varying and _has_known_effects(op):
                accesses = accesses_in(loop) if accesses is None else accesses
                if self._may_leave(op, loop, accesses):
                    op.move_before(loop)
                    continue
            varying |= _users_in(body, op.results)

    def _may_leave(self, op: Operation, loop: affine.For, accesses: Sequence[Access]) -> bool:
        for own, other in conflicts(accesses_in(op), accesses, self.aliases):
            if own.op is not other.op:
                explain(op, _REFUSAL, reordering(other, own))
                return False
        if _is_harmless(op, loop) or is_always_reached(op, loop):
            return True
        remark(op, f"{_REFUSAL}: the loop may not run at all")
        return False


def _users_in(body: Block, values: Sequence[Value]) -> set[Operation | None]:
    return {body.ancestor_of(user) for value in values for user in value.users}


def _has_known_effects(op: Operation) -> bool:
    kinds = affine.Access, *_CONTROL
    return all(isinstance(nested, kinds) or is_effect_free(nested) for nested in op.walk())


def _is_harmless(op: Operation, loop: affine.For) -> bool:
    """Whether `op` may run before `loop` although the loop would not have run it."""
    is_pure = isinstance(op, affine.Load) or all(
        isinstance(nested, _CONTROL) or (is_effect_free(nested) and is_speculatable(nested))
        for nested in op.walk()
    )
    return is_pure and is_safe_before(op, loop)
