"""--loop-invariant-code-motion."""

from __future__ import annotations

from pyopt.interfaces.loops import Loop
from pyopt.ir import TERMINATOR, Operation
from pyopt.ir.effects import is_pure
from pyopt.pipeline import Pass


class LoopInvariantCodeMotion(Pass, name="loop-invariant-code-motion"):
    """Hoist pure ops out of the loops they ignore."""

    def run(self, op: Operation) -> None:
        for loop in op.find(Loop, post_order=True):  # inner loops first, so that ops move on out
            hoist_invariants(loop)


def hoist_invariants(loop: Loop) -> None:
    for region in loop.loop_regions:
        for op in region.ops:
            if not op.has_trait(TERMINATOR) and _is_invariant(op, loop) and is_pure(op):
                op.move_before(loop)


def _is_invariant(op: Operation, loop: Loop) -> bool:
    return all(map(loop.is_defined_outside, op.operands)) and all(
        loop.is_defined_outside(value)
        for region in op.regions
        for value in region.captured_values()
    )
