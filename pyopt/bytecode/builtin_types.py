"""The encodings of the builtin types. Each refuses what the parser of text would."""

from __future__ import annotations

from pyopt.bytecode.encodings import (
    ATTRIBUTE,
    BOOLEAN,
    NUMBER,
    SIGNED,
    TYPE,
    Encoding,
    list_of,
    require,
)
from pyopt.hints import Final
from pyopt.ir.affine import AffineMap
from pyopt.ir.attributes import AffineMapAttr, Attribute
from pyopt.ir.context import MAX_NESTING
from pyopt.ir.types import (
    DYNAMIC,
    MAX_INTEGER_WIDTH,
    ComplexType,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    MemRefType,
    NoneType,
    TensorType,
    TupleType,
    Type,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
    is_tensor_element,
)
from pyopt.syntax.type_parser import is_memory_space, layout_problem

_SIGNEDNESS: Final = ["", "s", "u"]


def _integer(number: int) -> Type:
    require(number >> 2 <= MAX_INTEGER_WIDTH and number & 3 != 3, "a valid integer type")
    return IntegerType(number >> 2, _SIGNEDNESS[number & 3])


def _float(name: str) -> Encoding:
    return Encoding(
        FloatType, [], lambda t: [] if t.name == name else None, lambda: FloatType(name)
    )


def _complex(part: Type) -> Type:
    require(isinstance(part, (IntegerType, FloatType)), "a number as the part of a complex type")
    return ComplexType(part)


def _shape(sizes: list[int]) -> list[int]:
    require(len(sizes) <= MAX_NESTING, f"at most {MAX_NESTING} dimensions")
    require(all(size >= 0 or size == DYNAMIC for size in sizes), "sizes that are not negative")
    return sizes


def _memref(space: Attribute | None, shape: list[int], element: Type, layout: Attribute) -> Type:
    require(
        layout.is_memref_layout() and not layout_problem(layout, len(shape)), "a fitting layout"
    )
    _unranked_memref(space, element)
    return MemRefType(shape, element, layout, space)


def _layout(type: MemRefType) -> Attribute:
    return type.layout or AffineMapAttr(AffineMap.identity(type.rank))


def _unranked_memref(space: Attribute | None, element: Type) -> Type:
    require(element.is_memref_element(), "a type that a memref can hold")
    require(space is None or is_memory_space(space), "a memory space")
    return UnrankedMemRefType(element, space)


def _tensor(encoding: Attribute | None, shape: list[int] | None, element: Type) -> Type:
    require(is_tensor_element(element), "a type that a tensor can hold")
    return UnrankedTensorType(element) if shape is None else TensorType(shape, element, encoding)


def _vector(scalable: list[bool], shape: list[int], element: Type) -> Type:
    require(element.is_vector_element(), "a type that a vector can hold")
    require(
        all(size > 0 for size in shape) and len(scalable) in (0, len(shape)), "a vector's shape"
    )
    return VectorType(shape, element, scalable)


_SHAPE: Final = list_of(SIGNED).seen_as(_shape, list)
_TYPES: Final = list_of(TYPE)

TYPES: Final[list[Encoding | None]] = [
    Encoding(
        IntegerType, [NUMBER], lambda t: [t.width << 2 | _SIGNEDNESS.index(t.signedness)], _integer
    ),
    Encoding(IndexType, [], lambda t: []),
    Encoding(FunctionType, [_TYPES, _TYPES], lambda t: [t.inputs, t.results]),
    *[_float(name) for name in ["bf16", "f16", "f32", "f64", "f80", "f128"]],
    Encoding(ComplexType, [TYPE], lambda t: [t.part_type], _complex),
    Encoding(
        MemRefType,
        [_SHAPE, TYPE, ATTRIBUTE],
        lambda t: None if t.memory_space else [t.shape, t.element_type, _layout(t)],
        lambda shape, element, layout: _memref(None, shape, element, layout),
    ),
    Encoding(
        MemRefType,
        [ATTRIBUTE, _SHAPE, TYPE, ATTRIBUTE],
        lambda t: [t.memory_space, t.shape, t.element_type, _layout(t)],
        _memref,
    ),
    Encoding(NoneType, [], lambda t: []),
    Encoding(
        TensorType,
        [_SHAPE, TYPE],
        lambda t: None if t.encoding else [t.shape, t.element_type],
        lambda shape, element: _tensor(None, shape, element),
    ),
    Encoding(
        TensorType,
        [ATTRIBUTE, _SHAPE, TYPE],
        lambda t: [t.encoding, t.shape, t.element_type],
        _tensor,
    ),
    Encoding(TupleType, [_TYPES], lambda t: [t.types]),
    Encoding(
        UnrankedMemRefType,
        [TYPE],
        lambda t: None if t.memory_space else [t.element_type],
        lambda element: _unranked_memref(None, element),
    ),
    Encoding(
        UnrankedMemRefType,
        [ATTRIBUTE, TYPE],
        lambda t: [t.memory_space, t.element_type],
        _unranked_memref,
    ),
    Encoding(
        UnrankedTensorType,
        [TYPE],
        lambda t: [t.element_type],
        lambda element: _tensor(None, None, element),
    ),
    Encoding(
        VectorType,
        [_SHAPE, TYPE],
        lambda t: None if t.is_scalable else [t.shape, t.element_type],
        lambda shape, element: _vector([], shape, element),
    ),
    Encoding(
        VectorType,
        [list_of(BOOLEAN), _SHAPE, TYPE],
        lambda t: [t.scalable, t.shape, t.element_type],
        _vector,
    ),
]
