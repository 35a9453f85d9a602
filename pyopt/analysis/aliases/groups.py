"""Whether a buffer shares an allocation with any of a group, in one step for the whole group.

Arguments may overlap here, and a global counts as unknown, as in MLIR's deallocation passes.
"""

from __future__ import annotations

from pyopt.analysis.aliases.flow import BufferFlow, function_of, is_allocation
from pyopt.hints import Final, Iterable
from pyopt.interfaces.functions import Function
from pyopt.interfaces.views import View
from pyopt.ir import Block, Operation, Value

# How little is known of an origin. Two origins are apart if their doubts add up to at most 1.
_ALLOCATED: Final = 0
_ARGUMENT: Final = 1
_UNKNOWN: Final = 2


class Origins:
    """A set of origins, as bits. `only` is the member, if there is just one."""

    def __init__(self, bits: int = 0, doubt: int = _ALLOCATED, only: Value | None = None) -> None:
        self.bits = bits
        self.doubt = doubt
        self.only = only

    def union(self, other: Origins) -> Origins:
        if not self.bits or not other.bits or self is other:
            return self if self.bits else other
        only = self.only if self.only is other.only else None
        return Origins(self.bits | other.bits, max(self.doubt, other.doubt), only)


class BufferOrigins:
    """Traces the buffers in `root` back to where their memory may come from."""

    def __init__(self, root: Operation) -> None:
        self._flow = BufferFlow(root)
        self._counts: dict[Operation | None, int] = {}  # by function, which keeps the sets short
        self._origins = self._flow.over_sources(self._own_origin, Origins.union)
        self._bases: dict[Value, Value] = {}

    def _own_origin(self, buffer: Value) -> Origins:
        if not self._flow.is_origin(buffer):
            return Origins()
        function = parent = buffer.block.parent_op
        if parent is not None and not isinstance(parent, Function):
            function = parent.enclosing(Function)
        number = self._counts[function] = self._counts.get(function, -1) + 1
        if function_of(buffer) is not None:
            return Origins(1 << number, _ARGUMENT, buffer)
        return Origins(1 << number, _ALLOCATED if is_allocation(buffer) else _UNKNOWN, buffer)

    def origins(self, buffer: Value) -> Origins:
        return self._origins.get(self.base(buffer)) or Origins(doubt=_UNKNOWN)

    def base(self, buffer: Value) -> Value:
        """What `buffer` is a view of. The answers are kept, since views can form long chains."""
        views = []
        while isinstance(view := buffer.producer, View):
            views.append(buffer)
            known = self._bases.get(buffer)
            buffer = view.view_source if known is None or not known.is_used else known
        self._bases.update(dict.fromkeys(views, buffer))
        return buffer

    def identity(self, buffer: Value) -> Value:
        """A value that is the same for buffers that certainly are parts of one allocation."""
        return self.origins(buffer).only or self.base(buffer)


class _Tally:
    """The origins of several buffers, such that those of any one can be left out again."""

    def __init__(self) -> None:
        self._once = 0
        self._twice = 0
        self._doubts = [0, 0, 0]

    def add(self, origins: Origins) -> None:
        self._twice |= self._once & origins.bits
        self._once |= origins.bits
        self._doubts[origins.doubt] += 1

    def may_meet(self, origins: Origins, is_member: bool) -> bool:
        if origins.bits & (self._twice if is_member else self._once):
            return True
        return any(
            count > (is_member and doubt == origins.doubt) and doubt + origins.doubt > _ARGUMENT
            for doubt, count in enumerate(self._doubts)
        )


class BufferGroup:
    """Buffers that one op can use, to be compared with another in one step, not one by one.

    With `by_age`, an allocation is also known to be apart from the arguments of the blocks around
    it, which were there before it.
    """

    def __init__(self, analysis: BufferOrigins, buffers: Iterable[Value], by_age: bool) -> None:
        self._analysis = analysis
        self._by_age = by_age
        self._tallies: dict[tuple[Block | None, Block | None], _Tally] = {}
        for buffer in buffers:
            self._tallies.setdefault(self._age(buffer), _Tally()).add(analysis.origins(buffer))

    def may_alias(self, buffer: Value, is_member: bool = False) -> bool:
        """Whether `buffer` may share an allocation with a member, or with another if it is one."""
        origins = self._analysis.origins(buffer)
        allocated_in, argument_of = age = self._age(buffer)
        return any(
            tally.may_meet(origins, is_member and other == age)
            and not _is_within(allocated_in, other[1])
            and not _is_within(other[0], argument_of)
            for other, tally in self._tallies.items()
        )

    def _age(self, buffer: Value) -> tuple[Block | None, Block | None]:
        """The block that allocates `buffer`, and the block whose argument it is."""
        if not self._by_age:
            return None, None
        base = self._analysis.base(buffer)
        return base.block if is_allocation(base) else None, base.owner


def _is_within(inner: Block | None, outer: Block | None) -> bool:
    if inner is None or outer is None:
        return False
    return outer.ancestor_of(inner.terminator) is not None
