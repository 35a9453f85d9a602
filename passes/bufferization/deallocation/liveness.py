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
    escape_through,
    is_allocation,
    lasting_escapes,
    targets_of,
)
from pyopt.analysis.liveness import live_in
from pyopt.interfaces.functions import Call
from pyopt.ir import Operation, SymbolTables, Value
from pyopt.ir.dominance import Dominance
from pyopt.passes.bufferization.deallocation.trails import Trail, telling_uses


class Lifespans:
    """`live_in` has the buffers that each block needs, and `unowned` those that none may free."""

    def __init__(self, function: Operation, symbols: SymbolTables) -> None:
        dominance, escaping = Dominance(), _escaping_buffers(function, symbols)
        uses = cache(telling_uses)
        trails = {buffer: Trail(buffer, symbols, dominance, uses) for buffer in escaping}
        self.unowned = {buffer for buffer, trail in trails.items() if trail.is_lost}
        late_users = {each: trail.late_users for each, trail in trails.items() if not trail.is_lost}
        self.live_in = live_in(function, _buffers_in_order(function), late_users)


def _buffers_in_order(function: Operation) -> list[Value]:
    """Arguments by position, then results."""
    ops = function.walk()
    blocks = [block for op in ops for region in op.regions for block in region.blocks]
    arguments = buffers_among(argument for block in blocks for argument in block.arguments)
    arguments.sort(key=lambda argument: argument.index)
    return arguments + buffers_among(value for op in ops for value in op.results)


def _escaping_buffers(function: Operation, symbols: SymbolTables) -> list[Value]:
    """The new buffers that are stored or have their address taken, here or in a callee."""

    @cache
    def is_addressed(parameter: Value) -> bool:
        uses = [use for alias in aliases_of(parameter, symbols) for use in alias.uses]
        return ADDRESSED in map(escape_through, uses)

    def escapes(buffer: Value) -> bool:
        if lasting_escapes(buffer, symbols) & (STORED | ADDRESSED):
            return True
        passed = [use for use in buffer.uses if isinstance(use.op, Call)]
        return any(is_addressed(v) for use in passed for v in targets_of(use, symbols) if v.owner)

    flagged = BufferFlow(function).over_aliases(escapes, operator.or_)
    return [each for each, flag in flagged.items() if flag and _is_new(each)]


def _is_new(buffer: Value) -> bool:
    return is_allocation(buffer) or isinstance(buffer.producer, Call)
