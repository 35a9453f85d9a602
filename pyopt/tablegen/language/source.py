"""Source files, places in them, and the errors that point there."""

from __future__ import annotations

from pyopt.syntax.loading import decode_source


class Source:
    """The text of one file."""

    __slots__ = ("is_stand_in", "path", "text")

    def __init__(self, path: str, text: str, is_stand_in: bool = False) -> None:
        self.path = path
        self.text = text
        self.is_stand_in = is_stand_in

    @staticmethod
    def read(path: str, is_stand_in: bool = False) -> Source:
        with open(path, "rb") as file:
            return Source(path, decode_source(path, file.read()).text, is_stand_in)


class Location:
    """An offset into a file; the line and column, both from 1, are worked out on demand."""

    __slots__ = ("offset", "source")

    def __init__(self, source: Source, offset: int) -> None:
        self.source = source
        self.offset = offset

    @property
    def path(self) -> str:
        return self.source.path

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.offset) + 1

    @property
    def column(self) -> int:
        return self.offset - self.source.text.rfind("\n", 0, self.offset)

    def __repr__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}"


class TableGenError(Exception):
    """A mistake in a TableGen file."""

    def __init__(self, location: Location, message: str) -> None:
        super().__init__(f"{location}: error: {message}")
        self.location = location
        self.path = location.path
        self.line = location.line
        self.column = location.column
        self.message = message

    def blame(self, user: Location) -> TableGenError:
        """Moves an error that arose inside a stand-in to the place that used it."""
        return TableGenError(user, self.message) if self.location.source.is_stand_in else self


class EvaluationError(Exception):
    """A mistake found by code that does not know where it is; its caller adds the location."""
