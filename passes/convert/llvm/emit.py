"""Small pieces of llvm-dialect code that several lowerings build."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.hints import Iterable
from pyopt.ir import INDEX, IntegerAttr, Type, Value
from pyopt.rewrite import Builder
from pyopt.syntax import versions


def index_constant(b: Builder, number: int, type: Type) -> Value:
    """A constant of `type`, the integer type that `index` has become."""
    return b.emit(llvm.Constant(IntegerAttr(number, INDEX), type=type))


def empty_aggregate(b: Builder, type: Type) -> Value:
    """A struct, array or vector to insert into."""
    return b.emit((llvm.Undef if versions.aggregates_start_as_undef() else llvm.Poison)(type=type))


def pack_struct(b: Builder, type: Type, fields: Iterable[Value]) -> Value:
    packed = empty_aggregate(b, type)
    for position, field in enumerate(fields):
        packed = b.emit(llvm.InsertValue(packed, field, (position,)))
    return packed


def spill(b: Builder, value: Value, index: Type) -> Value:
    """The address of a copy of `value` on the stack."""
    slot = b.emit(llvm.Alloca(index_constant(b, 1, index), elem_type=value.type, type=llvm.PTR))
    b.insert(llvm.Store(value, slot))
    return slot
