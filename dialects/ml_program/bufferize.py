"""Globals of tensor type become `memref.global`."""

from __future__ import annotations

from pyopt.dialects import memref
from pyopt.dialects.ml_program.ops import ExternAttr, Global, GlobalLoad, GlobalStore
from pyopt.interfaces.bufferizable import Bufferizable, bufferizable, contiguous_buffer
from pyopt.interfaces.bufferizing import BufferRewriter, BufferTypes
from pyopt.ir import BaseMemRefType, MemRefType, Operation, SymbolTables, Type, UnitAttr, Value
from pyopt.rewrite import Replacement


def _buffer_type(op: Operation, tensor: Type) -> MemRefType:
    type = contiguous_buffer(tensor, None)
    if not isinstance(type, MemRefType) or not type.has_static_shape:
        raise op.error("cannot be bufferized, since the global's shape is not static")
    return type


@bufferizable.on(Global)
class GlobalModel(Bufferizable[Global]):
    def bufferize(self, rw: BufferRewriter) -> Replacement:
        op = self.op
        value = None if isinstance(op.value, ExternAttr) else op.value or UnitAttr()
        type = _buffer_type(op, op.value_type)
        return memref.Global(op.sym_name, type, op.sym_visibility, value, not op.is_mutable)


@bufferizable.on(GlobalLoad)
class LoadModel(Bufferizable[GlobalLoad]):
    """A mutable global is copied, since a store may follow while the value is still in use."""

    @property
    def _is_mutable(self) -> bool:
        variable = SymbolTables().lookup(self.op, self.op.symbol)
        if isinstance(variable, memref.Global):
            return not variable.constant
        return not isinstance(variable, Global) or variable.is_mutable

    def is_writable(self, value: Value) -> bool:
        return self._is_mutable

    def buffer_type(self, value: Value, types: BufferTypes) -> BaseMemRefType:
        return _buffer_type(self.op, value.type)

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        type = _buffer_type(self.op, self.op.type)
        buffer = rw.emit(memref.GetGlobal(self.op.symbol.root, type=type))
        if not self._is_mutable:
            return buffer
        copy = rw.emit(memref.Alloc([], alignment=rw.alignment or None, type=type))
        rw.copy(buffer, copy, "the global may be stored to later")
        return copy


@bufferizable.on(GlobalStore)
class StoreModel(Bufferizable[GlobalStore]):
    def bufferize(self, rw: BufferRewriter) -> Replacement:
        op = self.op
        buffer = rw.emit(memref.GetGlobal(op.symbol.root, type=_buffer_type(op, op.value.type)))
        return memref.Copy(rw.buffer(op.value), buffer)
