"""Small stack buffers as slots, whose fields are their elements in row-major order."""

from __future__ import annotations

from pyopt.dialects import ub
from pyopt.dialects.memref import Alloca, Load, Store
from pyopt.interfaces.slots import (
    MAX_ARRAY_FIELDS,
    Allocator,
    FieldAccess,
    Slot,
    SlotUser,
    allocators,
    slot_users,
)
from pyopt.ir import MemRefType, Operation, Value
from pyopt.rewrite import Builder


@allocators.on(Alloca)
class _Alloca(Allocator):
    def _count(self) -> int:
        return self.op.type.num_elements if self.op.type.has_static_shape else 0

    def promotable_slot(self) -> Slot | None:
        return Slot(self.op.result, self.op.type.element_type) if self._count() == 1 else None

    def initial_value(self, slot: Slot) -> Operation:
        return ub.Poison(type=slot.type)

    def splittable_slot(self) -> Slot | None:
        return Slot(self.op.result, self.op.type) if 1 < self._count() <= MAX_ARRAY_FIELDS else None

    def allocate_field(self, index: int) -> Operation:
        return Alloca(type=MemRefType((), self.op.type.element_type))


class _Access(SlotUser):
    op: Load | Store

    def can_promote(self, slot: Slot) -> bool:
        return self.op.memref is slot.pointer

    def _field(self) -> int | None:
        field = 0
        for index, size in zip(self.op.indices, self.op.memref.type.shape):
            position = index.const
            if not isinstance(position, int) or not 0 <= position < size:
                return None
            field = field * size + position
        return field

    def field_access(self, slot: Slot) -> FieldAccess | None:
        field = self._field() if self.op.memref is slot.pointer else None
        return None if field is None else FieldAccess([field])

    def use_fields(self, b: Builder, slot: Slot, fields: dict[int, Value]) -> None:
        field = self._field()
        assert field is not None
        self.op.memref = fields[field]
        self.op.indices = ()


@slot_users.on(Load)
class _Load(_Access):
    def replace_read(self, b: Builder, slot: Slot, value: Value) -> None:
        self.op.result.replace_uses(value)


@slot_users.on(Store)
class _Store(_Access):
    op: Store

    def writes(self, slot: Slot) -> bool:
        return True

    def written_value(self, b: Builder, slot: Slot, previous: Value) -> Value:
        return self.op.value
