"""memset, memcpy, memmove and their inline forms, on slots."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm.sizes import field_type, is_sized
from pyopt.dialects.llvm.slots import bits
from pyopt.dialects.llvm.slots.accesses import SizedUser
from pyopt.hints import Sequence
from pyopt.interfaces.slots import FieldAccess, Slot, slot_users
from pyopt.ir import Attribute, FloatType, IntegerAttr, IntegerType, Value, bool_attr
from pyopt.rewrite import Builder


class _Bulk(SizedUser):
    op: llvm.Memset | llvm.MemsetInline | llvm.Memcpy | llvm.MemcpyInline | llvm.Memmove

    @property
    def length(self) -> int | None:
        length = self.op.len
        number = length.const if isinstance(length, Value) else length.value
        return number % (1 << length.type.width) if isinstance(number, int) else None

    def covers(self, slot: Slot) -> bool:
        """Whether the op touches exactly the slot, and may be changed."""
        if self.op.is_volatile or not is_sized(slot.type):
            return False
        return self.length == self.sizes.size(slot.type)

    def writes(self, slot: Slot) -> bool:
        return self.op.dst is slot.pointer

    def access_within(self, slot: Slot) -> Sequence[Slot] | None:
        length = self.length
        is_inside = length is not None and length <= self.sizes.size(slot.type)
        return () if is_inside and self.writes(slot) else None

    def repeat(self, b: Builder, target: Value, source: Value, length: int) -> None:
        """Inserts an op of the same kind, for other memory."""
        old, operands = self.op.len, [target, source]
        attrs: dict[str, Attribute] = {"isVolatile": bool_attr(False)}
        if isinstance(old, Value):
            operands.append(llvm.constant(b, length, old.type))
        else:
            attrs["len"] = IntegerAttr(length, old.type)
        b.insert(self.op.create(operands, attrs=attrs))


@slot_users.on(llvm.Memset, llvm.MemsetInline)
class _Fill(_Bulk):
    op: llvm.Memset | llvm.MemsetInline

    def can_promote(self, slot: Slot) -> bool:
        type = slot.type
        is_number = isinstance(type, IntegerType | FloatType)
        return is_number and type.width > 0 and type.width % 8 == 0 and self.covers(slot)

    def written_value(self, b: Builder, slot: Slot, previous: Value) -> Value:
        return bits.repeat_byte(b, self.op.val, slot.type)

    def field_access(self, slot: Slot) -> FieldAccess | None:
        return None if self.op.is_volatile or self.access_within(slot) is None else FieldAccess()

    def use_fields(self, b: Builder, slot: Slot, fields: dict[int, Value]) -> None:
        starts, length = self.sizes.offsets(slot.type), self.length or 0
        for index in sorted(fields):
            if starts[index] < length:
                size = min(length - starts[index], self.sizes.size(field_type(slot.type, index)))
                self.repeat(b, fields[index], self.op.val, size)
        self.op.erase()


@slot_users.on(llvm.Memcpy, llvm.MemcpyInline, llvm.Memmove)
class _Copy(_Bulk):
    op: llvm.Memcpy | llvm.MemcpyInline | llvm.Memmove

    def can_promote(self, slot: Slot) -> bool:
        return self.op.dst is not self.op.src and self.covers(slot)

    def written_value(self, b: Builder, slot: Slot, previous: Value) -> Value:
        return b.emit(llvm.Load(self.op.src, type=slot.type))

    def replace_read(self, b: Builder, slot: Slot, value: Value) -> None:
        b.insert(llvm.Store(value, self.op.dst))

    def field_access(self, slot: Slot) -> FieldAccess | None:
        if not self.can_promote(slot):
            return None
        return FieldAccess(() if self.writes(slot) else range(len(self.sizes.offsets(slot.type))))

    def use_fields(self, b: Builder, slot: Slot, fields: dict[int, Value]) -> None:
        is_target = self.writes(slot)
        other = self.op.src if is_target else self.op.dst
        for index in sorted(fields):
            own, theirs = fields[index], b.emit(llvm.gep(other, slot.type, [0, index]))
            target, source = (own, theirs) if is_target else (theirs, own)
            self.repeat(b, target, source, self.sizes.size(field_type(slot.type, index)))
        self.op.erase()
