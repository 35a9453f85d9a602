"""Loads and stores of one row."""

from __future__ import annotations

from pyopt.dialects import llvm, memref, vector
from pyopt.ir import (
    I64,
    DictionaryAttr,
    IntegerAttr,
    IntegerType,
    MemRefType,
    Operation,
    Type,
    Value,
)
from pyopt.ir.types import layout_of
from pyopt.passes.convert.llvm.base import options_of
from pyopt.passes.convert.llvm.descriptors import (
    ALIGNED,
    ALLOCATED,
    OFFSET,
    SIZES,
    STRIDES,
    Descriptor,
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


def _stored_type(new: Converter, base: Value, row: Value) -> Type:
    """LLVM packs the bits of a row, so one of padded elements is moved as wider integers."""
    type, element = new.type(row.type), base.type.element_type
    if not vector.has_padding(element) or vector.dims_of(type) == [vector.UNIT_DIM]:
        return type
    if isinstance(base.producer, (memref.Alloc, memref.Alloca)):  # perhaps never read back
        kinds = {user.__class__ for user in base.users if user is not new[base].producer}
        kinds.discard(memref.Dealloc)
        if kinds <= {vector.Load, vector.MaskedLoad} or kinds <= {vector.Store, vector.MaskedStore}:
            return type
    alignment = min(max(1 << (element.width - 1).bit_length(), 8), 128)
    return type.with_element_type(IntegerType(element.width + -element.width % alignment))


def _resized(new: Converter, row: Value, type: Type) -> Value:
    """`row` with the padding of its elements added or dropped."""
    if row.type is type:
        return row
    source, target = [
        each.with_element_type(IntegerType(each.element_type.width)) for each in (row.type, type)
    ]
    bits = llvm.resize_integer(new, llvm.reinterpret(new, row, source), target, is_signed=False)
    return llvm.reinterpret(new, bits, type)


@lowerings.on(vector.Load, vector.MaskedLoad, vector.ExpandLoad)
def lower_load(
    op: vector.Load | vector.MaskedLoad | vector.ExpandLoad, new: Converter
) -> Replacement:
    if op.type.rank > 1:
        return None
    address, type = element_address(new, op.base, op.indices), _stored_type(new, op.base, op.result)
    alignment = _alignment(new, op.alignment, op.base, op.result)
    load: Operation
    if isinstance(op, vector.Load):
        load = llvm.Load(address, alignment=alignment, nontemporal=op.nontemporal, type=type)
    else:
        mask, rest = new[op.mask], _resized(new, new[op.pass_thru], type)
        if isinstance(op, vector.MaskedLoad):
            load = llvm.MaskedLoad(address, mask, rest, alignment=alignment, type=type)
        else:
            attrs = _aligned_argument(op.alignment, 0)
            load = llvm.MaskedExpandLoad(address, mask, rest, attrs, type=type)
    return _resized(new, new.emit(load), new.type(op.type))


@lowerings.on(vector.Store, vector.MaskedStore, vector.CompressStore)
def lower_store(
    op: vector.Store | vector.MaskedStore | vector.CompressStore, new: Converter
) -> Replacement:
    stored = op.value_to_store
    if stored.type.rank > 1:
        return None
    address = element_address(new, op.base, op.indices)
    row = _resized(new, new[stored], _stored_type(new, op.base, stored))
    alignment = _alignment(new, op.alignment, op.base, stored)
    if isinstance(op, vector.Store):
        return llvm.Store(row, address, alignment=alignment, nontemporal=op.nontemporal)
    if isinstance(op, vector.MaskedStore):
        return llvm.MaskedStore(row, address, new[op.mask], alignment=alignment)
    return llvm.MaskedCompressStore(row, address, new[op.mask], _aligned_argument(op.alignment, 1))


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
