"""The sizes of the dialect's types, under the data layout that holds at an op."""

from __future__ import annotations

from pyopt.dialects.dlti import DataLayoutSpecAttr
from pyopt.dialects.llvm.layout_spec import entry_text
from pyopt.dialects.llvm.types import ArrayType, PointerType, StructType, is_float, is_vector
from pyopt.hints import Sequence
from pyopt.ir import (
    INDEX,
    Attribute,
    FloatType,
    IntegerAttr,
    IntegerType,
    Operation,
    StringAttr,
    Type,
    VectorType,
)
from pyopt.llvmir import types
from pyopt.llvmir.layout import DataLayout
from pyopt.llvmir.types import IRType

_shapes: dict[Type, IRType | None] = {}
_sizes: dict[tuple[Attribute, ...], Sizes] = {}


def field_type(aggregate: Type, index: int) -> Type:
    if isinstance(aggregate, StructType):
        return aggregate.fields[index]
    assert isinstance(aggregate, ArrayType)
    return aggregate.element


def is_sized(type: Type) -> bool:
    """Whether the size of `type` is known and constant."""
    return _shape(type) is not None


def _shape(type: Type) -> IRType | None:
    """An LLVM type that is laid out as `type` is."""
    if type not in _shapes:
        _shapes[type] = None  # a struct that contains itself has no size
        _shapes[type] = _new_shape(type)
    return _shapes[type]


def _new_shape(type: Type) -> IRType | None:
    match type:
        case IntegerType():
            return types.integer_type(type.width)
        case FloatType() if is_float(type):
            return types.float_type(type.name)
        case PointerType():
            return types.pointer_type(type.address_space)
        case VectorType() if is_vector(type) and not type.is_scalable:
            element = _shape(type.element_type)
            return element and types.vector_type(element, type.shape[0])
        case ArrayType():
            element = _shape(type.element)
            return element and types.array_type(element, type.size)
        case StructType() if not type.is_opaque:
            fields = [shape for shape in map(_shape, type.fields) if shape is not None]
            if len(fields) == len(type.fields):
                # Named, since nested structs can be exponentially long when spelled out.
                body = types.struct_type(fields, type.is_packed)
                return types.named_struct_type(f"s{id(type)}", body)
    return None


def _sized(type: Type) -> IRType:
    shape = _shape(type)
    assert shape is not None
    return shape


class Sizes:
    """Answers in bytes, for the types that `is_sized` accepts."""

    def __init__(self, layout: DataLayout, index_width: int = 64) -> None:
        self._layout = layout
        self.index_width = index_width
        self._offsets: dict[Type, list[int]] = {}
        self.is_big_endian = layout.is_big_endian
        self.stack_alignment = layout.stack_alignment

    def bits(self, type: Type) -> int:
        """The width of a scalar or vector."""
        return self._layout.bits(_sized(type))

    def size(self, type: Type) -> int:
        """How much a load or store touches."""
        return self._layout.stored_size(_sized(type))

    def stride(self, type: Type) -> int:
        return self._layout.size(_sized(type))

    def alignment(self, type: Type) -> int:
        return self._layout.alignment(_sized(type))

    def offsets(self, aggregate: Type) -> list[int]:
        """Where each field of a struct, or element of an array, starts."""
        if isinstance(aggregate, ArrayType):
            return [index * self.stride(aggregate.element) for index in range(aggregate.size)]
        if aggregate not in self._offsets:
            self._offsets[aggregate] = self._layout.offsets(_sized(aggregate))[:-1]
        return self._offsets[aggregate]


def sizes_at(op: Operation, names: Sequence[str] = ("llvm.data_layout", "dlti.dl_spec")) -> Sizes:
    """Follows the attributes called `names` on `op` and around it; the innermost wins."""
    around = [outer.attr(name) for outer in [*reversed(op.ancestors), op] for name in names]
    layouts = tuple([layout for layout in around if layout is not None])
    if layouts not in _sizes:
        _sizes[layouts] = _combined(layouts)
    return _sizes[layouts]


def _combined(layouts: Sequence[Attribute]) -> Sizes:
    parts: list[str | None] = []
    index_width = 64
    for layout in layouts:
        if isinstance(layout, StringAttr):
            parts.append(layout.value)
        elif isinstance(layout, DataLayoutSpecAttr):
            parts += [entry_text(entry.key, entry.value) for entry in layout.entries]
            if isinstance(width := layout.get(INDEX), IntegerAttr):
                index_width = width.value
    return Sizes(DataLayout("-".join(filter(None, parts))), index_width)
