"""Attributes that hold a whole tensor or vector of elements."""

from __future__ import annotations

from _weakref import ReferenceType

from pyopt.hints import ClassVar, Final, Sequence, TypeAlias, final
from pyopt.ir.attributes import ArrayAttr, Attribute, FloatAttr, IntegerAttr, wrap_to_type
from pyopt.ir.context import current_context
from pyopt.ir.floats import Float
from pyopt.ir.integers import unsigned
from pyopt.ir.types import ComplexType, FloatType, ShapedType, Type

Element: TypeAlias = int | Float | tuple[int | Float, int | Float]
"""One element; a complex number is a pair."""

_DENSE: Final[dict[object, DenseElementsAttr]] = {}
_STRINGS: Final[dict[object, DenseStringsAttr]] = {}
_BULKY: Final[dict[object, ReferenceType[Attribute]]] = {}
_BULKY_BYTES: Final = 4096


def _find_bulky(key: object) -> Attribute | None:
    reference = _BULKY.get(key)
    return None if reference is None else reference()


def _intern_bulky(key: object, made: Attribute) -> None:
    def forget(reference: ReferenceType[Attribute]) -> None:
        if _BULKY.get(key) is reference:
            del _BULKY[key]

    made.is_bulky = True
    _BULKY[key] = ReferenceType(made, forget)


def element_size(element_type: Type) -> int:
    """How many bytes one element takes in dense data."""
    if isinstance(element_type, ComplexType):
        return 2 * element_size(element_type.part_type)
    return (element_type.width + 7) // 8


def encode_element(element: Element, element_type: Type) -> bytes:
    """The little-endian bytes of one element."""
    if isinstance(element, tuple):
        assert isinstance(element_type, ComplexType)
        part_type = element_type.part_type
        return encode_element(element[0], part_type) + encode_element(element[1], part_type)
    bits = element.bits if isinstance(element, Float) else unsigned(element, element_type.width)
    return bits.to_bytes(element_size(element_type), "little")


def _decode_number(data: bytes, number_type: Type) -> int | Float:
    bits = int.from_bytes(data, "little")
    if isinstance(number_type, FloatType):
        return Float(number_type.format, unsigned(bits, number_type.width))
    return wrap_to_type(bits, number_type)


def _number_attr(number: int | Float, number_type: Type) -> Attribute:
    if isinstance(number, Float):
        return FloatAttr(number, number_type)
    return IntegerAttr(number, number_type)


def _repeats(data: bytes | memoryview, size: int) -> bool:
    """Whether `data` is its first `size` bytes over and over."""
    shifted = memoryview(data)[size:]
    return data.startswith(shifted) if isinstance(data, bytes) else data[:-size] == shifted


class ElementsAttr(Attribute):
    """A constant of a shaped type whose shape is static."""

    _type: ShapedType

    @property
    def type(self) -> ShapedType:
        return self._type


def _shaped(type: Type) -> ShapedType:
    assert isinstance(type, ShapedType)
    return type


@final
class DenseElementsAttr(ElementsAttr):
    """`dense<[1, 2]> : tensor<2xi32>`.

    `data` holds the elements in row-major order, each in `element_size` little-endian bytes (so an
    `i1` takes a byte). When all are equal, `is_splat` is set and it holds only one.

    `buffer` is the same without a copy: it may be a view of the file that the constant came from.
    """

    __match_args__: ClassVar = ("type", "data")
    buffer: bytes | memoryview
    is_splat: bool

    def __new__(cls, type: Type, data: bytes | memoryview) -> DenseElementsAttr:
        size = element_size(type.element_type)
        if len(data) > size and _repeats(data, size):
            data = data[:size]
        key = (type, data)
        is_bulky = len(data) >= _BULKY_BYTES
        made = _find_bulky(key) if is_bulky else _DENSE.get(key)
        if not isinstance(made, DenseElementsAttr):
            made = super().__new__(cls)
            if is_bulky:
                _intern_bulky(key, made)
            else:
                _DENSE[key] = made
            made._type = _shaped(type)
            made.buffer = data
            made.is_splat = len(data) == size
            if made.is_splat and not isinstance(type.element_type, ComplexType):
                made.scalar = _decode_number(made.data, type.element_type)
        return made

    @property
    def data(self) -> bytes:
        data = self.buffer
        if not isinstance(data, bytes):
            data = self.buffer = bytes(data)
        return data

    @staticmethod
    def splat(type: Type, element: Element) -> DenseElementsAttr:
        return DenseElementsAttr(type, encode_element(element, type.element_type))

    @staticmethod
    def from_values(type: Type, elements: Sequence[Element]) -> DenseElementsAttr:
        """From every element in row-major order, or from one for a splat."""
        element_type = type.element_type
        pieces = [encode_element(element, element_type) for element in elements]
        return DenseElementsAttr(type, b"".join(pieces))

    def element(self, index: int) -> Element:
        """The element at this row-major position."""
        element_type = self._type.element_type
        size = element_size(element_type)
        data = self.data if self.is_splat else self.data[index * size : (index + 1) * size]
        if isinstance(element_type, ComplexType):
            part_type, half = element_type.part_type, size // 2
            return _decode_number(data[:half], part_type), _decode_number(data[half:], part_type)
        return _decode_number(data, element_type)

    def element_attr(self, index: int) -> Attribute:
        """As `element`, as an attribute; a complex number is an array of two."""
        element, element_type = self.element(index), self._type.element_type
        if isinstance(element, tuple):
            assert isinstance(element_type, ComplexType)
            return ArrayAttr([_number_attr(part, element_type.part_type) for part in element])
        return _number_attr(element, element_type)

    def values(self) -> list[Element]:
        """Every element. A splat is expanded, so look at `is_splat` first if it may be huge."""
        count = self._type.num_elements
        if self.is_splat:
            return [self.element(0)] * count
        return [self.element(index) for index in range(count)]

    def integers(self) -> list[int]:
        """As `values`, for elements known to be integers."""
        return [value for value in self.values() if isinstance(value, int)]

    def reshaped(self, type: Type) -> DenseElementsAttr:
        """The same data under another type with elements of the same size."""
        return DenseElementsAttr(type, self.buffer)


@final
class DenseStringsAttr(ElementsAttr):
    """`dense<["a", "b"]> : tensor<2x!d.string>`. A splat holds one string."""

    __match_args__: ClassVar = ("type", "strings")
    strings: tuple[str, ...]
    is_splat: bool

    def __new__(cls, type: Type, strings: Sequence[str]) -> DenseStringsAttr:
        key = (_shaped(type), tuple(strings[:1] if len(set(strings)) == 1 else strings))
        made = _STRINGS.get(key)
        if made is None:
            made = _STRINGS[key] = super().__new__(cls)
            made._type, made.strings = key
            made.is_splat = len(made.strings) == 1
        return made


@final
class SparseElementsAttr(ElementsAttr):
    """`sparse<[[0, 1]], [5]> : tensor<2x2xi32>`: zero but at `indices`, which hold `nonzeros`."""

    __match_args__: ClassVar = ("type", "indices", "nonzeros")
    indices: DenseElementsAttr
    nonzeros: DenseElementsAttr | DenseStringsAttr

    def __new__(
        cls, type: Type, indices: DenseElementsAttr, nonzeros: DenseElementsAttr | DenseStringsAttr
    ) -> SparseElementsAttr:
        key = (_shaped(type), indices, nonzeros)
        made = _find_bulky(key)
        if not isinstance(made, SparseElementsAttr):
            made = super().__new__(cls)
            _intern_bulky(key, made)
            made._type, made.indices, made.nonzeros = key
        return made

    def coordinates(self) -> list[list[int]]:
        """The position of each stored element."""
        flat, rank = self.indices.integers(), self._type.rank
        return [flat[i * rank : (i + 1) * rank] for i in range(self.indices.type.shape[0])]

    def to_dense(self) -> DenseElementsAttr:
        """The same numbers with the zeros written out."""
        nonzeros, element_type = self.nonzeros, self._type.element_type
        assert isinstance(nonzeros, DenseElementsAttr)
        stored: dict[int, bytes] = {}
        for index, coordinate in enumerate(self.coordinates()):
            position = 0
            for dimension, size in enumerate(self._type.shape):
                position = position * size + coordinate[dimension]
            stored.setdefault(position, encode_element(nonzeros.element(index), element_type))
        zero = bytes(element_size(element_type))
        pieces = [stored.get(position, zero) for position in range(self._type.num_elements)]
        return DenseElementsAttr(self._type, b"".join(pieces))


@final
class Resource:
    """A named blob, kept at the end of the file. `data` is None until, and unless, it is given."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.data: bytes | memoryview | None = None
        self.alignment = 1


ExternalResources: TypeAlias = "dict[str, dict[str, bool | str | Resource]]"
"""What a file holds for tools and not for its ops, by owner and key."""


def declare_resource(name: str) -> Resource:
    """A new resource. It gets a suffix if the current context already has one of this name."""
    taken = current_context().table("builtin.resources")
    unique, count = name, 0
    while unique in taken:
        count += 1
        unique = f"{name}_{count}"
    resource = taken[unique] = Resource(unique)
    return resource


@final
class DenseResourceAttr(ElementsAttr):
    """`dense_resource<name> : tensor<2xi32>`."""

    __match_args__: ClassVar = ("type", "resource")
    resource: Resource

    def __new__(cls, type: Type, resource: Resource) -> DenseResourceAttr:
        key = (_shaped(type), resource)
        made = _find_bulky(key)
        if not isinstance(made, DenseResourceAttr):
            made = super().__new__(cls)
            _intern_bulky(key, made)
            made._type, made.resource = key
        return made
