"""The ops that take a slot's address without touching its memory."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.interfaces.slots import SlotUser, slot_users
from pyopt.ir import Value
from pyopt.rewrite import Builder


@slot_users.on(
    llvm.Bitcast,
    llvm.AddrSpaceCast,
    llvm.LifetimeStart,
    llvm.LifetimeEnd,
    llvm.InvariantStart,
    llvm.InvariantEnd,
    llvm.LaunderInvariantGroup,
    llvm.StripInvariantGroup,
)
class _Marker(SlotUser):
    def is_droppable(self) -> bool:
        return True


@slot_users.on(llvm.DbgDeclare)
class _Declaration(_Marker):
    """The debugger is told each value of a variable that no longer has an address."""

    op: llvm.DbgDeclare

    def note_value(self, b: Builder, value: Value) -> None:
        with b.located(self.op.location):
            b.insert(llvm.DbgValue(value, self.op.var_info, self.op.location_expr))


@slot_users.on(llvm.DbgValue)
class _AddressAsValue(_Marker):
    """The variable that held the address stays, as one that was optimised out."""

    op: llvm.DbgValue

    def drop(self, b: Builder) -> bool:
        with b.located(self.op.value.location):
            self.op.value = b.emit(llvm.Undef(type=self.op.value.type))
        return False
