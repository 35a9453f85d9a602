"""Loads and stores of one row."""

from __future__ import annotations

from pyopt.dialects import llvm, vector
from pyopt.ir import I64, DictionaryAttr, IntegerAttr, IntegerType, MemRefType, Type, Value
from pyopt.passes.convert.llvm.base import options_of
from pyopt.passes.convert.llvm.descriptors import (
    ALIGNED,
    ALLOCATED,
    OFFSET,
    SIZES,
    STRIDES,
    Descriptor,
    layout_of,
)
from pyopt.passes.convert.llvm.memref.base import element_address
from pyopt.passes.convert.llvm.vector.base import ConvertVectorToLLVM, lowerings
from pyopt.rewrite import Converter, Replacement


def _preferred_alignment(type: Type) -> int:
    """What LLVM's default data layout gives a scalar or a row."""
    bits = (type.element_type.width or 64) * (type.shape[0] if type.shape else 1)
    alignment = 1 << ((bits + 7) // 8 - 1).bit_length()
    return min(alignment, 8) if isinstance(type, IntegerType) else alignment


def _alignment(new: Converter, given: int | None, base: Value, row: Value) -> int:
    if given:
        return given
    is_whole = options_of(new, ConvertVectorToLLVM).use_vector_alignment
    return _preferred_alignment(new.type(row.type if is_whole else base.type.element_type))


@lowerings.on(vector.Load, vector.MaskedLoad)
def lower_load(op: vector.Load | vector.MaskedLoad, new: Converter) -> Replacement:
    if op.type.rank > 1:
        return None
    address, type = element_address(new, op.base, op.indices), new.type(op.type)
    alignment = _alignment(new, op.alignment, op.base, op.result)
    if isinstance(op, vector.Load):
        return llvm.Load(address, alignment=alignment, nontemporal=op.nontemporal, type=type)
    return llvm.MaskedLoad(address, new[op.mask], new[op.pass_thru], alignment=alignment, type=type)


@lowerings.on(vector.Store, vector.MaskedStore)
def lower_store(op: vector.Store | vector.MaskedStore, new: Converter) -> Replacement:
    if op.value_to_store.type.rank > 1:
        return None
    address, row = element_address(new, op.base, op.indices), new[op.value_to_store]
    alignment = _alignment(new, op.alignment, op.base, op.value_to_store)
    if isinstance(op, vector.Store):
        return llvm.Store(row, address, alignment=alignment, nontemporal=op.nontemporal)
    return llvm.MaskedStore(row, address, new[op.mask], alignment=alignment)


def _lane_addresses(op: vector.Gather | vector.Scatter, new: Converter) -> Value | None:
    base = op.base.type
    if not isinstance(base, MemRefType) or not vector.has_unit_last_stride(base):
        return None
    if op.indices.type.rank > 1:
        return None
    first = element_address(new, op.base, op.offsets)
    pointers = op.indices.type.with_element_type(first.type)
    return new.emit(llvm.gep(first, new.type(base.element_type), [new[op.indices]], type=pointers))


@lowerings.on(vector.Gather)
def lower_gather(op: vector.Gather, new: Converter) -> Replacement:
    addresses = None if op.masking_op else _lane_addresses(op, new)
    if addresses is None:
        return None
    rest, alignment = new[op.pass_thru], _alignment(new, op.alignment, op.base, op.result)
    return llvm.MaskedGather(addresses, new[op.mask], [rest], alignment=alignment, type=rest.type)


@lowerings.on(vector.Scatter)
def lower_scatter(op: vector.Scatter, new: Converter) -> Replacement:
    addresses = _lane_addresses(op, new)
    if addresses is None:
        return None
    alignment = _alignment(new, op.alignment, op.base, op.value_to_store)
    return llvm.MaskedScatter(new[op.value_to_store], addresses, new[op.mask], alignment=alignment)


def _aligned_argument(alignment: int | None, position: int) -> list[DictionaryAttr] | None:
    """The attributes of three arguments, of which the address is at `position`."""
    if alignment is None or alignment == 1:
        return None
    aligned = DictionaryAttr({"llvm.align": IntegerAttr(alignment, I64)})
    return [aligned if i == position else DictionaryAttr({}) for i in range(3)]


@lowerings.on(vector.ExpandLoad)
def lower_expand_load(op: vector.ExpandLoad, new: Converter) -> Replacement:
    if op.type.rank > 1:
        return None
    address, rest = element_address(new, op.base, op.indices), new[op.pass_thru]
    attrs = _aligned_argument(op.alignment, 0)
    return llvm.MaskedExpandLoad(address, new[op.mask], rest, attrs, type=rest.type)


@lowerings.on(vector.CompressStore)
def lower_compress_store(op: vector.CompressStore, new: Converter) -> Replacement:
    if op.value_to_store.type.rank > 1:
        return None
    address, attrs = element_address(new, op.base, op.indices), _aligned_argument(op.alignment, 1)
    return llvm.MaskedCompressStore(new[op.value_to_store], address, new[op.mask], attrs)


@lowerings.on(vector.TypeCast)
def lower_type_cast(op: vector.TypeCast, new: Converter) -> Replacement:
    type, source = op.result.memref_type, Descriptor(new, new[op.memref])
    if not type.has_static_shape:
        return None
    result = Descriptor.empty(new, new.type(type))
    for pointer in ALLOCATED, ALIGNED:
        result.set(source.get(pointer), pointer)
    result.set(0, OFFSET)
    for axis, stride in enumerate(layout_of(type)[0]):
        result.set(type.shape[axis], SIZES, axis)
        result.set(stride, STRIDES, axis)
    return result.value
