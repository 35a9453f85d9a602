"""Allocations, and the loads, stores and address computations on them."""

from __future__ import annotations

from bisect import bisect_right

from pyopt.dialects import llvm
from pyopt.dialects.llvm.sizes import Sizes, field_type, is_sized, sizes_at
from pyopt.dialects.llvm.slots import bits
from pyopt.hints import Sequence
from pyopt.interfaces.slots import (
    MAX_ARRAY_FIELDS,
    Allocator,
    FieldAccess,
    Slot,
    SlotUser,
    allocators,
    slot_users,
)
from pyopt.ir import I8, Operation, Type, Value
from pyopt.rewrite import Builder

_MAX_OFFSET = 2**31  # a constant index has 32 bits


@allocators.on(llvm.Alloca)
class _Alloca(Allocator):
    op: llvm.Alloca

    def promotable_slot(self) -> Slot | None:
        return Slot(self.op.result, self.op.elem_type) if self.op.block.is_entry else None

    def initial_value(self, slot: Slot) -> Operation:
        return llvm.Undef(type=slot.type)

    def splittable_slot(self) -> Slot | None:
        type = self.op.elem_type
        is_short = isinstance(type, llvm.ArrayType) and type.size <= MAX_ARRAY_FIELDS
        if (is_short or isinstance(type, llvm.StructType)) and is_sized(type):
            return Slot(self.op.result, type) if self.op.array_size.const == 1 else None
        return None

    def allocate_field(self, index: int) -> Operation:
        op = self.op
        return llvm.Alloca(op.array_size, field_type(op.elem_type, index), type=op.type)


class SizedUser(SlotUser):
    @property
    def sizes(self) -> Sizes:
        return sizes_at(self.op)


class _Access(SizedUser):
    """A load or a store. It touches the first bytes of the slot, and so the first field."""

    op: llvm.Load | llvm.Store

    @property
    def type(self) -> Type:
        return self.op.value.type if isinstance(self.op, llvm.Store) else self.op.type

    def _lets_escape(self, slot: Slot) -> bool:
        return isinstance(self.op, llvm.Store) and self.op.value is slot.pointer

    def _fits(self, room: Type) -> bool:
        return is_sized(self.type) and self.sizes.size(self.type) <= self.sizes.size(room)

    def can_promote(self, slot: Slot) -> bool:
        if self.op.is_volatile or self._lets_escape(slot):
            return False
        return bits.is_part_of(self.type, slot.type, self.sizes)

    def field_access(self, slot: Slot) -> FieldAccess | None:
        if self.op.is_volatile or self._lets_escape(slot) or not self.sizes.offsets(slot.type):
            return None
        return FieldAccess([0]) if self._fits(field_type(slot.type, 0)) else None

    def use_fields(self, b: Builder, slot: Slot, fields: dict[int, Value]) -> None:
        self.op.addr = fields[0]

    def access_within(self, slot: Slot) -> Sequence[Slot] | None:
        return () if self._fits(slot.type) and not self._lets_escape(slot) else None


@slot_users.on(llvm.Load)
class _Load(_Access):
    def replace_read(self, b: Builder, slot: Slot, value: Value) -> None:
        self.op.result.replace_uses(bits.extract(b, value, self.type, self.sizes))


@slot_users.on(llvm.Store)
class _Store(_Access):
    op: llvm.Store

    def writes(self, slot: Slot) -> bool:
        return True

    def written_value(self, b: Builder, slot: Slot, previous: Value) -> Value:
        return bits.insert(b, self.op.value, previous, self.sizes)


@slot_users.on(llvm.GEP)
class _GEP(SizedUser):
    op: llvm.GEP

    def is_droppable(self) -> bool:
        return not any(self.op.raw_constant_indices)

    def _offset(self) -> int | None:
        """The distance in bytes from the base, if it is constant and forwards."""
        type, indices, sizes = self.op.elem_type, self.op.raw_constant_indices, self.sizes
        if min(indices, default=-1) < 0 or not is_sized(type):
            return None
        offset = indices[0] * sizes.stride(type)
        for index in indices[1:]:
            if isinstance(type, llvm.ArrayType):
                offset += index * sizes.stride(type.element)
            elif isinstance(type, llvm.StructType):
                offset += sizes.offsets(type)[index]
            else:
                return None
            type = field_type(type, index)
        return offset

    def _place(self, slot: Slot) -> tuple[int, int] | None:
        """The last field that starts at or before the result, and the offset into it."""
        offset, starts = self._offset(), self.sizes.offsets(slot.type)
        if offset is None or not starts:
            return None
        index = bisect_right(starts, offset) - 1
        return index, offset - starts[index]

    def _rest(self, type: Type, offset: int) -> list[Slot] | None:
        """The result as a slot, if it is `offset` bytes into a `type`."""
        room = self.sizes.size(type) - offset
        if room <= 0 or not isinstance(self.op.type, llvm.PointerType):
            return None
        return [Slot(self.op.result, llvm.ArrayType(I8, room))]

    def field_access(self, slot: Slot) -> FieldAccess | None:
        place = self._place(slot)
        if place is None or place[1] >= _MAX_OFFSET:
            return None
        rest = self._rest(field_type(slot.type, place[0]), place[1])
        return None if rest is None else FieldAccess([place[0]], rest)

    def use_fields(self, b: Builder, slot: Slot, fields: dict[int, Value]) -> None:
        op, place = self.op, self._place(slot)
        assert place is not None
        index, offset = place
        op.result.replace_uses(b.fold(llvm.gep(fields[index], I8, [offset], op.no_wrap, op.type)))
        op.erase()

    def access_within(self, slot: Slot) -> Sequence[Slot] | None:
        offset = self._offset()
        return None if offset is None else self._rest(slot.type, offset)
