"""Which values each block needs from before it."""

from __future__ import annotations

from pyopt.hints import Iterable, Mapping, Sequence
from pyopt.ir import Block, Operation, Value


def live_in(
    root: Operation,
    values: Iterable[Value],
    other_users: Mapping[Value, Sequence[Operation]] | None = None,
) -> dict[Block, list[Value]]:
    """For each block in `root`, those of `values` that are live on entry to it, in their order.

    `other_users` need a value without having it as an operand.
    """
    blocks = [block for op in root.walk() for region in op.regions for block in region.blocks]
    live: dict[Block, list[Value]] = {block: [] for block in blocks}
    for value in values:
        seen = {value.block}
        pending = [user.block for user in value.users]
        pending += [user.block for user in other_users.get(value, ())] if other_users else ()
        while pending:
            block = pending.pop()
            if block not in seen and block in live:
                seen.add(block)
                live[block].append(value)
                pending += [block.region.op.block] if block.is_entry else block.predecessors
    return live
