"""Lowerings of the ops that make one descriptor from another, or read one."""

from __future__ import annotations

from pyopt.dialects import llvm, memref
from pyopt.interfaces.mixed import Mixed, constant_int, merge_mixed
from pyopt.ir import DYNAMIC, I1, I8, INDEX, ArrayAttr, Operation, StringAttr, Value, bool_attr
from pyopt.ir.types import layout_of
from pyopt.passes.convert.llvm.descriptors import (
    ALIGNED,
    ALLOCATED,
    OFFSET,
    RANK,
    RANKED,
    SIZES,
    STRIDES,
    Descriptor,
    pack_descriptor,
    unpack_descriptor,
)
from pyopt.passes.convert.llvm.emit import pack_struct, spill
from pyopt.passes.convert.llvm.memref.base import (
    Stored,
    allocate_unranked,
    element_address,
    index,
    lowerings,
    pointer_type,
    pointers_of,
    set_pointers,
)
from pyopt.passes.convert.llvm.types import llvm_types
from pyopt.rewrite import Converter, Replacement


def _converted(new: Converter, item: Mixed) -> Value:
    return index(new, item) if isinstance(item, int) else new[item]


@lowerings.on(memref.Cast)
def lower_cast(op: memref.Cast, new: Converter) -> Replacement:
    source, type = new[op.source], new.type(op.type)
    if not op.type.has_rank:
        address = spill(new, source, new.type(INDEX))
        return pack_struct(new, type, [index(new, op.source.type.rank), address])
    if not op.source.type.has_rank:
        return llvm.Load(Descriptor(new, source).get(RANKED), type=type)
    return source


@lowerings.on(memref.MemorySpaceCast)
def lower_memory_space_cast(op: memref.MemorySpaceCast, new: Converter) -> Replacement:
    pointer = pointer_type(new, op.type)

    def moved(pointers: list[Value]) -> list[Value]:
        return [new.emit(llvm.AddrSpaceCast(value, type=pointer)) for value in pointers]

    if op.type.has_rank:
        fields = unpack_descriptor(new, new[op.source])
        return pack_descriptor(new, new.type(op.type), moved(fields[:OFFSET]) + fields[OFFSET:])
    rank = Descriptor(new, new[op.source]).get(RANK)
    source = Stored.behind(new, op.source)
    result, target, size = allocate_unranked(new, op.type, rank)
    for position, value in enumerate(moved([source.load(ALLOCATED), source.load(ALIGNED)])):
        target.store(value, position)
    read, written = source.field(OFFSET), target.field(OFFSET)
    rest = new.emit(llvm.Sub(size, index(new, 2 * llvm_types(new).pointer_bytes(op.type))))
    new.insert(llvm.Memcpy(written, read, rest, False))
    return result


@lowerings.on(memref.ReinterpretCast)
def lower_reinterpret_cast(op: memref.ReinterpretCast, new: Converter) -> Replacement:
    result = Descriptor.empty(new, new.type(op.type))
    set_pointers(result, pointers_of(new, op.source))
    result.set(_converted(new, op.mixed_offsets[0]), OFFSET)
    for dim, (size, stride) in enumerate(zip(op.mixed_sizes, op.mixed_strides)):
        result.set(_converted(new, size), SIZES, dim)
        result.set(_converted(new, stride), STRIDES, dim)
    return result.value


@lowerings.on(memref.Transpose)
def lower_transpose(op: memref.Transpose, new: Converter) -> Replacement:
    source = Descriptor(new, new[op.source])
    if op.permutation.is_identity:
        return source.value
    result = Descriptor.empty(new, new.type(op.type))
    for field in (ALLOCATED, ALIGNED, OFFSET):
        result.set(source.get(field), field)
    for dim, origin in enumerate(op.permutation.dim_positions):
        for field in (SIZES, STRIDES):
            result.set(source.get(field, origin), field, dim)
    return result.value


@lowerings.on(memref.View)
def lower_view(op: memref.View, new: Converter) -> Replacement:
    source, result = Descriptor(new, new[op.source]), Descriptor.empty(new, new.type(op.type))
    result.set(source.get(ALLOCATED), ALLOCATED)
    result.set(new.emit(llvm.gep(source.get(ALIGNED), I8, [new[op.byte_shift]])), ALIGNED)
    result.set(0, OFFSET)
    sizes, strides = merge_mixed(op.type.shape, op.sizes), layout_of(op.result.memref_type)[0]
    inner: list[Value] = []  # the stride and size of the dimension before
    for dim in reversed(range(len(sizes))):
        size = _converted(new, sizes[dim])
        result.set(size, SIZES, dim)
        is_known = strides[dim] != DYNAMIC
        stride = index(new, strides[dim]) if is_known else new.emit(llvm.Mul(inner[0], inner[1]))
        result.set(stride, STRIDES, dim)
        inner = [stride, size]
    return result.value


# Promises


def _assumption(condition: Value, tag: str, *values: Value) -> Operation:
    return llvm.Assume(condition, [values], ArrayAttr([StringAttr(tag)]))


@lowerings.on(memref.AssumeAlignment)
def lower_assume_alignment(op: memref.AssumeAlignment, new: Converter) -> Replacement:
    first = element_address(new, op.memref, ())
    true = new.emit(llvm.Constant(bool_attr(True), type=I1))
    new.insert(_assumption(true, "align", first, index(new, op.alignment)))
    return new[op.memref]


@lowerings.on(memref.DistinctObjects)
def lower_distinct_objects(op: memref.DistinctObjects, new: Converter) -> Replacement:
    if len(op.memrefs) > 1:
        starts = [element_address(new, value, ()) for value in op.memrefs]
        true = new.emit(llvm.Constant(bool_attr(True), type=I1))
        for position, start in enumerate(starts):
            for other in starts[position + 1 :]:
                new.insert(_assumption(true, "separate_storage", start, other))
    return new.all(op.memrefs)


# Queries


@lowerings.on(memref.Rank)
def lower_rank(op: memref.Rank, new: Converter) -> Replacement:
    type = op.memref.type
    return index(new, type.rank) if type.has_rank else Descriptor(new, new[op.memref]).get(RANK)


@lowerings.on(memref.Dim)
def lower_dim(op: memref.Dim, new: Converter) -> Replacement:
    type, position, index_type = op.source.type, new[op.dimension], new.type(INDEX)
    if not type.has_rank:
        stored = Stored.behind(new, op.source)
        offset = new.emit(llvm.gep(stored.address, stored.header(), [0, OFFSET]))
        distance = new.emit(llvm.Add(index(new, 1), position))
        return llvm.Load(new.emit(llvm.gep(offset, index_type, [distance])), type=index_type)
    source, dim = Descriptor(new, new[op.source]), constant_int(op.dimension)
    if dim is not None and 0 <= dim < type.rank:
        return source.static_or_get(type.shape[dim], SIZES, dim)
    one, sizes = index(new, 1), source.get(SIZES)
    table = new.emit(llvm.Alloca(one, sizes.type, type=llvm.PTR))
    new.insert(llvm.Store(sizes, table))
    return llvm.Load(new.emit(llvm.gep(table, sizes.type, [0, position])), type=index_type)


@lowerings.on(memref.ExtractAlignedPointerAsIndex)
def lower_aligned_pointer(op: memref.ExtractAlignedPointerAsIndex, new: Converter) -> Replacement:
    if op.source.type.has_rank:
        pointer = Descriptor(new, new[op.source]).get(ALIGNED)
    else:
        pointer = Stored.behind(new, op.source).load(ALIGNED)
    return llvm.PtrToInt(pointer, type=new.type(INDEX))


@lowerings.on(memref.ExtractStridedMetadata)
def lower_strided_metadata(op: memref.ExtractStridedMetadata, new: Converter) -> Replacement:
    source, type = Descriptor(new, new[op.source]), op.base_buffer.memref_type
    base = Descriptor.of_pointer(new, new.type(type), type, *pointers_of(new, op.source))
    offset, dims = source.get(OFFSET), range(op.source.type.rank)
    return [base.value, offset, *[source.get(f, dim) for f in (SIZES, STRIDES) for dim in dims]]
