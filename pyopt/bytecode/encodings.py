"""How a type or an attribute is stored, said once for both reading and writing.

The module `bytecode` of a dialect may list an `Encoding` for each code, in `ATTRIBUTES` and in
`TYPES`. Whatever has none is stored as its text.
"""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Any, Callable, Final, Sequence, final
from pyopt.ir.attributes import Attribute, StringAttr
from pyopt.ir.dialect import find_dialect
from pyopt.ir.term import Term, Type

if TYPE_CHECKING:
    from pyopt.bytecode.term_reader import TermReader
    from pyopt.bytecode.term_writer import TermWriter


class EncodingError(Exception):
    """What was read stands for no valid type or attribute."""


def require(condition: object, expectation: str) -> None:
    if not condition:
        raise EncodingError(f"expected {expectation}")


@final
class Part:
    """How one value is read and written."""

    def __init__(
        self, read: Callable[[TermReader], Any], write: Callable[[TermWriter, Any], object]
    ) -> None:
        self.read = read
        self.write = write

    def seen_as(self, to_value: Callable[[Any], Any], to_stored: Callable[[Any], Any]) -> Part:
        """The part for values that are converted to and from those of this one."""
        return Part(
            lambda r: to_value(self.read(r)), lambda w, value: self.write(w, to_stored(value))
        )


@final
class Encoding:
    """Stores terms of the class `kind` as `parts`.

    `take` gives the values of those for a term, or None if this encoding is not for it. `build` is
    its inverse, and may `require` things of its arguments.
    """

    def __init__(
        self,
        kind: type[Term],
        parts: Sequence[Part],
        take: Callable[[Any], Sequence[object] | None],
        build: Callable[..., Term] | None = None,
    ) -> None:
        self.kind = kind
        self.parts = list(parts)
        self.take = take
        self.build: Callable[..., Term] = build or kind


def encodings_of(dialect_name: str, of_types: bool) -> list[Encoding | None]:
    """A dialect's encodings by their codes."""
    dialect = find_dialect(dialect_name)
    module = None if dialect is None else dialect.part("bytecode")
    found: list[Encoding | None] = getattr(module, "TYPES" if of_types else "ATTRIBUTES", [])
    return found


def list_of(item: Part) -> Part:
    def write(w: TermWriter, values: Sequence[object]) -> None:
        w.sink.number(len(values))
        for value in values:
            item.write(w, value)

    return Part(lambda r: [item.read(r) for _ in range(r.count())], write)


def _of_kind(term: Term | None, kind: type[Term]) -> Any:
    if term is not None and not isinstance(term, kind):
        raise EncodingError(f"expected {kind.__name__}, not {type(term).__name__}")
    return term


def attribute_of(kind: type[Attribute]) -> Part:
    return Part(
        lambda r: _of_kind(r.attribute(r.number()), kind),
        lambda w, attribute: w.sink.number(w.index_of(attribute)),
    )


def optional_attribute_of(kind: type[Attribute]) -> Part:
    return Part(
        lambda r: _of_kind(r.optional_attribute(), kind),
        lambda w, attribute: w.optional_attribute(attribute),
    )


def type_of(kind: type[Type]) -> Part:
    return Part(
        lambda r: _of_kind(r.type(r.number()), kind),
        lambda w, type: w.sink.number(w.index_of(type)),
    )


def _write_blob(w: TermWriter, data: bytes | memoryview) -> None:
    w.sink.number(len(data))
    w.sink.blob(data)


NUMBER: Final = Part(lambda r: r.number(), lambda w, number: w.sink.number(number))
SIGNED: Final = Part(lambda r: r.signed(), lambda w, number: w.sink.signed(number))
BOOLEAN: Final = Part(lambda r: r.byte() != 0, lambda w, flag: w.sink.byte(int(flag)))
BLOB: Final = Part(lambda r: r.blob(r.number()), _write_blob)
STRING: Final = Part(
    lambda r: r.string(r.number()), lambda w, text: w.sink.number(w.index_of_string(text))
)
ATTRIBUTE: Final = attribute_of(Attribute)
TYPE: Final = type_of(Type)
NAME: Final = attribute_of(StringAttr).seen_as(lambda string: string.value, StringAttr)
"""A string that is stored as an attribute."""
