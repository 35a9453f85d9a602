"""Prints diagnostics as LLVM's tools do: the place, the message, the source line and a caret."""

from __future__ import annotations

import os
import sys

from pyopt.hints import Iterator
from pyopt.ir import UNKNOWN, CompileError, Diagnostic, Location, Source
from pyopt.ir.locations import CallSiteLocation, FusedLocation, NameLocation
from pyopt.syntax.attribute_printer import PrintOptions
from pyopt.syntax.printer import op_text

_SEVERITIES = ("error", "warning", "remark")
_MAX_CALLERS = 10
_MAX_LINE_SHOWN = 4000
_TAB_WIDTH = 8


class Reporter:
    """Writes diagnostics to stderr. Those less severe than `least_severity` are dropped."""

    def __init__(self, color: bool = False, show_ops: bool = True) -> None:
        self.color = color
        self.show_ops = show_ops
        self.show_notes = True
        self.show_traces = False
        self.least_severity = "remark"
        self._sources: dict[str, Source | None] = {}

    def add_source(self, source: Source) -> None:
        self._sources[source.name] = source

    def report_error(self, error: CompileError) -> None:
        if error.__cause__ and os.environ.get("PYOPT_TRACEBACK"):
            sys.excepthook(type(error.__cause__), error.__cause__, error.__cause__.__traceback__)
        for diagnostic in error.diagnostics:
            self.report(diagnostic, error)

    def wants(self, diagnostic: Diagnostic) -> bool:
        return diagnostic.severity not in _SEVERITIES[_SEVERITIES.index(self.least_severity) + 1 :]

    def report(self, diagnostic: Diagnostic, raised: CompileError | None = None) -> None:
        if not self.wants(diagnostic):
            return
        self.show(diagnostic.location, diagnostic.severity, diagnostic.message)
        for caller in _callers(diagnostic.location):
            self.show(caller, "note", "called from")
        previous = diagnostic.location
        for note in self._notes(diagnostic) if self.show_notes else ():
            is_elsewhere = _place(note.location) != _place(previous)
            self.show(note.location, "note", note.message, with_source=is_elsewhere)
            previous = note.location
        if self.show_traces and self.show_notes:
            message = f"diagnostic emitted with trace:\n{_trace(raised)}"
            self.show(diagnostic.location, "note", message, with_source=False)

    def _notes(self, diagnostic: Diagnostic) -> list[Diagnostic]:
        if diagnostic.op is None or not self.show_ops:
            return diagnostic.notes_and_advice()
        is_error = diagnostic.severity == "error"
        options = PrintOptions(generic=is_error, local_scope=True, elide_elements_above=16)
        text = op_text(diagnostic.op, options)
        separator = "\n" if "\n" in text else ""
        message = f"see current operation: {separator}{text}"
        return [Diagnostic("note", diagnostic.location, message), *diagnostic.notes_and_advice()]

    def show(
        self, location: Location, severity: str, message: str, with_source: bool = True
    ) -> None:
        """Prints one message, whatever the filters say."""
        place = _place(location)
        excerpt: tuple[str, str] | None = None
        if place is None:
            prefix = "<unknown>:0"
            if location is not UNKNOWN:
                message = f"{location}: {message}"
        else:
            prefix = ":".join(map(str, place))
            excerpt = self._excerpt(*place) if with_source else None
        if self.color:
            from pyopt.cli import terminal

            terminal.print_diagnostic(prefix, severity, message, excerpt)
        else:
            sys.stderr.write("\n".join([f"{prefix}: {severity}: {message}", *(excerpt or ()), ""]))

    def _excerpt(self, filename: str, line_number: int, column: int) -> tuple[str, str] | None:
        """The source line and the caret under it."""
        if filename not in self._sources:
            self._sources[filename] = _read_source(filename)
        source = self._sources[filename]
        line = source.line(line_number) if source else None
        if line is None or b"\0" in line or not 1 <= column <= len(line) + 1:
            return None
        start = max(0, column - _MAX_LINE_SHOWN // 2) if len(line) > _MAX_LINE_SHOWN else 0
        before = _displayable(line[start : column - 1])
        return _displayable(line[start : start + _MAX_LINE_SHOWN]), " " * len(before) + "^"


def _trace(raised: CompileError | None) -> str:
    """The calls that led to an error or, without one, to the report that is being made."""
    import traceback

    calls = traceback.format_tb(raised.__traceback__) if raised else traceback.format_stack()[:-2]
    return "".join(calls).rstrip("\n")


def _displayable(line: bytes) -> str:
    return line.decode("utf-8", "surrogateescape").expandtabs(_TAB_WIDTH)


def _read_source(filename: str) -> Source | None:
    """Another file that a location names, such as the program the IR was made from."""
    try:
        if os.path.isfile(filename):
            with open(filename, "rb") as file:
                return Source(filename, file.read())
    except OSError:
        pass  # the message is still of use without the line
    return None


def _place(location: Location) -> tuple[str, int, int] | None:
    position = location.file_position()
    return (position.filename, position.line, position.column) if position else None


def _call_site(location: Location) -> CallSiteLocation | None:
    location = location.resolved()
    if isinstance(location, CallSiteLocation):
        return location
    if isinstance(location, NameLocation):
        return _call_site(location.child)
    if isinstance(location, FusedLocation):
        return next(filter(None, map(_call_site, location.locations)), None)
    return None


def _callers(location: Location) -> Iterator[Location]:
    for _ in range(_MAX_CALLERS):
        call = _call_site(location)
        if call is None:
            return
        location = call.caller
        yield location
