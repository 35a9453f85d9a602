"""Reads and writes of a slot as another type than its own, done on the bits of values."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm.sizes import Sizes
from pyopt.ir import IntegerType, Type, Value, VectorType
from pyopt.rewrite import Builder


def _has_plain_bits(type: Type) -> bool:
    if isinstance(type, VectorType) and llvm.is_vector(type) and not type.is_scalable:
        return not isinstance(type.element_type, llvm.PointerType)
    return llvm.is_integer(type) or llvm.is_float(type) or isinstance(type, llvm.PointerType)


def _are_pointers(first: Type, second: Type) -> bool:
    return isinstance(first, llvm.PointerType) and isinstance(second, llvm.PointerType)


def is_part_of(part: Type, whole: Type, sizes: Sizes) -> bool:
    """Whether casts can get at a `part` in the first bytes of a `whole`."""
    if part is whole:
        return True
    if not (_has_plain_bits(part) and _has_plain_bits(whole)):
        return False
    spare = sizes.bits(whole) - sizes.bits(part)
    if _are_pointers(part, whole):
        return spare == 0
    return spare >= 0


def _to_integer(b: Builder, value: Value, sizes: Sizes) -> Value:
    if isinstance(value.type, IntegerType):
        return value
    cast = llvm.PtrToInt if isinstance(value.type, llvm.PointerType) else llvm.Bitcast
    return b.fold(cast(value, type=IntegerType(sizes.bits(value.type))))


def _from_integer(b: Builder, value: Value, type: Type) -> Value:
    if value.type is type:
        return value
    cast = llvm.IntToPtr if isinstance(type, llvm.PointerType) else llvm.Bitcast
    return b.fold(cast(value, type=type))


def _shift(part: Type, whole: Type, sizes: Sizes) -> int:
    """How many bits of `whole` are less significant than a `part` at the same address."""
    return 8 * (sizes.size(whole) - sizes.size(part)) if sizes.is_big_endian else 0


def extract(b: Builder, whole: Value, type: Type, sizes: Sizes) -> Value:
    """What a load of `type` gives from memory that holds `whole`."""
    if whole.type is type:
        return whole
    if _are_pointers(whole.type, type):
        return b.fold(llvm.AddrSpaceCast(whole, type=type))
    bits = _to_integer(b, whole, sizes)
    if shift := _shift(type, whole.type, sizes):
        bits = b.fold(llvm.LShr(bits, llvm.constant(b, shift, bits.type)))
    if sizes.bits(type) < bits.type.width:
        bits = b.emit(llvm.Trunc(bits, type=IntegerType(sizes.bits(type))))
    return _from_integer(b, bits, type)


def insert(b: Builder, part: Value, whole: Value, sizes: Sizes) -> Value:
    """What memory that held `whole` holds after a store of `part`."""
    if part.type is whole.type or sizes.bits(part.type) == sizes.bits(whole.type):
        return extract(b, part, whole.type, sizes)
    old = _to_integer(b, whole, sizes)
    new = b.fold(llvm.ZExt(_to_integer(b, part, sizes), type=old.type))
    if shift := _shift(part.type, whole.type, sizes):
        new = b.fold(llvm.Shl(new, llvm.constant(b, shift, old.type)))
    written = ((1 << sizes.bits(part.type)) - 1) << shift
    kept = b.fold(llvm.And(old, llvm.constant(b, ~written, old.type)))
    return _from_integer(b, b.fold(llvm.Or(kept, new)), whole.type)


def repeat_byte(b: Builder, byte: Value, type: Type) -> Value:
    """The integer or float of which every byte is `byte`."""
    integer, value = IntegerType(type.width), byte
    if isinstance(byte.const, int):
        pattern = bytes([byte.const & 0xFF]) * (type.width // 8)
        value = llvm.constant(b, int.from_bytes(pattern, "little"), integer)
    elif type.width > 8:
        value, filled = b.emit(llvm.ZExt(byte, type=integer)), 8
        while filled < type.width:
            shifted = b.emit(llvm.Shl(value, llvm.constant(b, filled, integer)))
            value, filled = b.emit(llvm.Or(value, shifted)), 2 * filled
    return llvm.reinterpret(b, value, type)
