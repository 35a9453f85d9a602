"""--loop-invariant-code-motion."""

from __future__ import annotations

from pyopt.analysis.speculation import may_trap
from pyopt.interfaces.loops import Loop
from pyopt.ir import TERMINATOR, Block, Operation
from pyopt.ir.effects import is_pure
from pyopt.pipeline import Pass
from pyopt.transforms.invariants import may_leave


class LoopInvariantCodeMotion(Pass, name="loop-invariant-code-motion"):
    """Hoist pure ops out of the loops they ignore."""

    def run(self, op: Operation) -> None:
        _Hoister().visit_regions(op, floor=1)


class _Hoister:
    """Moves each op once, straight to its place. The level of a block is how deep it is nested."""

    def __init__(self) -> None:
        self._levels: dict[Block, int] = {}
        self._around: list[Operation] = []  # at each level, the op that the visit is inside
        self._used: list[int] = []  # by the ops in each of those: a bit for each level of value

    def visit_regions(self, op: Operation, floor: int) -> int:
        """Returns the levels that `op` still uses inside. Only loops part it from level `floor`."""
        self._around.append(op)
        self._used.append(0)
        level = len(self._around)
        for region in op.regions:
            is_loop = isinstance(op, Loop) and region in op.loop_regions
            self._levels.update(dict.fromkeys(region.blocks, level))
            for nested in region.ops:
                self._visit(nested, level, floor if is_loop else level)
        self._around.pop()
        return self._used.pop() % (1 << level)

    def _visit(self, op: Operation, level: int, floor: int) -> None:
        used = self.visit_regions(op, floor) if op.regions else 0
        for use in op.uses:
            used |= 1 << self._levels.get(use.value.block, 0)
        target = max(floor, used.bit_length() - 1)
        if target < level and not op.has_trait(TERMINATOR) and is_pure(op):
            level = self._hoist(op, level, target)
        self._used[level - 1] |= used

    def _hoist(self, op: Operation, level: int, target: int) -> int:
        """Returns the level that `op` reaches: one that may trap leaves a loop at a time."""
        if not may_trap(op):
            op.move_before(self._around[target])
            return target
        while level > target and isinstance(loop := self._around[level - 1], Loop):
            if not may_leave(op, loop):
                break
            op.move_before(loop)
            level -= 1
        return level
