"""Values, their types, and the conversions between them.

A `bit` or `int` is an int, a `string` or `code` a str, a list a tuple, and `?` is None.
"""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Iterable, Sequence, TypeAlias
from pyopt.tablegen.language.source import EvaluationError

if TYPE_CHECKING:
    from pyopt.tablegen.language.source import Location

Value: TypeAlias = "int | str | tuple[Value, ...] | Bits | Dag | Instance | None"

MAX_SIZE = 1 << 22
"""The longest string or list that a file may build."""


class Instance:
    """What values need to know of a record: its name and its classes."""

    __slots__ = ("classes", "location", "name")

    def __init__(self, name: str, location: Location) -> None:
        self.name = name
        self.location = location
        self.classes: dict[str, None] = {}  # an ordered set, ancestors first

    def is_a(self, class_name: str) -> bool:
        return class_name in self.classes

    def __repr__(self) -> str:
        return self.name


class Bits:
    """A `bits<n>` value, least significant bit first; each is 0, 1 or unset."""

    __slots__ = ("bits",)

    def __init__(self, bits: Iterable[Value]) -> None:
        self.bits = tuple(bits)

    @staticmethod
    def of(number: int, width: int) -> Bits:
        return Bits(number >> index & 1 for index in range(width))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bits) and self.bits == other.bits

    def __hash__(self) -> int:
        return hash(self.bits)


class Dag:
    """`(operator:$name argument:$name, ...)`; `names` runs parallel to `arguments`."""

    __slots__ = ("arguments", "name", "names", "operator")

    def __init__(
        self,
        operator: Value,
        arguments: Sequence[Value] = (),
        names: Sequence[str | None] = (),
        name: str | None = None,
    ) -> None:
        self.operator = operator
        self.arguments = tuple(arguments)
        self.names = tuple(names)
        self.name = name

    def _key(self) -> tuple[Value, ...]:
        return self.operator, self.arguments, self.names, self.name

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dag) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash((self.operator, self.names))


class Type:
    """A built-in type or a class, by name. `element` is for lists and `width` for bits."""

    __slots__ = ("element", "name", "width")

    def __init__(self, name: str, element: Type | None = None, width: int = 0) -> None:
        self.name = name
        self.element = element
        self.width = width

    def __str__(self) -> str:
        if self.name in ("list", "bits"):
            return f"{self.name}<{self.element or self.width}>"
        return self.name

    def convert(self, value: Value) -> Value:
        """The value as this type holds it, by the implicit conversions of the language."""
        name = self.name
        if value is None:
            return Bits([None] * self.width) if name == "bits" else None
        if isinstance(value, str):
            if name == "string":
                return value
        elif isinstance(value, Instance):
            if name in value.classes:
                return value
        elif isinstance(value, tuple):
            if self.element:
                return tuple([self.element.convert(item) for item in value])
        elif isinstance(value, Dag):
            if name == "dag":
                return value
        elif name == "int":
            return as_int(value)
        elif isinstance(value, Bits):
            if name == "bits" and len(value.bits) == self.width:
                return value
            if name == "bit" and len(value.bits) == 1:
                return value.bits[0]
        elif name == "bit" and value in (0, 1):
            return value
        elif name == "bits" and -(1 << self.width) <= 2 * value < 2 << self.width:
            return Bits.of(value, self.width)
        raise mismatch(f"a value of type '{self}'", value)


def wrap(number: int) -> int:
    """The number as a signed 64-bit integer."""
    return (number + (1 << 63)) % (1 << 64) - (1 << 63)


def check_size(size: int) -> None:
    if size > MAX_SIZE:
        raise EvaluationError(f"the value would be longer than the limit of {MAX_SIZE}")


def mismatch(expected: str, value: Value) -> EvaluationError:
    return EvaluationError(f"expected {expected}, but got {show(value)[:200]}")


def as_int(value: Value) -> int:
    if isinstance(value, int):
        return value
    if isinstance(value, Bits) and None not in value.bits:
        return wrap(sum(1 << index for index, bit in enumerate(value.bits[:64]) if bit))
    raise mismatch("an integer", value)


def as_string(value: Value) -> str:
    if isinstance(value, str):
        return value
    raise mismatch("a string", value)


def as_bytes(value: Value) -> bytes:
    """A string as the operators measure, cut and compare it."""
    return as_string(value).encode("utf-8", "surrogateescape")


def from_bytes(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def as_list(value: Value) -> tuple[Value, ...]:
    if isinstance(value, tuple):
        return value
    raise mismatch("a list", value)


def as_dag(value: Value) -> Dag:
    if isinstance(value, Dag):
        return value
    raise mismatch("a dag", value)


def to_text(value: Value) -> str:
    """What `#` and `!cast<string>` make of a value."""
    if isinstance(value, Instance):
        return value.name
    return str(as_int(value)) if isinstance(value, int | Bits) else as_string(value)


def join(pieces: Iterable[str], separator: str = "") -> str:
    """`str.join` within the size limit."""
    kept, size = [], 0
    for piece in pieces:
        size += len(piece) + len(separator)
        check_size(size)
        kept.append(piece)
    return from_bytes(as_bytes(separator.join(kept)))  # the parts of a character may meet again


def show(value: Value) -> str:
    """The value in TableGen's syntax."""
    if isinstance(value, str):
        return f'"{value}"'
    if isinstance(value, tuple):
        return f"[{join(map(show, value), ', ')}]"
    if isinstance(value, Bits):
        return f"{{ {join(map(show, reversed(value.bits)), ', ')} }}"
    if isinstance(value, Dag):
        arguments = join(map(_show_named, value.arguments, value.names), ", ")
        return f"({_show_named(value.operator, value.name)} {arguments}".rstrip() + ")"
    return "?" if value is None else str(value)


def _show_named(value: Value, name: str | None) -> str:
    return f"{show(value)}:${name}" if name else show(value)
