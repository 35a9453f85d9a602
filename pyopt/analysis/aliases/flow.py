"""Which buffer values may stand for which, through views, selections and control flow."""

from __future__ import annotations

from pyopt.analysis.graphs import join_reachable, reachable
from pyopt.hints import Callable, Iterable, TypeVar
from pyopt.interfaces.functions import Call, Function
from pyopt.interfaces.regions import RegionBranch, passed_values
from pyopt.interfaces.views import DistinctViews, Selection, View
from pyopt.ir import (
    ALLOCATE,
    FREE,
    TERMINATOR,
    BaseMemRefType,
    Effect,
    Operation,
    SymbolTables,
    Use,
    Value,
)
from pyopt.ir.effects import own_effects

Fact = TypeVar("Fact")


def is_buffer(value: Value) -> bool:
    return isinstance(value.type, BaseMemRefType)


def buffers_among(values: Iterable[Value]) -> list[Value]:
    return [value for value in values if isinstance(value.type, BaseMemRefType)]


def effect_on(op: Operation, kind: int, value: Value) -> Effect | None:
    """The effect of this kind that `op` is known to have on `value`."""
    for effect in own_effects(op) or ():
        if effect.kind == kind and effect.value is value:
            return effect
    return None


def is_allocation(value: Value) -> bool:
    """Whether `value` is new memory each time that its op runs."""
    return value.producer is not None and effect_on(value.producer, ALLOCATE, value) is not None


def function_of(value: Value) -> Function | None:
    """The function whose argument `value` is."""
    owner = value.owner.parent_op if value.owner is not None and value.owner.is_entry else None
    if not isinstance(owner, Function):
        return None
    return owner if value.index < len(owner.argument_types) else None  # a kernel has others


def handovers(op: Operation) -> list[tuple[Use, Value]]:
    """Each operand that `op` may hand on as another value, with that value."""
    if op.has_trait(TERMINATOR) or isinstance(op, RegionBranch):
        return passed_values(op)
    return [(use, result) for result in buffers_among(op.results) for use in _taken(op, result)]


def _taken(op: Operation, result: Value) -> list[Use]:
    if isinstance(op, View) and result.index == 0:
        return [use for use in op.uses if use.value is op.view_source]
    if isinstance(op, Selection):
        return [use for use in op.uses if use.value in op.choices]
    if isinstance(op, DistinctViews):
        return [op.uses[result.index]]
    # An unknown op may return any operand; an allocation only one that it takes over.
    uses = [use for use in op.uses if is_buffer(use.value)]
    return [use for use in uses if not is_allocation(result) or effect_on(op, FREE, use.value)]


def _is_origin(buffer: Value, sources: list[Value]) -> bool:
    """Whether `buffer` may be memory that its sources do not account for."""
    if not sources or buffer.producer is None:
        return not sources
    return not isinstance(buffer.producer, View | Selection | DistinctViews | RegionBranch)


def _sources(buffer: Value) -> list[Value]:
    op, block = buffer.producer, buffer.owner
    if block is not None and not block.is_entry:
        givers = list(block.branches)
    elif op := op or buffer.block.parent_op:
        regions = op.regions if isinstance(op, RegionBranch) else ()
        givers = [op, *(each.last for region in regions for each in region.blocks if each.last)]
    else:
        givers = []
    return [use.value for giver in givers for use, target in handovers(giver) if target is buffer]


def origins_of(buffer: Value) -> list[Value]:
    """The allocations, arguments and unexplained values whose memory `buffer` may be."""
    return [value for value in reachable([buffer], _sources) if _is_origin(value, _sources(value))]


def targets_of(use: Use, symbols: SymbolTables | None = None) -> list[Value]:
    """What an operand may be handed on as. With `symbols`, that includes a callee's argument."""
    op = use.op
    targets = [target for given, target in handovers(op) if given is use]
    callee = op.resolve(symbols) if symbols is not None and isinstance(op, Call) else None
    if callee is not None and not callee.is_declaration:
        targets += callee.function_body.arguments[use.index : use.index + 1]
    return targets


def aliases_of(buffer: Value, symbols: SymbolTables | None = None) -> list[Value]:
    """`buffer` and all that it may become: with `symbols`, in the functions that get it too."""
    return reachable(
        [buffer], lambda value: [each for use in value.uses for each in targets_of(use, symbols)]
    )


class BufferFlow:
    """The handovers of all buffers in `root`, for a pass that asks about each of them.

    There can be quadratically many aliases in all, so they are never listed: a query joins a fact
    over them, for all buffers at once.
    """

    def __init__(self, root: Operation) -> None:
        self._targets: dict[Value, list[Value]] = {}
        self._sources: dict[Value, list[Value]] = {}
        for op in root.walk():
            blocks = [block for region in op.regions for block in region.blocks]
            arguments = [argument for block in blocks for argument in block.arguments]
            for buffer in buffers_among([*op.results, *arguments]):
                self._declare(buffer)
            for use, target in handovers(op):
                if is_buffer(target):
                    self._declare(use.value)
                    self._declare(target)
                    self._targets[use.value].append(target)
                    self._sources[target].append(use.value)

    def is_origin(self, buffer: Value) -> bool:
        return _is_origin(buffer, self._sources[buffer])

    def origins(self) -> list[Value]:
        return list(filter(self.is_origin, self._sources))

    def relatives(self, buffer: Value) -> list[Value]:
        """All the buffers that handovers connect with `buffer`, in either direction."""
        return reachable([buffer], lambda each: self._targets[each] + self._sources[each])

    def over_aliases(
        self, describe: Callable[[Value], Fact], join: Callable[[Fact, Fact], Fact]
    ) -> dict[Value, Fact]:
        """For each buffer, the join of what `describe` says of those that it may become."""
        return join_reachable(self._targets, describe, join)

    def over_sources(
        self, describe: Callable[[Value], Fact], join: Callable[[Fact, Fact], Fact]
    ) -> dict[Value, Fact]:
        """For each buffer, the join of what `describe` says of those that it may come from."""
        return join_reachable(self._sources, describe, join)

    def _declare(self, buffer: Value) -> None:
        if buffer not in self._targets:
            self._targets[buffer] = []
            self._sources[buffer] = []
