"""Tables that attach something to kinds of op from outside their classes."""

from __future__ import annotations

from pyopt.hints import Callable, Final, Generic, Iterable, TypeVar
from pyopt.ir.definition import OpDefinition
from pyopt.ir.kind_map import KindMap
from pyopt.ir.operation import Operation
from pyopt.ir.postponed import announce, recall

T = TypeVar("T")

_LOADED: Final[set[tuple[str, OpDefinition]]] = set()

name_watchers: Final[list[Callable[[str], None]]] = []
"""While a plugin loads, the last of these is told of each op that is referred to by name."""


def check_kinds(kinds: Iterable[object], subject: str = "on(...)") -> None:
    """Catches a decorator that was written without its arguments, and other slips."""
    for kind in kinds:
        if isinstance(kind, str):
            if name_watchers:
                name_watchers[-1](kind)
        elif not isinstance(kind, type) or not issubclass(kind, Operation):
            raise TypeError(f"{subject} needs the ops that it is for, not {kind!r}")


def rank_of_entry(part: str, kind: type[Operation] | str) -> int:
    """Announces an entry for `kind` to a table with this `part`."""
    return announce(_topic(part, kind))


def load_entries(part: str, definition: OpDefinition) -> None:
    """Completes what the tables with this `part` have for an op."""
    if (part, definition) in _LOADED:
        return
    if part and definition.dialect is not None:
        definition.dialect.part(part)
    for kind in _kinds_of(definition):
        recall(_topic(part, kind))
    _LOADED.add((part, definition))


def _kinds_of(definition: OpDefinition) -> list[type | str]:
    """The most specific first."""
    return [definition.name, *definition.op_class.__mro__, definition.dialect_name]


def _topic(part: str, kind: type | str) -> str:
    name = kind if isinstance(kind, str) else f"{kind.__module__}.{kind.__name__}"
    return f"{part}: {name}"


class OpTable(Generic[T]):
    """One entry for each op, such as its fold or its model of an interface.

    An entry is for an op class or family, or the name of an op or dialect; the most specific one
    wins. With `part`, that module of an op's dialect is imported before the first look-up.
    """

    def __init__(self, part: str = "") -> None:
        self.part = part
        self._entries: dict[object, T] = {}
        self._ranks: dict[object, int] = {}
        self._found: KindMap[T | None] = KindMap()

    def add(self, kind: type[Operation] | str, entry: T) -> None:
        rank = rank_of_entry(self.part, kind)
        if rank >= self._ranks.get(kind, 0):  # a later entry replaces an earlier one
            self._entries[kind], self._ranks[kind] = entry, rank
            self._found.clear()

    def on(self, *kinds: type[Operation] | str) -> Callable[[T], T]:
        """A decorator that adds its function or class for each of `kinds`."""
        check_kinds(kinds)

        def register(entry: T) -> T:
            for kind in kinds:
                self.add(kind, entry)
            return entry

        return register

    def get(self, op: Operation) -> T | None:
        return self.for_definition(op.definition)

    def for_definition(self, definition: OpDefinition) -> T | None:
        if not self._found.has(definition):
            load_entries(self.part, definition)
            kinds = [kind for kind in _kinds_of(definition) if kind in self._entries]
            self._found.set(definition, self._entries[kinds[0]] if kinds else None)
        return self._found.get(definition)
