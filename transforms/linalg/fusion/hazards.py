"""What fusion on buffers must know: which ops may change places, and which contents are dead."""

from __future__ import annotations

from pyopt.analysis.aliases import Aliases, aliases_of, escape_through
from pyopt.dialects import linalg, memref
from pyopt.hints import Iterator, Sequence
from pyopt.interfaces.views import Inspection, View
from pyopt.ir import ALLOCATE, READ, MemRefType, Operation, Use, Value
from pyopt.ir.effects import all_effects, is_effect_free
from pyopt.transforms.linalg.nests import is_plain_nest

_REACH = 48  # how many ops with effects are searched, which keeps fusion linear


def movable_nests(
    op: Operation, aliases: Aliases, taken: Sequence[Operation]
) -> Iterator[linalg.Structured]:
    """The plain nests that write an operand of `op` and could run just before it, nearest first.

    Those that the caller adds to `taken` are moving too, so they are in no other's way.
    Their operands count as well.
    """
    passed: list[Operation] = []
    earlier, searched = op.previous, 0
    while earlier is not None and searched < _REACH:
        if not is_effect_free(earlier):
            if (
                isinstance(earlier, linalg.Structured)
                and any(_is_operand(init, [op, *taken]) for init in earlier.init_values)
                and is_plain_nest(earlier, aliases)
                and not any(_conflict(earlier, other, aliases) for other in passed)
            ):
                yield earlier
            if earlier not in taken:
                passed.append(earlier)
            searched += 1
        earlier = earlier.previous


def _is_operand(value: Value, ops: Sequence[Operation]) -> bool:
    return any(user in ops for user in value.users)


def _conflict(first: Operation, second: Operation, aliases: Aliases) -> bool:
    ones, others = all_effects(first), all_effects(second)
    if ones is None or others is None:
        return True
    return any(
        ALLOCATE not in (one.kind, other.kind)
        and not one.kind == other.kind == READ
        and aliases.may_alias(one.value, other.value)
        for one in ones
        for other in others
    )


def clashing_uses(
    first: linalg.Structured, second: linalg.Structured, aliases: Aliases
) -> list[tuple[Use, Use]]:
    """The pairs of operands that may overlap, and of which at least one is written."""
    return [
        (one, other)
        for one in buffer_uses(first)
        for other in buffer_uses(second)
        if (one in first.init_uses or other in second.init_uses)
        and aliases.may_alias(one.value, other.value)
    ]


def buffer_uses(op: Operation) -> list[Use]:
    return [use for use in op.uses if isinstance(use.value.type, MemRefType)]


def overwrites(op: Operation, buffer: Value) -> bool:
    """Whether `op` sets every element of `buffer`, and reads none."""
    uses = [use for use in op.uses if use.value is buffer]
    if not isinstance(op, linalg.Structured) or len(uses) != 1 or uses[0] not in op.init_uses:
        return False
    return not op.needs_contents(uses[0])


def is_dead_after(buffer: Value, op: Operation) -> bool:
    """Whether nothing reads what `buffer` holds once `op` has run."""
    block = op.block
    if not isinstance(buffer.producer, memref.Alloc) or buffer.block is not block:
        return False
    later: list[tuple[Operation, Operation]] = []  # each user, after the op of `block` around it
    for use in (use for alias in aliases_of(buffer) for use in alias.uses):
        if isinstance(use.op, View | Inspection):
            continue
        outer = block.ancestor_of(use.op)
        if outer is not None and op.is_before(outer):
            later.append((outer, use.op))
        elif outer is None or escape_through(use) or use.op.successors:
            return False
    if not later:
        return True
    first = later[0][0]
    for outer, _ in later:
        first = outer if outer.is_before(first) else first
    if [user for outer, user in later if outer is first] != [first]:
        return False
    return isinstance(first, memref.Dealloc) or overwrites(first, buffer)


def erase_if_unneeded(buffer: Value) -> None:
    """Erases an allocation that is only freed."""
    users, alloc = buffer.users, buffer.producer
    if isinstance(alloc, memref.Alloc) and all(isinstance(user, memref.Dealloc) for user in users):
        for op in [*users, alloc]:
            op.erase()
