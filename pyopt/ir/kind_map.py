"""What has been worked out for each kind of op, which drivers look up for every op."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Any, Final, Generic, TypeVar, cast, final

if TYPE_CHECKING:
    from pyopt.ir.definition import OpDefinition

T = TypeVar("T")

_MISSING: Final = object()


@final
class KindMap(Generic[T]):
    """As a dict by definition. Compiled, a look-up in this list takes a tenth of the time."""

    def __init__(self) -> None:
        self._items: list[Any] = []

    def has(self, definition: OpDefinition) -> bool:
        number = definition.number
        return number < len(self._items) and self._items[number] is not _MISSING

    def get(self, definition: OpDefinition) -> T:
        """The item for a definition that the map `has`."""
        return cast("T", self._items[definition.number])

    def set(self, definition: OpDefinition, item: T) -> None:
        self._items += [_MISSING] * (definition.number + 1 - len(self._items))
        self._items[definition.number] = item

    def clear(self) -> None:
        self._items = []
