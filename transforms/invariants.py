"""Takes the ops that compute the same in each iteration out of a loop."""

from __future__ import annotations

from pyopt.analysis.speculation import is_always_reached, is_safe_before, may_trap
from pyopt.interfaces.loops import Loop
from pyopt.ir import TERMINATOR, Operation
from pyopt.ir.effects import is_pure


def hoist_invariants(loop: Loop) -> None:
    """Moves the pure ones among the ops directly in `loop` to before it."""
    for op in [op for region in loop.loop_regions for op in region.ops]:
        used = [*op.operands, *[value for body in op.regions for value in body.captured_values()]]
        is_movable = not op.has_trait(TERMINATOR) and is_pure(op) and may_leave(op, loop)
        if is_movable and all(map(loop.is_defined_outside, used)):
            op.move_before(loop)


def may_leave(op: Operation, loop: Loop) -> bool:
    return not may_trap(op) or is_safe_before(op, loop) or is_always_reached(op, loop)
