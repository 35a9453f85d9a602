"""Which buffers each block needs from before it."""

from __future__ import annotations

from pyopt.analysis.aliases import buffers_among
from pyopt.ir import Block, Operation, Value


def live_in_buffers(function: Operation) -> dict[Block, list[Value]]:
    """The buffers that are live on entry to each block: arguments by position, then results."""
    ops = function.walk()[1:]
    blocks = [block for op in (function, *ops) for region in op.regions for block in region.blocks]
    arguments = buffers_among(argument for block in blocks for argument in block.arguments)
    arguments.sort(key=lambda argument: argument.index)
    live: dict[Block, list[Value]] = {block: [] for block in blocks}
    for buffer in arguments + buffers_among(result for op in ops for result in op.results):
        seen = {buffer.block}
        pending = [user.block for user in buffer.users]
        while pending:
            block = pending.pop()
            if block not in seen and block in live:
                seen.add(block)
                live[block].append(buffer)
                pending += [block.region.op.block] if block.is_entry else block.predecessors
    return live
