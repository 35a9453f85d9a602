"""Which buffer values may stand for which, through views, selections and control flow."""

from __future__ import annotations

from pyopt.analysis.graphs import join_reachable
from pyopt.hints import Callable, Iterable, TypeVar
from pyopt.interfaces.branches import Branch
from pyopt.interfaces.regions import RegionBranch
from pyopt.interfaces.views import Selection, View
from pyopt.ir import ALLOCATE, FREE, BaseMemRefType, Effect, Operation, Value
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


class BufferFlow:
    """A graph of the buffers in `root`, with an edge wherever one may be handed on as another.

    The aliases of a buffer are those that it reaches, itself included. There can be quadratically
    many in all, so they are never listed: a query joins a fact over them, for all buffers at once.
    """

    def __init__(self, root: Operation) -> None:
        self._targets: dict[Value, list[Value]] = {}
        self._sources: dict[Value, list[Value]] = {}
        self._explained: set[Value] = set()
        for op in root.walk():
            self._add(op)

    def is_origin(self, buffer: Value) -> bool:
        """Whether `buffer` may be memory that no edge accounts for."""
        return buffer not in self._explained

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

    def _add(self, op: Operation) -> None:
        results = buffers_among(op.results)
        for result in results:
            self._declare(result)
        for region in op.regions:
            for block in region.blocks:
                for argument in buffers_among(block.arguments):
                    self._declare(argument)
        if op.successors and isinstance(op, Branch):
            for index, block in enumerate(op.successors):
                self._forward(op.successor_operands(index), block.arguments)
        elif op.regions and isinstance(op, RegionBranch):
            for _, uses, target in op.edges():
                self._forward([use.value for use in uses], op.target_inputs(target))
        else:
            for result in results:
                self._add_result(op, result)

    def _add_result(self, op: Operation, result: Value) -> None:
        if isinstance(op, View) and result.index == 0:
            self._forward([op.view_source], [result])
        elif isinstance(op, Selection):
            self._forward(op.choices, [result] * len(op.choices))
        else:
            # An unknown op may return any operand; an allocation only one that it takes over.
            is_new = is_allocation(result)
            for operand in buffers_among(op.operands):
                if not is_new or effect_on(op, FREE, operand):
                    self._connect(operand, result)

    def _forward(self, sources: Iterable[Value], targets: Iterable[Value]) -> None:
        for source, target in zip(sources, targets):
            if is_buffer(source) and is_buffer(target):
                self._connect(source, target)
                self._explained.add(target)

    def _connect(self, source: Value, target: Value) -> None:
        self._declare(source)
        self._declare(target)
        self._targets[source].append(target)
        self._sources[target].append(source)

    def _declare(self, buffer: Value) -> None:
        if buffer not in self._targets:
            self._targets[buffer] = []
            self._sources[buffer] = []
