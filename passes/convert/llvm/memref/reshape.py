"""The lowering of `memref.reshape`, whose sizes are read from memory."""

from __future__ import annotations

from pyopt.builtin import UnrealizedCast
from pyopt.dialects import llvm, memref
from pyopt.ir import DYNAMIC, INDEX, Value
from pyopt.ir.types import layout_of
from pyopt.passes.convert.llvm.descriptors import OFFSET, SIZES, STRIDES, Descriptor
from pyopt.passes.convert.llvm.memref.base import (
    Stored,
    allocate_unranked,
    element_address,
    index,
    lowerings,
    pointers_of,
    set_pointers,
)
from pyopt.rewrite import Converter, Replacement


@lowerings.on(memref.Reshape)
def lower_reshape(op: memref.Reshape, new: Converter) -> Replacement:
    return _to_known_rank(op, new) if op.type.has_rank else _to_unknown_rank(op, new)


def _to_known_rank(op: memref.Reshape, new: Converter) -> Value:
    result = Descriptor.empty(new, new.type(op.type))
    set_pointers(result, pointers_of(new, op.source))
    result.set(0, OFFSET)
    strides = layout_of(op.result.memref_type)[0]
    for dim, extent in reversed(list(enumerate(op.type.shape))):
        if strides[dim] != DYNAMIC:  # as the last always is
            stride = index(new, strides[dim])
        if extent == DYNAMIC:
            size = new.emit(memref.Load(op.shape, [index(new, dim)]))
            if size.type is not result.index_type:
                size = new.emit(UnrealizedCast([size], type=result.index_type))
        else:
            size = index(new, extent)
        result.set(size, SIZES, dim)
        result.set(stride, STRIDES, dim)
        stride = new.emit(llvm.Mul(stride, size))
    return result.value


def _to_unknown_rank(op: memref.Reshape, new: Converter) -> Value | None:
    if layout_of(op.shape.memref_type)[0] != (1,):
        return None
    index_type, size_type = new.type(INDEX), new.type(op.shape.type.element_type)
    rank = Descriptor(new, new[op.shape]).get(SIZES, 0)
    result, stored, _ = allocate_unranked(new, op.type, rank)
    for position, value in enumerate(_header_of(new, op.source)):
        stored.store(value, position)
    sizes = new.emit(llvm.gep(stored.address, stored.header(index_type), [0, SIZES]))
    strides = new.emit(llvm.gep(sizes, index_type, [rank]))
    shape, one = element_address(new, op.shape, ()), index(new, 1)
    last = new.emit(llvm.Sub(rank, one))

    # A loop from the last dimension to the first, which carries the stride. It ends the region.
    before, after = new.split_off_start(op), op.block
    before.region.remove(after)
    before.region.insert(after, None)
    header = new.add_block(before.region, [index_type] * 2, after)
    dim, stride = header.arguments
    remains = new.emit(llvm.ICmp("sge", dim, index(new, 0)))
    body = new.add_block(before.region, (), after)
    given = new.emit(llvm.Load(new.emit(llvm.gep(shape, size_type, [dim])), type=size_type))
    size = llvm.resize_integer(new, given, new.type(INDEX), is_signed=True)
    for value, array in ((size, sizes), (stride, strides)):
        new.insert(llvm.Store(value, new.emit(llvm.gep(array, index_type, [dim]))))
    next_stride = new.emit(llvm.Mul(stride, size))
    new.insert(llvm.Br(header, [new.emit(llvm.Sub(dim, one)), next_stride]))
    new.at_end(header)
    new.insert(llvm.CondBr(remains, body, [], after))
    new.at_end(before)
    new.insert(llvm.Br(header, [last, one]))
    return result


def _header_of(new: Converter, source: Value) -> list[Value]:
    """The two pointers and the offset."""
    if source.type.has_rank:
        return [*pointers_of(new, source), Descriptor(new, new[source]).get(OFFSET)]
    stored = Stored.behind(new, source)
    pointers = [stored.load(position) for position in range(OFFSET)]
    return [*pointers, new.emit(llvm.Load(stored.field(OFFSET), type=new.type(INDEX)))]
