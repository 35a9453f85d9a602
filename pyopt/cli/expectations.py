"""`--verify-diagnostics`: checks diagnostics against the `expected-error {{...}}` comments."""

from __future__ import annotations

import re

from pyopt.cli.reporter import Reporter
from pyopt.ir import UNKNOWN, Diagnostic, Location, Source
from pyopt.ir.locations import FileLocation
from pyopt.syntax import posix_regex

_DESIGNATOR = re.compile(
    r"expected-(?P<severity>error|note|remark|warning)(?P<regex>-re)? *"
    r"(?:@(?P<where>[+-][0-9]{1,9}|above|below|unknown))? *\{\{(?P<text>.*)\}\}$"
)


class _Expectation:
    """One designator. `line` is where its diagnostic is expected; `None` for no location."""

    def __init__(self, designator: re.Match[str], written_at: Location, line: int | None) -> None:
        self.severity = designator["severity"]
        self.text = designator["text"]
        self.pattern = _pattern(self.text) if designator["regex"] else None
        self.written_at = written_at
        self.line = line
        self.met = False

    def matches(self, message: str) -> bool:
        return posix_regex.search(self.pattern, message) if self.pattern else self.text in message


def _pattern(text: str) -> str:
    """The expression for literal text with regular expressions between `{{` and `}}`."""
    pieces = re.split(r"\{\{(.*?)\}\}", text)
    if "{{" in pieces[-1]:
        raise re.error("found start of regex with no end '}}'")
    pattern = "".join([f"({p})" if index % 2 else re.escape(p) for index, p in enumerate(pieces)])
    posix_regex.search(pattern, "")  # reports a mistake in it now
    return pattern


class DiagnosticChecker:
    """Takes the place of a reporter for one chunk of a file, and reports only the mismatches."""

    def __init__(
        self, reporter: Reporter, source: Source, start: int, limit: int, only_expected: bool
    ) -> None:
        self.reporter = reporter
        self.filename = source.name
        self.only_expected = only_expected
        self.passed = True
        self._expectations = self._read_expectations(source, start, limit)
        self._by_line: dict[int | None, list[_Expectation]] = {}
        for expectation in self._expectations:
            self._by_line.setdefault(expectation.line, []).append(expectation)

    def _read_expectations(self, source: Source, start: int, limit: int) -> list[_Expectation]:
        found: list[_Expectation] = []
        awaiting_next_line: list[_Expectation] = []
        last_plain_line = 0
        text = source.data[start:limit].decode("utf-8", "surrogateescape")
        for number, line in enumerate(text.split("\n"), source.position(start)[0]):
            designator = _DESIGNATOR.search(line.rstrip())
            if designator is None:
                while awaiting_next_line:
                    awaiting_next_line.pop().line = number
                last_plain_line = number
                continue
            where = designator["where"] or "+0"
            named = {"above": last_plain_line, "below": 0, "unknown": None}
            target = named[where] if where in named else number + int(where)
            written_at = FileLocation(source.name, number, designator.start() + 1)
            try:
                found.append(_Expectation(designator, written_at, target))
            except re.error as error:
                self._fail(written_at, f"invalid regex: {error}")
                continue
            if where == "below":
                awaiting_next_line.append(found[-1])
        return found

    def report(self, diagnostic: Diagnostic) -> None:
        if self.reporter.wants(diagnostic):
            self._check(diagnostic, diagnostic.is_optional)
            for note in diagnostic.notes_and_advice() if self.reporter.show_notes else ():
                self._check(note, diagnostic.is_optional or note not in diagnostic.notes)

    def expects_errors(self) -> bool:
        return any(expectation.severity == "error" for expectation in self._expectations)

    def expects(self, diagnostic: Diagnostic) -> bool:
        return any(match.severity == diagnostic.severity for match in self._matches(diagnostic))

    def _matches(self, diagnostic: Diagnostic) -> list[_Expectation]:
        """The expectations of this place and text, those that are still open first."""
        place = diagnostic.location.file_position()
        in_this_file = place is None or place.filename == self.filename
        candidates = self._by_line.get(place.line if place else None, []) if in_this_file else []
        matches = [candidate for candidate in candidates if candidate.matches(diagnostic.message)]
        return sorted(matches, key=lambda match: match.met)

    def _check(self, diagnostic: Diagnostic, is_optional: bool) -> None:
        near_miss: _Expectation | None = None
        for expectation in self._matches(diagnostic):
            if expectation.severity == diagnostic.severity:
                expectation.met = True
                return
            near_miss = expectation
        if self.only_expected or is_optional:
            return
        if near_miss:
            self._fail(
                near_miss.written_at,
                f"'{diagnostic.severity}' diagnostic emitted when expecting a "
                f"'{near_miss.severity}'",
            )
        else:
            message = f"unexpected {diagnostic.severity}: {diagnostic.message}"
            self._fail(diagnostic.location.file_position() or UNKNOWN, message)

    def finish(self) -> bool:
        """Reports what was expected and never came, and says whether everything matched."""
        for expectation in self._expectations:
            if not expectation.met:
                message = f'expected {expectation.severity} "{expectation.text}" was not produced'
                self._fail(expectation.written_at, message)
        return self.passed

    def _fail(self, location: Location, message: str) -> None:
        self.passed = False
        self.reporter.show(location, "error", message)
