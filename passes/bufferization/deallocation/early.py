"""--optimize-allocation-liveness."""

from __future__ import annotations

from pyopt.analysis.aliases import (
    ADDRESSED,
    STORED,
    WRAPPED,
    BufferFlow,
    buffers_among,
    effect_on,
    is_allocation,
    lasting_escapes,
)
from pyopt.ir import FREE, TERMINATOR, Operation, SymbolTables, Value
from pyopt.passes.bufferization.tasks import launches_by_buffer
from pyopt.pipeline import Pass


class OptimizeAllocationLiveness(Pass, name="optimize-allocation-liveness"):
    """Free each buffer right after its last use."""

    anchor = "func.func"
    display_name = "OptimizeAllocationLivenessPass"

    def run(self, op: Operation) -> None:
        ops = op.walk()
        frees = {
            buffer: free
            for nested in ops
            for buffer in buffers_among(nested.results)
            if (free := _movable_deallocation(buffer)) is not None
        }
        positions = {nested: position for position, nested in enumerate(ops)}

        symbols, in_tasks = SymbolTables(), launches_by_buffer(op)

        def last_use(buffer: Value) -> int:
            if buffer in in_tasks or lasting_escapes(buffer, symbols) & (
                STORED | ADDRESSED | WRAPPED
            ):
                return len(ops)
            users = [user for user in buffer.users if user is not frees.get(buffer)]
            return max((positions[user] for user in users), default=0)

        last_uses = BufferFlow(op).over_aliases(last_use, max)
        for buffer, free in frees.items():
            position = last_uses[buffer]
            last = free.block.ancestor_of(ops[position]) if position < len(ops) else None
            if last is not None and not last.has_trait(TERMINATOR):
                free.move_after(last)


def _movable_deallocation(buffer: Value) -> Operation | None:
    """The one op that frees `buffer`, if it does only that, in the block that allocates it."""
    if not is_allocation(buffer):
        return None
    match [user for user in buffer.users if effect_on(user, FREE, buffer)]:
        case [free] if free.parent is buffer.block and len(free.uses) == 1 and not free.results:
            return free
    return None
