"""Which buffers each block needs from before it, and which outlive their blocks unseen."""

from __future__ import annotations

import operator
from functools import cache

from pyopt.analysis.aliases import (
    ADDRESSED,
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
    targets_of,
)
from pyopt.analysis.liveness import live_in
from pyopt.interfaces.functions import Call
from pyopt.ir import TERMINATOR, WRITE, Operation, SymbolTables, Value
from pyopt.ir.dominance import Dominance
from pyopt.passes.bufferization.deallocation.addresses import AddressTrail


class Lifespans:
    """`live_in` has the buffers that each block needs, and `unowned` those that none may free."""

    def __init__(self, function: Operation, symbols: SymbolTables) -> None:
        flow, dominance = BufferFlow(function), Dominance()
        self.unowned = _stored_buffers(flow, symbols)
        late_users = {}
        for buffer in _addressed_buffers(flow, symbols):
            if (trail := AddressTrail(buffer, symbols, dominance)).is_lost:
                self.unowned.add(buffer)
            else:
                late_users[buffer] = trail.late_users
        self.live_in = live_in(function, _buffers_in_order(function), late_users)


def _buffers_in_order(function: Operation) -> list[Value]:
    """Arguments by position, then results."""
    ops = function.walk()
    blocks = [block for op in ops for region in op.regions for block in region.blocks]
    arguments = buffers_among(argument for block in blocks for argument in block.arguments)
    arguments.sort(key=lambda argument: argument.index)
    return arguments + buffers_among(value for op in ops for value in op.results)


def _addressed_buffers(flow: BufferFlow, symbols: SymbolTables) -> list[Value]:
    """The new buffers whose address is taken, here or in a callee."""

    def is_taken(buffer: Value) -> bool:
        return any(escape_through(use) == ADDRESSED for use in buffer.uses)

    @cache
    def is_taken_within(parameter: Value) -> bool:
        return any(map(is_taken, aliases_of(parameter, symbols)))

    def is_addressed(buffer: Value) -> bool:
        passed = [use for use in buffer.uses if isinstance(use.op, Call)]
        targets = [each for use in passed for each in targets_of(use, symbols) if each.owner]
        return is_taken(buffer) or any(map(is_taken_within, targets))

    flagged = flow.over_aliases(is_addressed, operator.or_)
    return [
        each
        for each, flag in flagged.items()
        if flag and (is_allocation(each) or isinstance(each.producer, Call))
    ]


def _stored_buffers(flow: BufferFlow, symbols: SymbolTables) -> set[Value]:
    """The buffers that may be loaded from memory after their block has ended, so none owns them."""

    def is_stored(buffer: Value) -> bool:
        return bool(lasting_escapes(buffer, symbols) & STORED)

    flagged = flow.over_aliases(is_stored, operator.or_)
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
