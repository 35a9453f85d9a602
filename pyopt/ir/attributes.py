"""The builtin attributes, apart from locations and tensors of elements."""

from __future__ import annotations

from pyopt.hints import ClassVar, Final, Sequence, final
from pyopt.ir.affine import AffineMap, IntegerSet
from pyopt.ir.floats import Float
from pyopt.ir.integers import signed, unsigned
from pyopt.ir.layouts import affine_strides
from pyopt.ir.term import Attribute as Attribute
from pyopt.ir.term import Term, as_attribute, as_type
from pyopt.ir.types import I1, NONE, FloatType, IntegerType, Type

_INTEGERS: Final[dict[object, IntegerAttr]] = {}
_FLOATS: Final[dict[object, FloatAttr]] = {}
_STRINGS: Final[dict[object, StringAttr]] = {}
_UNIT: Final[list[UnitAttr]] = []
_TYPES: Final[dict[Type, TypeAttr]] = {}
_ARRAYS: Final[dict[object, ArrayAttr]] = {}
_DICTIONARIES: Final[dict[object, DictionaryAttr]] = {}
_SYMBOLS: Final[dict[object, SymbolRefAttr]] = {}
_MAPS: Final[dict[AffineMap, AffineMapAttr]] = {}
_SETS: Final[dict[IntegerSet, IntegerSetAttr]] = {}
_STRIDED_LAYOUTS: Final[dict[object, StridedLayoutAttr]] = {}
_DENSE_ARRAYS: Final[dict[object, DenseArrayAttr]] = {}
_OPAQUES: Final[dict[object, OpaqueAttr]] = {}


def wrap_to_type(value: int, type: Type) -> int:
    """`value` as a constant of an integer or index type holds it: signed, unless `ui` or `i1`."""
    if type is I1 or (isinstance(type, IntegerType) and type.signedness == "u"):
        return unsigned(value, type.width)
    return signed(value, type.width)


class TypedAttr(Attribute):
    """An attribute that always has a type."""

    _type: Type

    @property
    def type(self) -> Type:
        return self._type


@final
class IntegerAttr(TypedAttr):
    """`42 : i32` or `true`. The value is wrapped by `wrap_to_type`."""

    __match_args__: ClassVar = ("value", "type")
    value: int

    def __new__(cls, value: int, type: Type) -> IntegerAttr:
        value = wrap_to_type(value, type)
        key = (value, type)
        made = _INTEGERS.get(key)
        if made is None:
            made = _INTEGERS[key] = super().__new__(cls)
            made.value = made.scalar = value
            made._type = type
        return made


def bool_attr(flag: bool) -> IntegerAttr:
    return IntegerAttr(1 if flag else 0, I1)


@final
class FloatAttr(TypedAttr):
    """`1.5 : f32`. A Python float is rounded to the type; a `Float` must have its format."""

    __match_args__: ClassVar = ("value", "type")
    value: Float

    def __new__(cls, value: Float | float, type: Type) -> FloatAttr:
        assert isinstance(type, FloatType)
        number = value if isinstance(value, Float) else type.format.from_python(value)
        assert number.format is type.format
        key = (number.bits, type)
        made = _FLOATS.get(key)
        if made is None:
            made = _FLOATS[key] = super().__new__(cls)
            made.value = made.scalar = number
            made._type = type
        return made


@final
class StringAttr(Attribute):
    """`"text"`. Bytes that are not UTF-8 are held as surrogates."""

    __match_args__: ClassVar = ("value",)
    value: str
    _type: Type | None

    def __new__(cls, value: str, type: Type | None = None) -> StringAttr:
        key = (value, None if type is NONE else type)
        made = _STRINGS.get(key)
        if made is None:
            made = _STRINGS[key] = super().__new__(cls)
            made.value, made._type = key
        return made

    @property
    def type(self) -> Type | None:
        return self._type


@final
class UnitAttr(Attribute):
    """`unit`: only its presence matters."""

    def __new__(cls) -> UnitAttr:
        if not _UNIT:
            made = super().__new__(cls)
            made.plain_text = "unit"
            _UNIT.append(made)
        return _UNIT[0]


UNIT: Final = UnitAttr()


@final
class TypeAttr(Attribute):
    """A type where an attribute is expected."""

    __match_args__: ClassVar = ("value",)
    value: Type

    def __new__(cls, value: Type) -> TypeAttr:
        made = _TYPES.get(value)
        if made is None:
            made = _TYPES[value] = super().__new__(cls)
            made.value = value
        return made

    def parts(self) -> list[Term]:
        return [self.value]

    def with_parts(self, parts: list[Term]) -> Term:
        return TypeAttr(as_type(parts[0]))


@final
class ArrayAttr(Attribute):
    """`[1, "two", unit]`."""

    __match_args__: ClassVar = ("items",)
    items: tuple[Attribute, ...]

    def __new__(cls, items: Sequence[Attribute]) -> ArrayAttr:
        key = tuple(items)
        made = _ARRAYS.get(key)
        if made is None:
            made = _ARRAYS[key] = super().__new__(cls)
            made.items = key
        return made

    def parts(self) -> list[Term]:
        return list(self.items)

    def with_parts(self, parts: list[Term]) -> Term:
        return ArrayAttr([as_attribute(part) for part in parts])


@final
class DictionaryAttr(Attribute):
    """`{a = 1, b}`. `entries` is sorted by name and must not be changed."""

    __match_args__: ClassVar = ("entries",)
    entries: dict[str, Attribute]

    def __new__(cls, entries: dict[str, Attribute]) -> DictionaryAttr:
        key = tuple([(name, entries[name]) for name in sorted(entries)])
        made = _DICTIONARIES.get(key)
        if made is None:
            made = _DICTIONARIES[key] = super().__new__(cls)
            made.entries = dict(key)
        return made

    def parts(self) -> list[Term]:
        return list(self.entries.values())

    def with_parts(self, parts: list[Term]) -> Term:
        return DictionaryAttr({name: as_attribute(parts[i]) for i, name in enumerate(self.entries)})


@final
class SymbolRefAttr(Attribute):
    """`@root::@nested`."""

    __match_args__: ClassVar = ("root", "nested")
    root: str
    nested: tuple[str, ...]

    def __new__(cls, root: str, nested: Sequence[str] = ()) -> SymbolRefAttr:
        key = (root, tuple(nested))
        made = _SYMBOLS.get(key)
        if made is None:
            made = _SYMBOLS[key] = super().__new__(cls)
            made.root, made.nested = key
        return made

    @property
    def leaf(self) -> str:
        """The name of the symbol that is referred to."""
        return self.nested[-1] if self.nested else self.root


@final
class AffineMapAttr(Attribute):
    """`affine_map<(d0) -> (d0 + 1)>`."""

    __match_args__: ClassVar = ("value",)
    value: AffineMap

    def __new__(cls, value: AffineMap) -> AffineMapAttr:
        made = _MAPS.get(value)
        if made is None:
            made = _MAPS[value] = super().__new__(cls)
            made.value = value
        return made

    def alias_name(self) -> str:
        return "map"

    def is_memref_layout(self) -> bool:
        return True

    def is_identity_layout(self) -> bool:
        return self.value.is_identity

    def strides_and_offset(self) -> tuple[tuple[int, ...], int] | None:
        return affine_strides(self.value)


@final
class IntegerSetAttr(Attribute):
    """`affine_set<(d0) : (d0 >= 0)>`."""

    __match_args__: ClassVar = ("value",)
    value: IntegerSet

    def __new__(cls, value: IntegerSet) -> IntegerSetAttr:
        made = _SETS.get(value)
        if made is None:
            made = _SETS[value] = super().__new__(cls)
            made.value = value
        return made

    def alias_name(self) -> str:
        return "set"


@final
class StridedLayoutAttr(Attribute):
    """`strided<[?, 1], offset: 4>`."""

    __match_args__: ClassVar = ("strides", "offset")
    strides: tuple[int, ...]
    offset: int

    def __new__(cls, strides: Sequence[int], offset: int = 0) -> StridedLayoutAttr:
        key = (tuple(strides), offset)
        made = _STRIDED_LAYOUTS.get(key)
        if made is None:
            made = _STRIDED_LAYOUTS[key] = super().__new__(cls)
            made.strides, made.offset = key
        return made

    def is_memref_layout(self) -> bool:
        return True

    def strides_and_offset(self) -> tuple[tuple[int, ...], int] | None:
        return self.strides, self.offset


@final
class DenseArrayAttr(Attribute):
    """`array<i64: 1, 2>`.

    Nearly all of these hold integers, so `values` always does: for a float type, the bit patterns.
    """

    __match_args__: ClassVar = ("values", "element_type")
    values: tuple[int, ...]
    element_type: Type

    def __new__(cls, values: Sequence[int | Float], element_type: Type) -> DenseArrayAttr:
        numbers = [
            value.bits if isinstance(value, Float) else wrap_to_type(value, element_type)
            for value in values
        ]
        key = (tuple(numbers), element_type)
        made = _DENSE_ARRAYS.get(key)
        if made is None:
            made = _DENSE_ARRAYS[key] = super().__new__(cls)
            made.values, made.element_type = key
        return made

    def floats(self) -> list[Float]:
        """The elements of an array of floats."""
        element_type = self.element_type
        assert isinstance(element_type, FloatType)
        return [Float(element_type.format, bits) for bits in self.values]


@final
class OpaqueAttr(Attribute):
    """An attribute of an unregistered dialect, kept as text."""

    __match_args__: ClassVar = ("namespace", "body")
    namespace: str
    body: str
    _type: Type | None

    def __new__(cls, namespace: str, body: str, type: Type | None = None) -> OpaqueAttr:
        key = (namespace, body, None if type is NONE else type)
        made = _OPAQUES.get(key)
        if made is None:
            made = _OPAQUES[key] = super().__new__(cls)
            made.namespace, made.body, made._type = key
        return made

    @property
    def type(self) -> Type | None:
        return self._type


@final
class DistinctAttr(Attribute):
    """`distinct[0]<...>`: an identity. Alone among attributes, each one made is a new one."""

    __match_args__: ClassVar = ("referenced",)

    def __init__(self, referenced: Attribute = UNIT) -> None:
        self.referenced = referenced

    def alias_name(self) -> str:
        return "" if self.referenced is UNIT else "distinct"
