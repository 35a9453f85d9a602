"""Slots: stack memory whose every use is known, so that it can be split up or become a value.

A dialect describes its ops in its `slots.py`, with `@allocators.on` and `@slot_users.on`.
"""

from __future__ import annotations

from pyopt.hints import Iterable, Sequence
from pyopt.ir import Operation, OpTable, Type, Value
from pyopt.rewrite import Builder

MAX_ARRAY_FIELDS = 16
"""A longer array is not worth splitting."""


class Slot:
    """The memory at `pointer`, which holds one `type`."""

    def __init__(self, pointer: Value, type: Type) -> None:
        self.pointer = pointer
        self.type = type


class Allocator:
    """The model of an op whose result is a new slot."""

    def __init__(self, op: Operation) -> None:
        self.op = op

    def promotable_slot(self) -> Slot | None:
        """The slot, if a single value can stand for it."""
        raise NotImplementedError

    def initial_value(self, slot: Slot) -> Operation:
        """A new op that gives what the slot holds before it is first written."""
        raise NotImplementedError

    def splittable_slot(self) -> Slot | None:
        """The slot, if it is made of fields."""
        raise NotImplementedError

    def allocate_field(self, index: int) -> Operation:
        """A new op that allocates one field alone."""
        raise NotImplementedError


class FieldAccess:
    """The fields that an op needs, and the pointers into them that it makes."""

    def __init__(self, indices: Iterable[int] = (), derived: Sequence[Slot] = ()) -> None:
        self.indices = indices
        self.derived = derived


class SlotUser:
    """The model of an op that takes a pointer. By default the op pins the memory in place."""

    def __init__(self, op: Operation) -> None:
        self.op = op

    # Promotion to a value. The op is erased afterwards.

    def can_promote(self, slot: Slot) -> bool:
        """Whether the op either reads or writes the slot, and can do with a value instead."""
        return False

    def writes(self, slot: Slot) -> bool:
        return False

    def written_value(self, b: Builder, slot: Slot, previous: Value) -> Value:
        """What the slot holds after this write."""
        raise NotImplementedError

    def replace_read(self, b: Builder, slot: Slot, value: Value) -> None:
        """Does the op's work with `value`, which the slot holds."""
        raise NotImplementedError

    # Splitting into fields

    def field_access(self, slot: Slot) -> FieldAccess | None:
        """How the op uses the fields of the slot, if it can use them apart."""
        return None

    def use_fields(self, b: Builder, slot: Slot, fields: dict[int, Value]) -> None:
        """Changes or replaces the op to use `fields`, which lacks those that nothing needs."""
        raise NotImplementedError

    def access_within(self, slot: Slot) -> Sequence[Slot] | None:
        """The pointers that the op derives from the slot's; None if it may reach outside it."""
        return None

    # Ops that do not access the memory

    def is_droppable(self) -> bool:
        """Whether the op can do without its pointer, if its own users can."""
        return False

    def drop(self, b: Builder) -> bool:
        """Lets go of the pointer. Tells whether the op is to be erased."""
        return True

    def note_value(self, b: Builder, value: Value) -> None:
        """Tells an op that will be dropped that the slot holds `value` from `b` on."""


allocators: OpTable[type[Allocator]] = OpTable("slots")
slot_users: OpTable[type[SlotUser]] = OpTable("slots")


def slot_user(op: Operation) -> SlotUser:
    return (slot_users.get(op) or SlotUser)(op)
