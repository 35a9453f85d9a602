"""Memref descriptors: the structs that stand for memrefs in the llvm dialect."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, MemRefType, Type, Value
from pyopt.ir.types import layout_of
from pyopt.passes.convert.llvm.emit import empty_aggregate, index_constant
from pyopt.rewrite import Builder

ALLOCATED, ALIGNED, OFFSET, SIZES, STRIDES = range(5)
RANK, RANKED = range(2)  # the fields for an unranked memref; the second points to a descriptor


class Descriptor:
    """Reads and fills in `(allocated, aligned, offset, sizes, strides)`, with an op each time."""

    def __init__(self, b: Builder, value: Value) -> None:
        self.b = b
        self.value = value

    @classmethod
    def empty(cls, b: Builder, type: Type) -> Descriptor:
        return cls(b, empty_aggregate(b, type))

    @staticmethod
    def is_static(type: Type) -> bool:
        """Whether a pointer and the memref type say all that a descriptor would."""
        layout = type.strides_and_offset() if isinstance(type, MemRefType) else None
        return layout is not None and DYNAMIC not in (*type.shape, *layout[0], layout[1])

    @classmethod
    def of_pointer(
        cls,
        b: Builder,
        type: Type,
        memref: MemRefType,
        allocated: Value,
        aligned: Value | None = None,
    ) -> Descriptor:
        """The descriptor, of the struct `type`, for a static `memref`."""
        strides, offset = layout_of(memref)
        descriptor = cls.empty(b, type)
        descriptor.set(allocated, ALLOCATED)
        descriptor.set(aligned or allocated, ALIGNED)
        descriptor.set(offset, OFFSET)
        for dimension, size in enumerate(memref.shape):
            descriptor.set(size, SIZES, dimension)
            descriptor.set(strides[dimension], STRIDES, dimension)
        return descriptor

    @property
    def index_type(self) -> Type:
        assert isinstance(self.value.type, llvm.StructType)
        return self.value.type.fields[OFFSET]

    def get(self, *position: int) -> Value:
        """As in `get(ALIGNED)` and `get(SIZES, 0)`."""
        return self.b.emit(llvm.ExtractValue(self.value, position))

    def set(self, item: Value | int, *position: int) -> None:
        if isinstance(item, int):
            item = index_constant(self.b, item, self.index_type)
        self.value = self.b.emit(llvm.InsertValue(self.value, item, position))

    def static_or_get(self, number: int, *position: int) -> Value:
        """`number` if the memref type knows it, and otherwise what the descriptor holds."""
        if number == DYNAMIC:
            return self.get(*position)
        return index_constant(self.b, number, self.index_type)

    def first_element(self, memref: MemRefType, element: Type) -> Value:
        """The aligned pointer plus the offset. `element` is the converted element type."""
        pointer, offset = self.get(ALIGNED), layout_of(memref)[1]
        if not offset:
            return pointer
        return self.b.emit(llvm.gep(pointer, element, [self.static_or_get(offset, OFFSET)]))


def _positions(type: Type) -> list[tuple[int, ...]]:
    """Where each scalar of a ranked or unranked descriptor is, in the order of a call."""
    assert isinstance(type, llvm.StructType)
    positions: list[tuple[int, ...]] = []
    for index, field in enumerate(type.fields):
        positions += (
            [(index, i) for i in range(field.size)]
            if isinstance(field, llvm.ArrayType)
            else [(index,)]
        )
    return positions


def pack_descriptor(b: Builder, type: Type, values: Sequence[Value]) -> Value:
    descriptor = Descriptor.empty(b, type)
    pairs = list(zip(_positions(type), values))
    for position, value in sorted(pairs, key=lambda pair: pair[0][1:]):  # dimension by dimension
        descriptor.set(value, *position)
    return descriptor.value


def unpack_descriptor(b: Builder, value: Value) -> list[Value]:
    return [b.emit(llvm.ExtractValue(value, position)) for position in _positions(value.type)]


def ranked_descriptor_size(b: Builder, unranked: Value, pointer_bytes: int) -> Value:
    """The bytes taken by the descriptor that an unranked memref points to."""
    assert isinstance(unranked.type, llvm.StructType)
    index = unranked.type.fields[RANK]
    one, two, index_size, pointer_size = [
        index_constant(b, number, index) for number in (1, 2, (index.width + 7) // 8, pointer_bytes)
    ]
    pointers = b.emit(llvm.Mul(two, pointer_size))
    extents = b.emit(llvm.Mul(two, b.emit(llvm.ExtractValue(unranked, (RANK,)))))
    indices = b.emit(llvm.Mul(b.emit(llvm.Add(extents, one)), index_size))
    return b.emit(llvm.Add(pointers, indices))
