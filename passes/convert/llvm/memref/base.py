"""The pass, and the address arithmetic that its lowerings share."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.hints import Iterable, Sequence
from pyopt.ir import DYNAMIC, I8, BaseMemRefType, MemRefType, Type, Value
from pyopt.ir.types import layout_of
from pyopt.passes.convert.llvm.base import LowerDescriptorsToLLVM
from pyopt.passes.convert.llvm.descriptors import (
    ALIGNED,
    ALLOCATED,
    RANK,
    RANKED,
    STRIDES,
    Descriptor,
    ranked_descriptor_size,
)
from pyopt.passes.convert.llvm.emit import empty_aggregate, index_constant
from pyopt.passes.convert.llvm.types import llvm_types
from pyopt.pipeline import option
from pyopt.rewrite import Converter, PatternSet
from pyopt.syntax import versions

_NO_OVERFLOW = frozenset(["nsw", "nuw"])
_WITHIN_BUFFER = llvm.INBOUNDS | {"nuw"}

lowerings = PatternSet()


class FinalizeMemRefToLLVM(
    LowerDescriptorsToLLVM, name="finalize-memref-to-llvm", consumes="memref", produces="llvm"
):
    """Lower buffers and access.

    Lowers memref ops, other than the views that --expand-strided-metadata takes apart.
    """

    display_name = "FinalizeMemRefToLLVMConversionPass"
    lowerings = lowerings
    use_aligned_alloc: bool = option(default=False, help="Call aligned_alloc instead of malloc.")
    use_generic_functions: bool = option(
        default=False, help="Allocate and free through _mlir_memref_to_llvm_* functions."
    )


def index(new: Converter, number: int) -> Value:
    return index_constant(new, number, llvm_types(new).index)


def pointer_type(new: Converter, type: Type) -> Type:
    """The type of the pointers to the elements of a memref."""
    assert isinstance(type, BaseMemRefType)
    pointer = llvm_types(new).pointer_to(type)
    return pointer or new.type(type.with_shape(()))  # which gives up, as there is no such type


def size_of(new: Converter, element: Type, count: Value | int = 1, null: Type = llvm.PTR) -> Value:
    """The bytes that `count` elements take: how far they reach from a null pointer."""
    end = new.emit(llvm.gep(new.emit(llvm.Zero(type=null)), new.type(element), [count]))
    return new.emit(llvm.PtrToInt(end, type=llvm_types(new).index))


def element_address(
    new: Converter, memref: Value, indices: Iterable[Value], in_bounds: bool = False
) -> Value:
    """The address of an element. `memref` and `indices` are the unconverted values."""
    type, descriptor = memref.memref_type, Descriptor(new, new[memref])
    element, strides = new.type(type.element_type), layout_of(type)[0]
    base = descriptor.first_element(type, element)
    in_bounds = in_bounds and versions.element_addresses_have_flags()
    # A negative stride goes below the first element, which the flags would make undefined.
    in_bounds = in_bounds and not any(DYNAMIC < stride < 0 for stride in strides)
    flags = _NO_OVERFLOW if in_bounds else frozenset()
    position: Value | None = None
    for dim, subscript in enumerate(indices):
        step = new[subscript]
        if strides[dim] != 1:
            stride = descriptor.static_or_get(strides[dim], STRIDES, dim)
            step = new.emit(llvm.Mul(step, stride, flags))
        position = step if position is None else new.emit(llvm.Add(position, step, flags))
    if position is None:
        return base
    return new.emit(llvm.gep(base, element, [position], _WITHIN_BUFFER if in_bounds else flags))


def start_descriptor(new: Converter, type: Type, pointers: Sequence[Value]) -> Descriptor:
    """A descriptor for the memref `type` with only its two pointers."""
    descriptor = Descriptor.empty(new, new.type(type))
    set_pointers(descriptor, pointers)
    return descriptor


def set_pointers(descriptor: Descriptor, pointers: Sequence[Value]) -> None:
    descriptor.set(pointers[0], ALLOCATED)
    descriptor.set(pointers[1], ALIGNED)


def pointers_of(new: Converter, memref: Value) -> list[Value]:
    """The allocated and the aligned pointer of a memref, ranked or not."""
    descriptor = Descriptor(new, new[memref])
    if isinstance(memref.type, MemRefType):
        return [descriptor.get(ALLOCATED), descriptor.get(ALIGNED)]
    stored = Stored.behind(new, memref)
    return [stored.load(ALLOCATED), stored.load(ALIGNED)]


class Stored:
    """The ranked descriptor that an unranked memref keeps in memory."""

    def __init__(self, new: Converter, address: Value, memref: Type) -> None:
        self.new = new
        self.address = address
        self.pointer = pointer_type(new, memref)

    @classmethod
    def behind(cls, new: Converter, memref: Value) -> Stored:
        return cls(new, Descriptor(new, new[memref]).get(RANKED), memref.type)

    def field(self, position: int) -> Value:
        """The address of either pointer, or of the offset."""
        if position == ALLOCATED:
            return self.address
        return self.new.emit(llvm.gep(self.address, self.pointer, [position]))

    def load(self, position: int) -> Value:
        """Either pointer."""
        return self.new.emit(llvm.Load(self.field(position), type=self.pointer))

    def store(self, value: Value, position: int) -> None:
        self.new.insert(llvm.Store(value, self.field(position)))

    def header(self, *rest: Type) -> Type:
        """The struct of the pointers and the offset, and then of `rest`."""
        return llvm.StructType((self.pointer, self.pointer, llvm_types(self.new).index, *rest))


def allocate_unranked(new: Converter, type: Type, rank: Value) -> tuple[Value, Stored, Value]:
    """An unranked memref, the blank descriptor on the stack behind it, and that one's bytes."""
    unranked = Descriptor(new, empty_aggregate(new, new.type(type)))
    unranked.set(rank, RANK)
    size = ranked_descriptor_size(new, unranked.value, llvm_types(new).pointer_bytes(type))
    address = new.emit(llvm.Alloca(size, I8, type=llvm.PTR))
    unranked.set(address, RANKED)
    return unranked.value, Stored(new, address, type), size
