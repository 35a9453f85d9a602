"""Which buffers each block needs from before it, and which outlive their blocks unseen."""

from __future__ import annotations

import operator

from pyopt.analysis.aliases import (
    STORED,
    BufferFlow,
    aliases_of,
    buffers_among,
    effect_on,
    escape_through,
    is_allocation,
    is_stored_by_callee,
    lasting_escapes,
    origins_of,
)
from pyopt.analysis.liveness import live_in
from pyopt.ir import TERMINATOR, WRITE, Block, Operation, SymbolTables, Value


def live_in_buffers(function: Operation) -> dict[Block, list[Value]]:
    """The buffers that are live on entry to each block: arguments by position, then results."""
    ops = function.walk()
    blocks = [block for op in ops for region in op.regions for block in region.blocks]
    arguments = buffers_among(argument for block in blocks for argument in block.arguments)
    arguments.sort(key=lambda argument: argument.index)
    return live_in(function, arguments + buffers_among(value for op in ops for value in op.results))


def stored_buffers(function: Operation, symbols: SymbolTables) -> set[Value]:
    """The buffers that may be loaded from memory after their block has ended, so none owns them."""

    def is_stored(buffer: Value) -> bool:
        return bool(lasting_escapes(buffer, symbols) & STORED)

    flagged = BufferFlow(function).over_aliases(is_stored, operator.or_)
    return {each for each, flag in flagged.items() if flag and not _stays_in_block(each, symbols)}


def _stays_in_block(buffer: Value, symbols: SymbolTables) -> bool:
    """Whether `buffer` is only stored in buffers that end with it, as does all they give back."""
    block, holders = buffer.block, [buffer]
    for holder in holders:
        for alias in aliases_of(holder):
            stores = [use.op for use in alias.uses if escape_through(use) == STORED]
            if any(is_stored_by_callee(use, symbols) for use in alias.uses):
                return False
            ends = [user for user in alias.users if user.has_trait(TERMINATOR)]
            if any(end.block is block or end in stores for end in ends):
                return False
            written = [v for op in stores for v in op.operands if effect_on(op, WRITE, v)]
            for origin in (origin for each in written for origin in origins_of(each)):
                if not is_allocation(origin) or not block.ancestor_of(origin.block.terminator):
                    return False
                holders += [origin] * (origin not in holders)
    return True
