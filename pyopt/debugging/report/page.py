"""Writes the page: a template, a style sheet, a script, and the stages as JSON."""

from __future__ import annotations

import json
from collections import Counter
from importlib.resources import files
from string import Template

from pyopt.debugging.history import Change, Reader
from pyopt.debugging.listing import Listing, lines_of
from pyopt.debugging.observer import Turn
from pyopt.debugging.report.stages import Stages
from pyopt.hints import Iterable, Iterator
from pyopt.ir import Operation, Source

_LONGEST_LINE = 2000  # characters; what is longer is the data of a constant


class Report(Reader):
    """Collects the history of each chunk of `source`."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._chunks: list[Stages] = []
        self._source_lines: list[dict[Operation, int]] = []
        self._texts: dict[str, int] = {}
        self._ids: dict[object, int] = {}  # of ops, and of the numbers of source lines

    def start(self, root: Operation, change: Change) -> None:
        self._chunks.append(Stages(root, change))
        self._source_lines.append({op: line for op in change.after if (line := self._line_of(op))})

    def _line_of(self, op: Operation) -> int:
        """The line of the source that `op` is on, or 0."""
        place = op.location.file_position()
        is_here = place is not None and place.filename == self._source.name
        return place.line if place and is_here and self._source.line(place.line) else 0

    def record(self, turn: Turn, change: Change | None) -> None:
        self._chunks[-1].record(turn, change)

    def html(self) -> str:
        stages: list[dict[str, object]] = []
        for chunk, source_lines in zip(self._chunks, self._source_lines):
            stages += self._describe(chunk, source_lines)
        data = {"title": self._source.name, "texts": list(self._texts), "stages": stages}
        # Without a "<", nothing in the data can end the element that holds it.
        inert = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
        page, style, script = (
            files(__package__).joinpath(f"page.{kind}").read_text(encoding="utf-8")
            for kind in ("html", "css", "js")
        )
        return Template(page).substitute(style=style, script=script, data=inert)

    def _describe(
        self, chunk: Stages, source_lines: dict[Operation, int]
    ) -> Iterator[dict[str, object]]:
        """A stage that changed nothing has no lines."""
        if source_lines:
            yield self._describe_source(source_lines.values())
        listing: Listing = {}
        counts: Counter[str] = Counter()
        for stage in chunk.stages:
            is_input = stage is chunk.stages[0]
            links = [(line, op) for op, line in source_lines.items()] if is_input else stage.links
            listing.update(stage.listing)
            counts += stage.growth
            yield {
                "kind": "input" if is_input else "failure" if stage.has_failed else "pass",
                "name": stage.name,
                "options": stage.options,
                "seconds": stage.seconds,
                "counts": dict(counts),
                "links": [self._id(end) for link in links for end in link],
                **(self._lines(lines_of(chunk.root, listing)) if stage.listing else {}),
            }

    def _describe_source(self, mentioned: Iterable[int]) -> dict[str, object]:
        lines = self._source.data.decode(errors="replace").removesuffix("\n").split("\n")
        first, last = 1, len(lines)
        if len(self._chunks) > 1:
            first, last = min(mentioned), max(mentioned)
        shown = [line.rstrip().expandtabs() for line in lines[first - 1 : last]]
        numbered = enumerate(shown, first)
        return {"kind": "source", "name": "source", "firstLine": first, **self._lines(numbered)}

    def _lines(self, lines: Iterable[tuple[object, str]]) -> dict[str, list[int]]:
        owners, texts = [], []
        for owner, text in lines:
            clipped = text if len(text) <= _LONGEST_LINE else f"{text[:_LONGEST_LINE]}…"
            owners.append(self._id(owner))
            texts.append(self._texts.setdefault(clipped, len(self._texts)))
        return {"ops": owners, "lines": texts}

    def _id(self, owner: object) -> int:
        return self._ids.setdefault(owner, len(self._ids))
