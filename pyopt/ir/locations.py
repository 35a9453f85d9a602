"""Where an operation came from."""

from __future__ import annotations

from pyopt.hints import ClassVar, Final, Sequence, final
from pyopt.ir.source import Source
from pyopt.ir.term import Attribute

_UNKNOWN: Final[list[UnknownLocation]] = []
_FILES: Final[dict[object, FileLocation]] = {}
_NAMES: Final[dict[object, NameLocation]] = {}
_CALL_SITES: Final[dict[object, CallSiteLocation]] = {}
_FUSIONS: Final[dict[object, FusedLocation]] = {}


class Location(Attribute):
    """A place in the user's program."""

    def is_unknown(self) -> bool:
        return self.resolved() is UNKNOWN

    def resolved(self) -> Location:
        """The interned form, which can be compared with `is`."""
        return self

    def children(self) -> list[Location]:
        """The locations directly inside this one."""
        return []

    def file_position(self) -> FileLocation | None:
        """The first position in a file that this location mentions."""
        seen: set[Location] = set()
        pending = [self.resolved()]
        while pending:
            location = pending.pop()
            if isinstance(location, FileLocation):
                return location
            if location not in seen:
                seen.add(location)
                pending.extend(location.children()[::-1])
        return None

    def alias_name(self) -> str:
        return "loc"


@final
class UnknownLocation(Location):
    """`unknown`."""

    def __new__(cls) -> UnknownLocation:
        if not _UNKNOWN:
            _UNKNOWN.append(super().__new__(cls))
        return _UNKNOWN[0]


UNKNOWN: Final = UnknownLocation()


@final
class FileLocation(Location):
    """`"file":1:2`, or the range `"file":1:2 to 3:4`."""

    __match_args__: ClassVar = ("filename", "line", "column")
    filename: str
    line: int
    column: int
    end_line: int
    end_column: int

    def __new__(
        cls, filename: str, line: int, column: int, end_line: int = -1, end_column: int = -1
    ) -> FileLocation:
        end_line = line if end_line < 0 else end_line
        end_column = column if end_column < 0 else end_column
        key = (filename, line, column, end_line, end_column)
        made = _FILES.get(key)
        if made is None:
            made = _FILES[key] = super().__new__(cls)
            made.filename, made.line, made.column, made.end_line, made.end_column = key
        return made


@final
class SourceOffset(Location):
    """A position in the input whose line and column are worked out only if someone asks."""

    def __init__(self, source: Source, offset: int) -> None:
        self.source = source
        self.offset = offset

    def is_unknown(self) -> bool:
        return False

    def resolved(self) -> Location:
        line, column = self.source.position(self.offset)
        return FileLocation(self.source.name, line, column)


@final
class ForwardLocation(Location):
    """A use of `#alias` that comes before its definition; the parser sets `target` later."""

    def __init__(self) -> None:
        self.target: Location = UNKNOWN

    def resolved(self) -> Location:
        return self.target


@final
class NameLocation(Location):
    """`"name"` or `"name"(child)`."""

    __match_args__: ClassVar = ("name", "child")
    name: str
    child: Location

    def __new__(cls, name: str, child: Location = UNKNOWN) -> NameLocation:
        key = (name, child.resolved())
        made = _NAMES.get(key)
        if made is None:
            made = _NAMES[key] = super().__new__(cls)
            made.name, made.child = key
        return made

    def children(self) -> list[Location]:
        return [self.child]


@final
class CallSiteLocation(Location):
    """`callsite(callee at caller)`."""

    __match_args__: ClassVar = ("callee", "caller")
    callee: Location
    caller: Location

    def __new__(cls, callee: Location, caller: Location) -> CallSiteLocation:
        key = (callee.resolved(), caller.resolved())
        made = _CALL_SITES.get(key)
        if made is None:
            made = _CALL_SITES[key] = super().__new__(cls)
            made.callee, made.caller = key
        return made

    def children(self) -> list[Location]:
        return [self.callee, self.caller]


@final
class FusedLocation(Location):
    """`fused<metadata>[a, b]`. Make one with `fused`, which simplifies."""

    __match_args__: ClassVar = ("locations", "metadata")
    locations: tuple[Location, ...]
    metadata: Attribute | None

    def __new__(cls, locations: Sequence[Location], metadata: Attribute | None) -> FusedLocation:
        key = (tuple([location.resolved() for location in locations]), metadata)
        made = _FUSIONS.get(key)
        if made is None:
            made = _FUSIONS[key] = super().__new__(cls)
            made.locations, made.metadata = key
        return made

    def children(self) -> list[Location]:
        return list(self.locations)


def fused(locations: Sequence[Location], metadata: Attribute | None = None) -> Location:
    """One location for all of these, without repeats, unknowns or needless nesting."""
    distinct: dict[Location, None] = {}
    for location in locations:
        part = location.resolved()
        if isinstance(part, FusedLocation) and part.metadata is metadata:
            distinct.update(dict.fromkeys(part.locations))
        elif part is not UNKNOWN:
            distinct[part] = None
    parts: list[Location] = list(distinct) or [UNKNOWN]
    if len(parts) == 1 and metadata is None:
        return parts[0]
    return FusedLocation(parts, metadata)
