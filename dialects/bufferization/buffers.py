"""Gives a buffer another type, at the cost of a copy if need be."""

from __future__ import annotations

from pyopt.dialects import arith, memref
from pyopt.dialects.memref.layouts import can_cast
from pyopt.hints import TYPE_CHECKING
from pyopt.ir import DYNAMIC, MemRefType, Type, Value

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


def cast_always_holds(source: Type, target: Type) -> bool:
    """Whether a cast is valid and asserts nothing new about the layout or the rank."""
    if not can_cast(source, target):
        return False
    if not isinstance(target, MemRefType):
        return True
    old = source.strides_and_offset() if isinstance(source, MemRefType) else None
    new = target.strides_and_offset()
    if old is None or new is None:
        return False
    pairs = zip((*old[0], old[1]), (*new[0], new[1]))
    return all(known != DYNAMIC or claimed == DYNAMIC for known, claimed in pairs)


def cast_or_copy(b: Builder, buffer: Value, type: Type, alignment: int = 0) -> Value | None:
    """The contents of `buffer` in a buffer of `type`; None if there is no way to make one."""
    source = buffer.type
    if source is type:
        return buffer
    if cast_always_holds(source, type):
        return b.emit(memref.Cast(buffer, type=type))
    if not (source.has_rank and type.has_rank and source.rank == type.rank):
        return None
    if source.element_type is not type.element_type:
        return None
    sizes = [
        b.emit(memref.Dim(buffer, arith.index(b, dim)))
        for dim, size in enumerate(type.shape)
        if size == DYNAMIC
    ]
    copy = b.emit(memref.Alloc(sizes, alignment=alignment or None, type=type))
    b.insert(memref.Copy(buffer, copy))
    return copy
