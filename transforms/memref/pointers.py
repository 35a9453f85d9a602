"""The pointer that a buffer was allocated with, which all its views share."""

from __future__ import annotations

from pyopt.builtin import UnrealizedCast
from pyopt.dialects import llvm, memref
from pyopt.ir import I64, MemRefType, Value
from pyopt.rewrite import Builder


def allocated_address(b: Builder, buffer: Value) -> Value:
    element, space = buffer.type.element_type, getattr(buffer.type, "memory_space", None)
    scalar = MemRefType((), element, None, space)
    base = b.emit(memref.reinterpret_cast(buffer, 0, [], [], type=scalar))
    if space is not None:
        base = b.emit(memref.MemorySpaceCast(base, type=MemRefType((), element)))
    descriptor = b.emit(UnrealizedCast([base], type=llvm.StructType((llvm.PTR, llvm.PTR, I64))))
    return b.emit(llvm.ExtractValue(descriptor, (0,)))
