"""What builtin types become on a SPIR-V target."""

from __future__ import annotations

from pyopt.dialects import gpu, spirv
from pyopt.ir import (
    DYNAMIC,
    F32,
    I1,
    I8,
    I32,
    INDEX,
    ComplexType,
    FloatType,
    IntegerType,
    MemRefType,
    TensorType,
    Type,
    VectorType,
)
from pyopt.rewrite import TypeConverter

_USES = {"AOp": "MatrixA", "BOp": "MatrixB", "COp": "MatrixAcc"}


def storage_of(type: Type) -> str | None:
    space = type.memory_space if isinstance(type, MemRefType) else None
    if space is None or not spirv.enums.storage_class.accepts(space):
        return None
    return str(spirv.enums.storage_class.to_value(space))


def byte_size(type: Type) -> int:
    """Of a scalar or a vector; 0 for booleans, which have none."""
    return (spirv.member_count(type) or 1) * type.element_type.width // 8


class SpirvTypes(TypeConverter):
    """Scalars narrower than 32 bits are widened if the target lacks them, and `emulates`."""

    def __init__(
        self,
        environment: spirv.Environment,
        index: Type = I32,
        emulates: bool = True,
        emulates_floats: bool = True,
        bool_bits: int = 8,
    ) -> None:
        super().__init__()
        self.environment = environment
        self.index = index
        self._emulates = emulates
        self._emulates_floats = emulates_floats
        self._bool_bits = bool_bits

    def rule(self, type: Type) -> Type | None:
        if isinstance(type, MemRefType):
            return self._pointer(type)
        if isinstance(type, TensorType):
            return self._array(type)
        if isinstance(type, IntegerType | FloatType | VectorType | ComplexType) or type is INDEX:
            return self._value(type)
        if isinstance(type, gpu.MatrixType):
            (rows, columns), use = type.sizes, _USES[type.role]
            return spirv.MatrixType(rows, columns, type.element, "Subgroup", use)
        return type if spirv.is_valid(type) else None

    def _stand_in(self, scalar: Type) -> Type:
        if isinstance(scalar, FloatType) and scalar.width == 8 and self._emulates_floats:
            return I8
        return self.index if scalar is INDEX else scalar

    def _value(self, type: Type, storage: str = "") -> Type | None:
        if isinstance(type, ComplexType):
            is_kept = self._value(type.part_type, storage) is type.part_type
            return VectorType([2], type.part_type) if is_kept else None
        if isinstance(type, VectorType):
            element = self._value(type.element_type, storage)
            if element is None or (type.rank <= 1 and type.num_elements == 1):
                return element
            vector = type.with_element_type(element)
            return vector if spirv.is_vector(vector) else None
        scalar = self._stand_in(type)
        if not spirv.is_scalar(scalar):
            return I32 if isinstance(scalar, IntegerType) and scalar.width in (2, 4) else None
        if type is INDEX or self.environment.has(*spirv.type_needs(scalar, storage)):
            return scalar
        if not self._emulates or scalar.width > 32:
            return None
        return IntegerType(32, scalar.signedness) if isinstance(scalar, IntegerType) else F32

    def _array(self, type: TensorType) -> Type | None:
        scalar = self._stand_in(type.element_type)
        if not type.has_static_shape or not spirv.is_scalar(scalar) or scalar is I1:
            return None
        element, count = self._value(scalar), type.num_elements
        return spirv.ArrayType(element, 0, count) if element and 0 < count < 2**32 else None

    def stored_bits(self, element: Type) -> int:
        """How much of a buffer one `element` takes."""
        if isinstance(element, ComplexType):
            return 2 * self.stored_bits(element.part_type)
        if isinstance(element, VectorType):
            return element.num_elements * self.stored_bits(element.element_type)
        return self._bool_bits if element is I1 else self._stand_in(element).width

    def _pointer(self, type: MemRefType) -> Type | None:
        storage, stored = storage_of(type), type.element_type
        if storage is None or isinstance(stored, MemRefType) or self._bool_bits != 8:
            return None
        element = self._value(I8 if stored is I1 else stored, storage)
        if element is None or not byte_size(element):
            return None
        size, is_kernel = byte_size(element), self.environment.has("Kernel")
        stride = size if storage in spirv.LAID_OUT else 0
        if type.has_static_shape:
            strides, offset = type.strides_and_offset() or ((), DYNAMIC)
            if DYNAMIC in (offset, *strides) or not type.num_elements:
                return None
            count = offset + max([n * step for n, step in zip(type.shape, strides)], default=1)
            length = -(-count * self.stored_bits(stored) // (8 * size))
            array: Type = spirv.ArrayType(element, stride, length)
        else:
            array = element if is_kernel else spirv.RuntimeArrayType(element, stride)
        block = array if is_kernel else spirv.StructType([array], [0] if stride else [])
        return spirv.PointerType(block, storage)
