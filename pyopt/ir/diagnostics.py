"""Errors, warnings and remarks, each tied to a location."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Iterable, final, mypyc_attr
from pyopt.ir.locations import Location

if TYPE_CHECKING:
    from pyopt.ir.operation import Operation


@final
class Diagnostic:
    """A message for the user. `severity` is "error", "warning", "remark" or "note"."""

    def __init__(
        self, severity: str, location: Location, message: str, op: Operation | None = None
    ) -> None:
        self.severity = severity
        self.location = location
        self.message = message
        self.op = op  # shown as "see current operation"
        self.notes: list[Diagnostic] = []
        self.advice = ""  # shown as a last note, which --verify-diagnostics does not insist on
        self.is_optional = False  # nor on any of this, if MLIR does not say it

    def note(self, message: str, location: Location | None = None) -> Diagnostic:
        """Attaches a note, by default at the same place, and returns this diagnostic."""
        self.notes.append(Diagnostic("note", location or self.location, message))
        return self

    def notes_and_advice(self) -> list[Diagnostic]:
        return self.notes + (
            [Diagnostic("note", self.location, self.advice)] if self.advice else []
        )

    def __str__(self) -> str:
        place = self.location.file_position()
        prefix = f"{place.filename}:{place.line}:{place.column}: " if place else ""
        lines = [f"{prefix}{self.severity}: {self.message}"]
        return "\n".join(lines + [str(note) for note in self.notes_and_advice()])


def nearest(word: str, known: Iterable[str]) -> str:
    """The known word that `word` is probably a slip for, or nothing."""
    from difflib import get_close_matches

    return "".join(get_close_matches(word, list(known), n=1))


def own_warning(location: Location, message: str) -> Diagnostic:
    """A warning about input that MLIR accepts silently, so a test need not expect it."""
    warning = Diagnostic("warning", location, message)
    warning.is_optional = True
    return warning


@mypyc_attr(allow_interpreted_subclasses=True)
class CompileError(Exception):
    """The input is wrong. `diagnostics` holds at least one error, in the order found."""

    def __init__(self, location: Location, message: str, op: Operation | None = None) -> None:
        super().__init__(message)
        self.diagnostics: list[Diagnostic] = [Diagnostic("error", location, message, op)]

    def note(self, message: str, location: Location | None = None) -> CompileError:
        """Attaches a note to the last error and returns this exception."""
        self.diagnostics[-1].note(message, location)
        return self

    def advise(self, advice: str) -> CompileError:
        """Says what to do about the last error, where MLIR does not, and returns this exception."""
        self.diagnostics[-1].advice = advice
        return self

    def followed_by(self, other: CompileError) -> CompileError:
        """Appends the errors of `other` and returns this exception."""
        self.diagnostics.extend(other.diagnostics)
        return self

    def __str__(self) -> str:
        return "\n".join([str(diagnostic) for diagnostic in self.diagnostics])
