"""What promoting and splitting slots share."""

from __future__ import annotations

from pyopt.hints import Callable, Iterable
from pyopt.interfaces.slots import Allocator, SlotUser, allocators, slot_user
from pyopt.ir import Operation
from pyopt.rewrite import Builder


def rewrite_allocations(
    root: Operation, rewrite: Callable[[Allocator], list[Operation] | None]
) -> None:
    """Tries `rewrite` on each used allocation until it has no more success.

    It returns the allocations that take the place of the old one, or None if it did nothing.
    """
    pending = root.walk(post_order=True)
    changed = True
    while changed:
        current, pending, changed = pending, [], False
        for op in current:
            model = None if op.is_erased else allocators.get(op)
            if model is not None and op.is_used:
                new = rewrite(model(op))
                pending += [op] if new is None else new
                changed |= new is not None


def droppable_closure(users: Iterable[Operation]) -> list[SlotUser] | None:
    """`users` and all that depends on them, provided that each can do without its pointer."""
    found: dict[Operation, SlotUser] = {}
    pending = list(users)
    for op in pending:
        if op not in found:
            found[op] = slot_user(op)
            if not found[op].is_droppable():
                return None
            pending += op.users
    return list(found.values())


def drop_all(users: list[SlotUser]) -> None:
    doomed = [user.op for user in users if user.drop(Builder(user.op))]
    for op in doomed:
        op.set_operands(())  # they may use each other
    for op in doomed:
        op.erase()


def builder_after(op: Operation) -> Builder:
    b = Builder(op)
    b.after(op)
    return b
