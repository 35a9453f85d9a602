"""Intrinsics on memory and the stack."""

from __future__ import annotations

from pyopt.define import (
    AttrConstraint,
    Op,
    Same,
    attribute,
    attrs,
    operand,
    optional_attribute,
    result,
)
from pyopt.define.types import any_integer, exactly, i8, signless_integer
from pyopt.dialects.llvm import constraints
from pyopt.dialects.llvm.constraints import compatible, pointer, pointers, scalar_or_vector_of
from pyopt.dialects.llvm.intrinsics.base import Intrinsic
from pyopt.dialects.llvm.ops.memory import MemoryAccess
from pyopt.dialects.llvm.types import PTR
from pyopt.hints import Sequence
from pyopt.ir import PURE, READ, WRITE, DictionaryAttr, IntegerAttr, Type, Value

_ANY_INTEGER = AttrConstraint("arbitrary integer attribute", IntegerAttr)
_DEFAULT_POINTER = exactly(PTR, "LLVM pointer in address space 0")
_POINTER = Same(pointer)
_POINTERS = Same(pointers)
_ON_POINTER = "$ptr attr-dict `:` qualified(type($ptr))"


class _Bulk(MemoryAccess, Intrinsic):
    """An access to `len` bytes."""

    arg_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    res_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)


class _Copy(Op):
    dst: Value = operand(pointer, effects=WRITE)
    src: Value = operand(pointer, effects=READ)


class _Fill(Op):
    dst: Value = operand(pointer, effects=WRITE)
    val: Value = operand(i8)


class _DynamicLength(Intrinsic):
    len: Value = operand(signless_integer)
    is_volatile: bool = attribute(constraints.bit, name="isVolatile")


class _StaticLength(Intrinsic):
    len: IntegerAttr = attribute(_ANY_INTEGER)
    is_volatile: bool = attribute(constraints.bit, name="isVolatile")


class Memcpy(_Bulk, _DynamicLength, _Copy, name="llvm.intr.memcpy"):
    """Copies bytes between places that do not overlap."""

    overloads = "0 1 2"


class Memmove(_Bulk, _DynamicLength, _Copy, name="llvm.intr.memmove"):
    """Copies bytes between places that may overlap."""

    overloads = "0 1 2"


class MemcpyInline(_Bulk, _StaticLength, _Copy, name="llvm.intr.memcpy.inline"):
    """As `memcpy`, and never by calling a function."""

    overloads = "0 1 2"


class Memset(_Bulk, _DynamicLength, _Fill, name="llvm.intr.memset"):
    """Fills memory with a byte."""

    overloads = "0 2"


class MemsetInline(_Bulk, _StaticLength, _Fill, name="llvm.intr.memset.inline"):
    """As `memset`, and never by calling a function."""

    overloads = "0 2"


class Prefetch(Intrinsic, name="llvm.intr.prefetch"):
    """Asks for an address to be cached: for writing or not, how long (0 to 3), as data or code."""

    addr: Value = operand(pointer)
    rw: int = attribute(attrs.i32)
    hint: int = attribute(attrs.i32)
    cache: int = attribute(attrs.i32)
    overloads = "0"


class StackSave(Intrinsic, name="llvm.intr.stacksave"):
    """The stack pointer."""

    result: Value = result(compatible, name="res")
    overloads = "r"
    syntax = "attr-dict `:` type($result)"

    def infer_types(self) -> list[Type]:
        return [PTR]


class _OnPointer(Intrinsic):
    ptr: Value = operand(_POINTER)
    overloads = "0"
    syntax = _ON_POINTER


class StackRestore(_OnPointer, name="llvm.intr.stackrestore"):
    """Frees what was allocated on the stack since a `stacksave`."""


class LifetimeStart(_OnPointer, name="llvm.intr.lifetime.start"):
    """Before this, the allocation holds nothing."""


class LifetimeEnd(_OnPointer, name="llvm.intr.lifetime.end"):
    """After this, the allocation holds nothing."""


class _InvariantGroup(_OnPointer):
    result: Value = result(_POINTER, name="res")


class LaunderInvariantGroup(_InvariantGroup, name="llvm.intr.launder.invariant.group"):
    """The same address, in a new invariant group."""


class StripInvariantGroup(_InvariantGroup, name="llvm.intr.strip.invariant.group"):
    """The same address, in no invariant group."""


class InvariantStart(Intrinsic, name="llvm.intr.invariant.start"):
    """Promises that `size` bytes do not change until the matching `invariant.end`."""

    size: int = attribute(attrs.i64)
    ptr: Value = operand(pointer)
    result: Value = result(_DEFAULT_POINTER, name="res")
    overloads = "1"
    syntax = f"$size `,` {_ON_POINTER}"


class InvariantEnd(Intrinsic, name="llvm.intr.invariant.end"):
    """Ends the promise of an `invariant.start`."""

    start: Value = operand(_DEFAULT_POINTER)
    size: int = attribute(attrs.i64)
    ptr: Value = operand(pointer)
    overloads = "2"
    syntax = f"$start `,` $size `,` {_ON_POINTER}"


class PtrMask(Intrinsic, name="llvm.intr.ptrmask", traits=PURE):
    """A pointer with some bits of its address cleared."""

    ptr: Value = operand(_POINTERS)
    mask: Value = operand(scalar_or_vector_of(any_integer))
    result: Value = result(_POINTERS, name="res")
    overloads = "0 1"
    syntax = "$ptr `,` $mask attr-dict `:` functional-type(operands, results)"


class ThreadlocalAddress(Intrinsic, name="llvm.intr.threadlocal.address", traits=PURE):
    """The address of this thread's copy of a global."""

    variable: Value = operand(pointer, name="global")
    result: Value = result(compatible, name="res")
    overloads = "0"


class _OnArgumentList(Intrinsic):
    arg_list: Value = operand(pointer)
    overloads = "0"
    syntax = "$arg_list attr-dict `:` qualified(type($arg_list))"

    @property
    def llvm_name(self) -> str:
        return self.name.replace("intr.va", "va_")


class VaStart(_OnArgumentList, name="llvm.intr.vastart"):
    """Starts reading the function's variadic arguments."""


class VaEnd(_OnArgumentList, name="llvm.intr.vaend"):
    """Ends reading variadic arguments."""


class VaCopy(_OnArgumentList, name="llvm.intr.vacopy"):
    """Makes `arg_list` continue from where `src_list` is."""

    src_list: Value = operand(pointer)
    syntax = "$src_list `to` $arg_list attr-dict `:` type(operands)"
