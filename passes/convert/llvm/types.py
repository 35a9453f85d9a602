"""What builtin types become in the llvm dialect."""

from __future__ import annotations

from pyopt.builtin import UnrealizedCast
from pyopt.dialects import llvm
from pyopt.dialects.llvm.sizes import Sizes
from pyopt.hints import Any, Callable, Sequence
from pyopt.ir import (
    INDEX,
    Attribute,
    BaseMemRefType,
    ComplexType,
    FloatType,
    FunctionType,
    IntegerAttr,
    IntegerType,
    MemRefType,
    SymbolTables,
    Type,
    UnrankedMemRefType,
    Value,
    VectorType,
)
from pyopt.llvmir.layout import DataLayout
from pyopt.llvmir.tables import late_types, type_conversions
from pyopt.passes.convert.llvm.descriptors import Descriptor, pack_descriptor
from pyopt.rewrite import Builder, Converter, TypeConverter


class LLVMTypes(TypeConverter):
    """With `bare_pointers`, functions pass a memref as one pointer instead of a descriptor."""

    def __init__(
        self, index_width: int = 64, sizes: Sizes | None = None, bare_pointers: bool = False
    ) -> None:
        super().__init__()
        self.index: Type = IntegerType(index_width)
        self.sizes = sizes or Sizes(DataLayout())
        self.bare_pointers = bare_pointers
        self.converts_late_types = True
        self.symbols = SymbolTables()
        self.spaces: dict[Attribute | None, int] = {None: 0}  # those that are not numbers
        self.own_rules: dict[type[Type], Callable[[Any], Type | None]] = {}  # of one lowering

    def rule(self, type: Type) -> Type | None:
        match type:
            case _ if type is INDEX:
                return self.index
            case IntegerType():
                return IntegerType(type.width)
            case FloatType() if type.width <= 8:
                return IntegerType(type.width)
            case ComplexType():
                part = self.convert(type.part_type)
                return part and llvm.StructType((part, part))
            case FunctionType():
                return llvm.PTR
            case VectorType():
                return self._vector(type)
            case MemRefType():
                return self._descriptor(type)
            case UnrankedMemRefType():
                return self.convert(type.element_type) and llvm.StructType((self.index, llvm.PTR))
        if rule := self.own_rules.get(type.__class__):
            return rule(type)
        if llvm.is_compatible(type):
            return type
        conversion = type_conversions.for_type(type)
        if type.__class__ in late_types and not self.converts_late_types:
            return None
        return self.convert(conversion(type)) if conversion else self._aggregate(type)

    def _aggregate(self, type: Type) -> Type | None:
        if not isinstance(type, llvm.StructType | llvm.ArrayType | llvm.FunctionType):
            return None
        parts = self.convert_all([part for part in type.parts() if isinstance(part, Type)])
        rebuilt = None if parts is None else type.with_parts([*parts])
        return rebuilt if isinstance(rebuilt, Type) else None

    def _vector(self, type: VectorType) -> Type | None:
        """Only the last dimension stays a vector; the others become arrays."""
        element = self.convert(type.element_type)
        if element is None or any(type.scalable[:-1]):
            return None
        converted: Type = VectorType(type.shape[-1:] or (1,), element, type.scalable[-1:])
        for size in reversed(type.shape[:-1]):
            converted = llvm.ArrayType(converted, size)
        return converted

    def _descriptor(self, type: MemRefType) -> Type | None:
        pointer = self.pointer_to(type)
        if pointer is None or type.strides_and_offset() is None:
            return None
        extents = [llvm.ArrayType(self.index, type.rank)] * 2 if type.rank else []
        fields = (pointer, pointer, self.index, *extents)
        return self.convert(type.element_type) and llvm.StructType(fields)

    def pointer_to(self, type: BaseMemRefType) -> Type | None:
        """The type of a pointer to the elements, if their memory space is a number."""
        space: Attribute | None = type.memory_space
        if space in self.spaces:
            return llvm.PointerType(self.spaces[space])
        return llvm.PointerType(space.value) if isinstance(space, IntegerAttr) else None

    def pointer_bytes(self, type: Type) -> int:
        """The size of a pointer to the elements of a memref."""
        assert isinstance(type, BaseMemRefType)
        return self.sizes.size(self.pointer_to(type) or llvm.PTR)

    # Calling conventions

    def argument_types(self, type: Type, bare: bool) -> list[Type] | None:
        """The parameters that stand for an argument: a memref is passed field by field."""
        converted = self.result_type(type, bare)
        if converted is None:
            return None
        if not isinstance(type, BaseMemRefType) or not isinstance(converted, llvm.StructType):
            return [converted]
        return [*converted.fields[:3], *[self.index] * (2 * type.rank)]

    def result_type(self, type: Type, bare: bool) -> Type | None:
        converted = self.convert(type)
        if not bare or converted is None or not isinstance(type, BaseMemRefType):
            return converted
        return self.pointer_to(type) if Descriptor.is_static(type) else None

    def packed_results(self, types: Sequence[Type], bare: bool) -> Type | None:
        """What a function returns: void, its one result, or a struct of them."""
        converted = [self.result_type(type, bare) for type in types]
        fields = tuple([type for type in converted if type is not None])
        if len(fields) != len(types):
            return None
        return llvm.StructType(fields) if len(fields) > 1 else fields[0] if fields else llvm.VOID

    # A memref argument that is used gets its descriptor back.

    def materialize_target(
        self, b: Builder, type: Type, inputs: list[Value], original: Type
    ) -> Value | None:
        if not isinstance(original, BaseMemRefType):
            return None
        given = [value.type for value in inputs]
        if given == self.argument_types(original, False):
            return pack_descriptor(b, type, inputs)
        if given == self.argument_types(original, True) and isinstance(original, MemRefType):
            return Descriptor.of_pointer(b, type, original, inputs[0]).value
        return None

    def materialize_source(self, b: Builder, type: Type, inputs: list[Value]) -> Value | None:
        converted = self.convert(type) if isinstance(type, BaseMemRefType) else None
        packed = self.materialize_target(b, converted, inputs, type) if converted else None
        return packed and b.emit(UnrealizedCast([packed], type=type))


def llvm_types(new: Converter) -> LLVMTypes:
    """The type converter of a running lowering."""
    assert isinstance(new.type_converter, LLVMTypes)
    return new.type_converter
