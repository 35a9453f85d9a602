"""The builtin types."""

from __future__ import annotations

from pyopt.hints import ClassVar, Final, Sequence, final
from pyopt.ir.floats import FORMATS, FloatFormat
from pyopt.ir.term import Attribute, Term, as_attribute, as_type
from pyopt.ir.term import Type as Type

DYNAMIC: Final = -(2**63)
"""A size, stride or offset that is known only at run time."""
MAX_INTEGER_WIDTH: Final = 2**24 - 1
_LONGEST_UNALIASED_TUPLE: Final = 16

_INTEGERS: Final[dict[tuple[int, str], IntegerType]] = {}
_FLOATS: Final[dict[str, FloatType]] = {}
_INDEX: Final[list[IndexType]] = []
_NONE: Final[list[NoneType]] = []
_COMPLEXES: Final[dict[Type, ComplexType]] = {}
_TUPLES: Final[dict[object, TupleType]] = {}
_FUNCTIONS: Final[dict[object, FunctionType]] = {}
_OPAQUES: Final[dict[object, OpaqueType]] = {}
_VECTORS: Final[dict[object, VectorType]] = {}
_TENSORS: Final[dict[object, TensorType]] = {}
_UNRANKED_TENSORS: Final[dict[Type, UnrankedTensorType]] = {}
_MEMREFS: Final[dict[object, MemRefType]] = {}
_UNRANKED_MEMREFS: Final[dict[object, UnrankedMemRefType]] = {}


class _NumberType(Type):
    def is_vector_element(self) -> bool:
        return True

    def is_memref_element(self) -> bool:
        return True


@final
class IntegerType(_NumberType):
    """`i32`, `si32` or `ui32`: `signedness` is "", "s" or "u"."""

    __match_args__: ClassVar = ("width", "signedness")
    signedness: str

    def __new__(cls, width: int, signedness: str = "") -> IntegerType:
        key = (width, signedness)
        made = _INTEGERS.get(key)
        if made is None:
            made = _INTEGERS[key] = super().__new__(cls)
            made.width = width
            made.signedness = signedness
            made.plain_text = f"{signedness}i{width}"
        return made


def is_unsigned(type: Type) -> bool:
    return isinstance(type, IntegerType) and type.signedness == "u"


@final
class IndexType(_NumberType):
    """`index`, an integer of the target's pointer size. Its constants have 64 bits."""

    def __new__(cls) -> IndexType:
        if not _INDEX:
            made = super().__new__(cls)
            made.width = 64
            made.plain_text = "index"
            _INDEX.append(made)
        return _INDEX[0]


@final
class FloatType(_NumberType):
    """A floating-point type, by its name: `f32`, `bf16`, `f8E5M2`."""

    __match_args__: ClassVar = ("name",)
    name: str
    format: FloatFormat

    def __new__(cls, name: str) -> FloatType:
        made = _FLOATS.get(name)
        if made is None:
            number_format = FORMATS[name]
            made = _FLOATS[name] = super().__new__(cls)
            made.name = made.plain_text = name
            made.format = number_format
            made.width = number_format.width
        return made


@final
class NoneType(Type):
    """`none`, the unit type."""

    def __new__(cls) -> NoneType:
        if not _NONE:
            made = super().__new__(cls)
            made.plain_text = "none"
            _NONE.append(made)
        return _NONE[0]


@final
class ComplexType(Type):
    """`complex<f32>`."""

    __match_args__: ClassVar = ("part_type",)
    part_type: Type

    def __new__(cls, part_type: Type) -> ComplexType:
        made = _COMPLEXES.get(part_type)
        if made is None:
            made = _COMPLEXES[part_type] = super().__new__(cls)
            made.part_type = part_type
        return made

    def is_memref_element(self) -> bool:
        return True

    def parts(self) -> list[Term]:
        return [self.part_type]

    def with_parts(self, parts: list[Term]) -> Term:
        return ComplexType(as_type(parts[0]))


@final
class TupleType(Type):
    """`tuple<i32, f32>`."""

    __match_args__: ClassVar = ("types",)
    types: tuple[Type, ...]

    def __new__(cls, types: Sequence[Type]) -> TupleType:
        key = tuple(types)
        made = _TUPLES.get(key)
        if made is None:
            made = _TUPLES[key] = super().__new__(cls)
            made.types = key
        return made

    def alias_name(self) -> str:
        return "tuple" if len(self.types) > _LONGEST_UNALIASED_TUPLE else ""

    def parts(self) -> list[Term]:
        return list(self.types)

    def with_parts(self, parts: list[Term]) -> Term:
        return TupleType([as_type(part) for part in parts])


@final
class FunctionType(Type):
    """`(i32, i32) -> f32`."""

    __match_args__: ClassVar = ("inputs", "results")
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]

    def __new__(cls, inputs: Sequence[Type], results: Sequence[Type]) -> FunctionType:
        key = (tuple(inputs), tuple(results))
        made = _FUNCTIONS.get(key)
        if made is None:
            made = _FUNCTIONS[key] = super().__new__(cls)
            made.inputs, made.results = key
        return made

    def parts(self) -> list[Term]:
        return [*self.inputs, *self.results]

    def with_parts(self, parts: list[Term]) -> Term:
        types = [as_type(part) for part in parts]
        return FunctionType(types[: len(self.inputs)], types[len(self.inputs) :])


@final
class OpaqueType(Type):
    """A type of an unregistered dialect, kept as text."""

    __match_args__: ClassVar = ("namespace", "body")
    namespace: str
    body: str

    def __new__(cls, namespace: str, body: str) -> OpaqueType:
        key = (namespace, body)
        made = _OPAQUES.get(key)
        if made is None:
            made = _OPAQUES[key] = super().__new__(cls)
            made.namespace, made.body = key
        return made


class ShapedType(Type):
    """A vector, a tensor or a memref."""

    def with_shape(self, shape: Sequence[int]) -> ShapedType:
        """The ranked type of the same kind with these sizes."""
        raise NotImplementedError

    def with_element_type(self, element_type: Type) -> ShapedType:
        raise NotImplementedError

    def parts(self) -> list[Term]:
        return [self.element_type]

    def with_parts(self, parts: list[Term]) -> Term:
        return self.with_element_type(as_type(parts[0]))


@final
class VectorType(ShapedType):
    """`vector<2x[4]xf32>`. `scalable` tells for each size whether it is multiplied by vscale."""

    __match_args__: ClassVar = ("shape", "element_type", "scalable")
    scalable: tuple[bool, ...]
    is_scalable: bool

    def __new__(
        cls, shape: Sequence[int], element_type: Type, scalable: Sequence[bool] = ()
    ) -> VectorType:
        key = (tuple(shape), element_type, tuple(scalable or [False] * len(shape)))
        made = _VECTORS.get(key)
        if made is None:
            made = _VECTORS[key] = super().__new__(cls)
            made.shape, made._element_type, made.scalable = key
            made.is_scalable = True in made.scalable
        return made

    def with_shape(self, shape: Sequence[int]) -> VectorType:
        """Keeps which dimensions are scalable only if the rank stays the same."""
        scalable = self.scalable if len(shape) == self.rank else ()
        return VectorType(shape, self.element_type, scalable)

    def with_element_type(self, element_type: Type) -> VectorType:
        return VectorType(self.shape, element_type, self.scalable)

    def is_memref_element(self) -> bool:
        return True


class BaseTensorType(ShapedType):
    """A tensor, ranked or not."""

    encoding: Attribute | None = None

    def with_shape(self, shape: Sequence[int]) -> TensorType:
        return TensorType(shape, self.element_type, self.encoding)


@final
class TensorType(BaseTensorType):
    """`tensor<?x4xf32>`."""

    __match_args__: ClassVar = ("shape", "element_type", "encoding")

    def __new__(
        cls, shape: Sequence[int], element_type: Type, encoding: Attribute | None = None
    ) -> TensorType:
        key = (tuple(shape), element_type, encoding)
        made = _TENSORS.get(key)
        if made is None:
            made = _TENSORS[key] = super().__new__(cls)
            made.shape, made._element_type, made.encoding = key
        return made

    def with_element_type(self, element_type: Type) -> TensorType:
        return TensorType(self.shape, element_type, self.encoding)

    def parts(self) -> list[Term]:
        return _present([self.element_type, self.encoding])

    def with_parts(self, parts: list[Term]) -> Term:
        encoding = None if self.encoding is None else as_attribute(parts[1])
        return TensorType(self.shape, as_type(parts[0]), encoding)


@final
class UnrankedTensorType(BaseTensorType):
    """`tensor<*xf32>`."""

    __match_args__: ClassVar = ("element_type",)

    def __new__(cls, element_type: Type) -> UnrankedTensorType:
        made = _UNRANKED_TENSORS.get(element_type)
        if made is None:
            made = _UNRANKED_TENSORS[element_type] = super().__new__(cls)
            made._element_type = element_type
        return made

    @property
    def has_rank(self) -> bool:
        return False

    def with_element_type(self, element_type: Type) -> UnrankedTensorType:
        return UnrankedTensorType(element_type)


class BaseMemRefType(ShapedType):
    """A memref, ranked or not. The default memory space is None."""

    memory_space: Attribute | None = None
    layout: Attribute | None = None

    def with_shape(self, shape: Sequence[int]) -> MemRefType:
        return MemRefType(shape, self.element_type, self.layout, self.memory_space)

    def is_memref_element(self) -> bool:
        return True

    def parts(self) -> list[Term]:
        return _present([self.element_type, self.layout, self.memory_space])


@final
class MemRefType(BaseMemRefType):
    """`memref<?x4xf32, strided<[8, 1]>, 3>`. The identity layout is None."""

    __match_args__: ClassVar = ("shape", "element_type", "layout", "memory_space")

    def __new__(
        cls,
        shape: Sequence[int],
        element_type: Type,
        layout: Attribute | None = None,
        memory_space: Attribute | None = None,
    ) -> MemRefType:
        if layout is not None and layout.is_identity_layout():
            layout = None
        key = (tuple(shape), element_type, layout, _unless_default(memory_space))
        made = _MEMREFS.get(key)
        if made is None:
            made = _MEMREFS[key] = super().__new__(cls)
            made.shape, made._element_type, made.layout, made.memory_space = key
        return made

    @property
    def has_identity_layout(self) -> bool:
        """Whether each index maps to itself, as it does without a layout or with `strided<[1]>`."""
        return self.layout is None or self.layout.strides_and_offset() == ((1,), 0)

    def strides_and_offset(self) -> tuple[tuple[int, ...], int] | None:
        """The layout in elements, with DYNAMIC for what is unknown; None if it is not strided."""
        if self.layout is None:
            return contiguous_strides(self.shape), 0
        return self.layout.strides_and_offset()

    def with_element_type(self, element_type: Type) -> MemRefType:
        return MemRefType(self.shape, element_type, self.layout, self.memory_space)

    def with_parts(self, parts: list[Term]) -> Term:
        layout = None if self.layout is None else as_attribute(parts[1])
        space = None if self.memory_space is None else as_attribute(parts[-1])
        return MemRefType(self.shape, as_type(parts[0]), layout, space)


@final
class UnrankedMemRefType(BaseMemRefType):
    """`memref<*xf32>`."""

    __match_args__: ClassVar = ("element_type", "memory_space")

    def __new__(
        cls, element_type: Type, memory_space: Attribute | None = None
    ) -> UnrankedMemRefType:
        key = (element_type, _unless_default(memory_space))
        made = _UNRANKED_MEMREFS.get(key)
        if made is None:
            made = _UNRANKED_MEMREFS[key] = super().__new__(cls)
            made._element_type, made.memory_space = key
        return made

    @property
    def has_rank(self) -> bool:
        return False

    def with_element_type(self, element_type: Type) -> UnrankedMemRefType:
        return UnrankedMemRefType(element_type, self.memory_space)

    def with_parts(self, parts: list[Term]) -> Term:
        space = None if self.memory_space is None else as_attribute(parts[1])
        return UnrankedMemRefType(as_type(parts[0]), space)


def layout_of(type: MemRefType) -> tuple[tuple[int, ...], int]:
    """The strides and offset of a type that is known to be strided."""
    layout = type.strides_and_offset()
    assert layout is not None
    return layout


def contiguous_strides(shape: Sequence[int]) -> tuple[int, ...]:
    """The strides of a row-major buffer of this shape."""
    strides: list[int] = []
    stride = 1
    for size in reversed(shape):
        strides.append(stride)
        is_known = stride != DYNAMIC and size > 0 and stride * size < -DYNAMIC
        stride = stride * size if is_known else DYNAMIC
    return tuple(strides[::-1])


def is_tensor_element(candidate: Type) -> bool:
    """Whether a tensor can hold this type. Dialects answer for their own."""
    allowed = isinstance(candidate, (_NumberType, ComplexType, VectorType, OpaqueType))
    return allowed or candidate.dialect_name != "builtin"


def _unless_default(memory_space: Attribute | None) -> Attribute | None:
    if memory_space is None or not isinstance(memory_space.type, (IntegerType, IndexType)):
        return memory_space
    return None if memory_space.scalar == 0 else memory_space


def _present(terms: list[Term | None]) -> list[Term]:
    return [term for term in terms if term is not None]


I1: Final = IntegerType(1)
I8: Final = IntegerType(8)
I16: Final = IntegerType(16)
I32: Final = IntegerType(32)
I64: Final = IntegerType(64)
INDEX: Final = IndexType()
F16: Final = FloatType("f16")
BF16: Final = FloatType("bf16")
F32: Final = FloatType("f32")
F64: Final = FloatType("f64")
NONE: Final = NoneType()
