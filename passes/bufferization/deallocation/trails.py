"""Where a buffer goes when it is stored or its address is taken: it must live as long as that."""

from __future__ import annotations

from pyopt.analysis.aliases import (
    ADDRESSED,
    STORED,
    aliases_of,
    effect_on,
    escape_through,
    is_allocation,
    is_buffer,
    is_stored_by_callee,
    origins_of,
    targets_of,
)
from pyopt.hints import Callable, Collection, Sequence
from pyopt.interfaces.functions import Call, Function
from pyopt.interfaces.views import Inspection, viewed_buffer
from pyopt.ir import (
    ALLOCATE,
    READ,
    TERMINATOR,
    WRITE,
    Block,
    FloatType,
    Operation,
    SymbolTables,
    Use,
    Value,
)
from pyopt.ir.dominance import Dominance
from pyopt.ir.effects import own_effects

# A value's depth: it is an alias, some other way to the buffer, or that many loads away from one.
_ALIAS, _ADDRESS, _DEEPEST = -1, 0, 4
_MOST_READS = 500  # of the memory that holds an address
_REMAINDERS = ("arith.remsi", "arith.remui", "index.rems", "index.remu", "llvm.urem", "llvm.srem")
_MASKS = ("arith.andi", "index.and", "llvm.and")


class Trail:
    """Follows `buffer` and its address through arithmetic, local memory and defined callees.

    It `is_lost` if it may be used once no block can own the buffer. `late_users` have it in later
    blocks, where the buffer can still be named. As for a buffer, a declaration is trusted.
    `uses` is `telling_uses` with a cache, since many buffers may share one holder.
    """

    def __init__(
        self,
        buffer: Value,
        symbols: SymbolTables,
        dominance: Dominance,
        uses: Callable[[Value], list[Use]],
    ) -> None:
        self.is_lost = False
        self.late_users: list[Operation] = []
        self._buffer, self._symbols, self._dominance = buffer, symbols, dominance
        self._function = buffer.block.terminator.enclosing(Function)
        self._aliases = set(aliases_of(buffer))
        self._owners = {viewed_buffer(alias).block for alias in self._aliases}
        self._calls: dict[Operation | None, list[Call]] = {}  # by callee
        self._returned: dict[Operation | None, list[tuple[int, int]]] = {}  # positions and depths
        self._pending, seen = [(buffer, _ALIAS)], set()
        steps = 0
        while self._pending and not self.is_lost:
            if (state := self._pending.pop()) not in seen:
                seen.add(state)
                value, depth = state
                found = uses(value) if depth > _ADDRESS else value.uses
                steps += len(found) * (depth > _ADDRESS)
                self.is_lost = steps > _MOST_READS
                for use in () if self.is_lost else found:
                    self._follow(use, depth)

    def _reach(self, values: Sequence[Value], depth: int) -> None:
        self._pending += [(value, depth) for value in values]

    def _follow(self, use: Use, depth: int) -> None:
        op = use.op
        self._reach(targets := targets_of(use, self._symbols), depth)
        if isinstance(op, Call):
            self._enter(op)
            self.is_lost |= is_buffer(use.value) and is_stored_by_callee(use, self._symbols)
        if depth == _ALIAS:
            if escape_through(use) not in (STORED, ADDRESSED):
                return
            depth = _ADDRESS
        elif not self._is_within(op.block, self._owners):
            self.late_users.append(op)
            self.is_lost |= not self._dominance.is_available(self._buffer, op)
        if op.has_trait(TERMINATOR):
            self._leave(use, depth, targets)
        elif not isinstance(op, Call | Inspection) and not targets:
            self._compute(use, depth)

    def _is_within(self, block: Block, outer: Collection[Block]) -> bool:
        """Whether `block` ends no later than one of `outer`, as those of callees do."""
        while block not in outer:
            if isinstance(parent := block.region.op, Function):
                return parent is not self._function
            block = parent.block
        return True

    def _enter(self, call: Call) -> None:
        self._calls.setdefault(callee := call.resolve(self._symbols), []).append(call)
        for index, depth in self._returned.get(callee, ()):
            self._reach([call.results[index]], depth)

    def _leave(self, use: Use, depth: int, targets: list[Value]) -> None:
        op, parent = use.op, use.op.parent_op
        if op.successors:
            return
        if isinstance(parent, Function) and parent is not self._function:
            self._returned.setdefault(parent, []).append((use.index, depth))
            self._reach([call.results[use.index] for call in self._calls.get(parent, ())], depth)
        elif is_buffer(use.value) or depth > _ADDRESS or self._aliases.isdisjoint(op.operands):
            self.is_lost |= op.block in self._owners or not targets

    def _compute(self, use: Use, depth: int) -> None:
        op, effects = use.op, own_effects(use.op) or ()
        if any(effect.value is use.value for effect in effects):
            if depth == _ADDRESS or not effect_on(op, READ, use.value):
                return
            depth -= 1
        for effect in effects:
            if effect.kind & (WRITE | ALLOCATE) and effect.value is not None:
                holders = origins_of(_base_pointer(effect.value))
                self.is_lost |= depth == _DEEPEST or not all(
                    is_allocation(each) and self._is_within(each.block, [self._buffer.block])
                    for each in holders
                )
                self._reach(holders, depth + 1)
        if not _forgets_address(op):
            self._reach(op.results, depth)


def telling_uses(value: Value) -> list[Use]:
    """All but those that only overwrite what `value` points to."""

    def only_writes(op: Operation) -> bool:
        kinds = {effect.kind for effect in own_effects(op) or () if effect.value is value}
        return kinds == {WRITE} and op.operands.count(value) == 1

    return [use for use in value.uses if not only_writes(use.op)]


def _base_pointer(pointer: Value) -> Value:
    while pointer.producer and pointer.producer.name == "llvm.getelementptr":
        pointer = pointer.producer.operands[0]
    return pointer


def _forgets_address(op: Operation) -> bool:
    if op.name in _MASKS:
        return any(isinstance(each.const, int) and 0 <= each.const < 2**32 for each in op.operands)
    scalars = [type.element_type for type in op.types]
    is_too_small = all(isinstance(each, FloatType) or 0 < each.width < 32 for each in scalars)
    return is_too_small or op.name in _REMAINDERS
