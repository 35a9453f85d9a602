"""--sroa."""

from __future__ import annotations

from pyopt.interfaces.slots import Allocator, Slot, SlotUser, slot_user
from pyopt.ir import Operation
from pyopt.passes.general.slots.common import (
    builder_after,
    drop_all,
    droppable_closure,
    rewrite_allocations,
)
from pyopt.pipeline import Pass


class SROA(Pass, name="sroa"):
    """Split stack aggregates into their fields.

    Gives each field of a stack aggregate an allocation of its own, and drops unused fields.
    """

    def run(self, op: Operation) -> None:
        rewrite_allocations(op, _split)


def _split(allocator: Allocator) -> list[Operation] | None:
    slot = allocator.splittable_slot()
    if slot is None:
        return None
    accessors: list[SlotUser] = []
    others: list[Operation] = []
    indices: list[int] = []
    derived: list[Slot] = []
    for user in map(slot_user, dict.fromkeys(slot.pointer.users)):
        access = user.field_access(slot)
        if access is None:
            others.append(user.op)
        else:
            accessors.append(user)
            indices += access.indices
            derived += access.derived
    dropped = droppable_closure(others + _users_that_may_stray(derived))
    if dropped is None:
        return None
    drop_all(dropped)
    b = builder_after(allocator.op)
    fields = {index: b.insert(allocator.allocate_field(index)) for index in dict.fromkeys(indices)}
    pointers = {index: field.result for index, field in fields.items()}
    for user in reversed(accessors):
        user.use_fields(builder_after(user.op), slot, pointers)
    allocator.op.erase()
    return list(fields.values())


def _users_that_may_stray(slots: list[Slot]) -> list[Operation]:
    """The ops that might get from one of `slots` to the memory beside it."""
    found: list[Operation] = []
    pending = list(slots)
    for slot in pending:
        for op in slot.pointer.users:
            derived = slot_user(op).access_within(slot)
            if derived is None:
                found.append(op)
            else:
                pending += derived
    return found
