"""Lowerings of allocations and globals."""

from __future__ import annotations

from math import prod

from pyopt.dialects import llvm, memref
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import merge_mixed
from pyopt.ir import (
    DYNAMIC,
    UNIT,
    BaseMemRefType,
    ComplexType,
    DenseElementsAttr,
    FloatType,
    IndexType,
    IntegerType,
    MemRefType,
    Type,
    Value,
    VectorType,
)
from pyopt.passes.convert.llvm.base import options_of
from pyopt.passes.convert.llvm.descriptors import ALLOCATED, OFFSET, SIZES, STRIDES, Descriptor
from pyopt.passes.convert.llvm.emit import index_constant
from pyopt.passes.convert.llvm.memref.base import (
    FinalizeMemRefToLLVM,
    Stored,
    index,
    lowerings,
    pointer_type,
    size_of,
    start_descriptor,
)
from pyopt.passes.convert.llvm.runtime import call_external
from pyopt.passes.convert.llvm.types import LLVMTypes, llvm_types
from pyopt.rewrite import Converter, Replacement

_GENERIC_FUNCTIONS = {
    "malloc": "_mlir_memref_to_llvm_alloc",
    "aligned_alloc": "_mlir_memref_to_llvm_aligned_alloc",
    "free": "_mlir_memref_to_llvm_free",
}
_LEAST_ALIGNMENT = 16
NEVER_ALLOCATED = 0xDEADBEEF  # stands out in a debugger if someone frees a global


class RowMajor:
    """The sizes, the strides and the number of elements of a new buffer, as values."""

    def __init__(self, new: Converter, type: Type, dynamic_sizes: Sequence[Value] = ()) -> None:
        self.new = new
        self.type = type
        self.sizes = [
            index(new, size) if isinstance(size, int) else new[size]
            for size in merge_mixed(type.shape, dynamic_sizes)
        ]
        self.strides: list[Value] = []
        self.count, known = index(new, 1), 1
        for extent, size in zip(reversed(type.shape), reversed(self.sizes)):
            self.strides.insert(0, self.count)
            is_first = known == 1
            is_known = DYNAMIC not in (known, extent) and known * extent < -DYNAMIC
            known = known * extent if is_known else DYNAMIC
            if is_first:
                self.count = size
            elif known == DYNAMIC:
                self.count = new.emit(llvm.Mul(self.count, size))
            else:
                self.count = index(new, known)

    def descriptor(self, allocated: Value, aligned: Value) -> Value:
        descriptor = start_descriptor(self.new, self.type, (allocated, aligned))
        descriptor.set(0, OFFSET)
        for field, values in ((SIZES, self.sizes), (STRIDES, self.strides)):
            for dim, value in enumerate(values):
                descriptor.set(value, field, dim)
        return descriptor.value


def _is_plain(new: Converter, type: MemRefType) -> bool:
    return type.has_identity_layout and llvm_types(new).convert(type) is not None


def _call(new: Converter, name: str, arguments: Sequence[Value], result: Type) -> Sequence[Value]:
    if options_of(new, FinalizeMemRefToLLVM).use_generic_functions:
        name = _GENERIC_FUNCTIONS[name]
    return call_external(new, name, arguments, result).results


def _as_pointer(new: Converter, pointer: Value, type: Type) -> Value:
    return pointer if pointer.type is type else new.emit(llvm.AddrSpaceCast(pointer, type=type))


def _round_up(new: Converter, number: Value, multiple: Value) -> Value:
    bumped = new.emit(llvm.Add(number, new.emit(llvm.Sub(multiple, index(new, 1)))))
    return new.emit(llvm.Sub(bumped, new.emit(llvm.URem(bumped, multiple))))


def _power_of_two_from(number: int) -> int:
    return 1 << (number - 1).bit_length()


def _bytes_of(type: Type, types: LLVMTypes) -> int:
    """The size of an element; 1 for a type that does not say."""
    match type:
        case VectorType():
            lanes = _power_of_two_from(type.shape[-1]) if type.rank else 1
            return prod(type.shape[:-1]) * lanes * _bytes_of(type.element_type, types)
        case ComplexType():
            part = _bytes_of(type.part_type, types)
            return _power_of_two_from(part) + part
        case BaseMemRefType():
            pointers, indices = (2, 1 + 2 * type.rank) if type.has_rank else (1, 1)
            return pointers * types.pointer_bytes(type) + indices * _bytes_of(types.index, types)
        case IndexType():
            return _bytes_of(types.index, types)
    return max((type.width + 7) // 8, 1)


def _malloc(new: Converter, op: memref.Alloc, size: Value) -> tuple[Value, Value]:
    """Asks for more than `size`, so that the start can be rounded up."""
    element, alignment = op.type.element_type, None
    is_signless = isinstance(element, IntegerType) and not element.signedness
    if op.alignment is not None:
        alignment = index(new, op.alignment)
    elif not (is_signless or isinstance(element, IndexType | FloatType)):
        alignment = size_of(new, element)
    if alignment is not None:
        size = new.emit(llvm.Add(size, alignment))
    (start,) = _call(new, "malloc", [size], llvm.PTR)
    start = _as_pointer(new, start, pointer_type(new, op.type))
    if alignment is None:
        return start, start
    address = _round_up(new, new.emit(llvm.PtrToInt(start, type=size.type)), alignment)
    return start, new.emit(llvm.IntToPtr(address, type=start.type))


def _aligned_alloc(new: Converter, op: memref.Alloc, size: Value) -> tuple[Value, Value]:
    """The C function takes only sizes that are multiples of the alignment."""
    element_size = _bytes_of(op.type.element_type, llvm_types(new))
    boundary = op.alignment or max(_LEAST_ALIGNMENT, _power_of_two_from(element_size))
    alignment = index(new, boundary)
    if element_size * prod([n for n in op.type.shape if n != DYNAMIC]) % boundary:
        size = _round_up(new, size, alignment)
    (start,) = _call(new, "aligned_alloc", [alignment, size], llvm.PTR)
    start = _as_pointer(new, start, pointer_type(new, op.type))
    return start, start


@lowerings.on(memref.Alloc)
def lower_alloc(op: memref.Alloc, new: Converter) -> Replacement:
    if not _is_plain(new, op.memref.memref_type):
        return None
    buffer = RowMajor(new, op.type, op.dynamic_sizes)
    size = size_of(new, op.type.element_type, buffer.count)
    allocate = (
        _aligned_alloc if options_of(new, FinalizeMemRefToLLVM).use_aligned_alloc else _malloc
    )
    return buffer.descriptor(*allocate(new, op, size))


@lowerings.on(memref.Alloca)
def lower_alloca(op: memref.Alloca, new: Converter) -> Replacement:
    if not _is_plain(new, op.memref.memref_type):
        return None
    buffer = RowMajor(new, op.type, op.dynamic_sizes)
    element, pointer = new.type(op.type.element_type), pointer_type(new, op.type)
    start = new.emit(llvm.Alloca(buffer.count, element, op.alignment, type=pointer))
    return buffer.descriptor(start, start)


@lowerings.on(memref.Dealloc)
def lower_dealloc(op: memref.Dealloc, new: Converter) -> Replacement:
    if op.memref.type.has_rank:
        start = Descriptor(new, new[op.memref]).get(ALLOCATED)
    else:
        start = Stored.behind(new, op.memref).load(ALLOCATED)
    return _call(new, "free", [_as_pointer(new, start, llvm.PTR)], llvm.VOID)


@lowerings.on(memref.AllocaScope)
def lower_alloca_scope(op: memref.AllocaScope, new: Converter) -> Replacement:
    """The body runs between saving and restoring the stack pointer."""
    types, body = new.types(op.types), op.body.entry
    exit = body.terminator
    stack = new.emit(llvm.StackSave(type=llvm.PTR))
    before, after = new.split_off_start(op), op.block
    if types:
        rest, after = after, new.add_block(before.region, types, after)
        new.insert(llvm.Br(rest))
    before.region.take_blocks(op.body, after)
    new.at_end(before)
    new.insert(llvm.Br(body))
    new.before(exit)
    new.insert(llvm.StackRestore(stack))
    new.insert(llvm.Br(after, new.all(exit.operands)))
    new.erase(exit)
    return after.arguments


def _storage_type(new: Converter, type: Type) -> Type:
    storage = new.type(type.element_type)
    for size in reversed(type.shape):
        storage = llvm.ArrayType(storage, size)
    return storage


@lowerings.on(memref.Global)
def lower_global(op: memref.Global, new: Converter) -> Replacement:
    type, value = op.global_type, op.initial_value
    if not _is_plain(new, type):
        return None
    if not type.rank and isinstance(value, DenseElementsAttr):
        value = value.element_attr(0)
    storage, pointer = _storage_type(new, type), pointer_type(new, type)
    assert isinstance(pointer, llvm.PointerType)
    variable = llvm.Global(
        storage,
        op.sym_name,
        "external" if op.visibility == "public" else "private",
        None if value is UNIT else value,
        constant=op.constant,
        alignment=op.alignment,
        addr_space=pointer.address_space,
    )
    new.insert(variable)
    if value is UNIT:
        new.add_block(variable.regions[0])
        new.insert(llvm.Return(new.emit(llvm.Undef(type=storage))))
    return []


@lowerings.on(memref.GetGlobal)
def lower_get_global(op: memref.GetGlobal, new: Converter) -> Replacement:
    if not _is_plain(new, op.result.memref_type):
        return None
    buffer, pointer = RowMajor(new, op.type), pointer_type(new, op.type)
    size_of(new, op.type.element_type, buffer.count)  # unused, but part of the usual output
    address = new.emit(llvm.AddressOf(op.global_name, type=pointer))
    first = new.emit(llvm.gep(address, _storage_type(new, op.type), [0] * (op.type.rank + 1)))
    allocated = new.emit(
        llvm.IntToPtr(
            index_constant(
                new, NEVER_ALLOCATED, IntegerType(8 * llvm_types(new).pointer_bytes(op.type))
            ),
            type=pointer,
        )
    )
    return buffer.descriptor(allocated, first)
