"""--mlir-print-ir-diff: a unified diff for each pass."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from difflib import SequenceMatcher

from pyopt.debugging.history import Change, Reader
from pyopt.debugging.listing import lines_of
from pyopt.debugging.observer import Turn
from pyopt.hints import Callable, Iterator
from pyopt.ir import FUNCTION, Operation
from pyopt.ir.symbols import symbol_name
from pyopt.pipeline.dumps import describe
from pyopt.syntax.builtin_printer import symbol_text

_CONTEXT = 2  # unchanged lines on each side of a change
_MOST_COMPARISONS = 1_000_000  # difflib's time is quadratic, so longer stretches count as changed


class DiffPrinter(Reader):
    """Hands `write` the diff of each pass."""

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write

    def record(self, turn: Turn, change: Change | None) -> None:
        hunks: list[str] = []
        if change:
            before, after = (list(lines_of(turn.op, ir)) for ir in (change.before, change.after))
            hunks = list(_hunks(_compare(before, after)))
        failed = " Failed" if turn.has_failed else ""
        title = f"{turn.step.display_name}{failed} ({turn.step.flag})"
        if turn.transform is not None:
            title = f"{turn.title}{failed}"
        if turn.op.parent is not None:
            title += f" ({describe(turn.op)})"
        title += "" if hunks else ": no change"
        self._write("\n".join([f"// -----// IR Diff After {title} //----- //", *hunks, "\n"]))


def _compare(
    before: list[tuple[Operation, str]], after: list[tuple[Operation, str]]
) -> list[tuple[Operation, str]]:
    """The lines of both, each behind " ", "-" or "+". Indentation alone is no difference."""
    old, new = ([text.lstrip() for _, text in lines] for lines in (before, after))
    rows: list[tuple[Operation, str]] = []
    old_start = new_start = 0
    for i, j in [*_matches(old, new), (len(old), len(new))]:
        rows += [(op, f"-{text}") for op, text in before[old_start:i]]
        rows += [(op, f"+{text}") for op, text in after[new_start:j]]
        rows += [(op, f" {text}") for op, text in after[j : j + 1]]
        old_start, new_start = i + 1, j + 1
    return rows


def _matches(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """Pairs of equal lines, by patience diff: unique lines first, then those between them."""
    anchors = _anchors(old, new)
    if not anchors:
        if len(old) * len(new) > _MOST_COMPARISONS:
            return []
        runs = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
        return [(i + step, j + step) for i, j, size in runs for step in range(size)]
    pairs: list[tuple[int, int]] = []
    old_start = new_start = 0
    for i, j in [*anchors, (len(old), len(new))]:
        if i > old_start and j > new_start:
            between = _matches(old[old_start:i], new[new_start:j])
            pairs += [(old_start + a, new_start + b) for a, b in between]
        pairs.append((i, j))
        old_start, new_start = i + 1, j + 1
    return pairs[:-1]


def _anchors(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """The longest sequence of lines that occur once on each side, and in the same order."""
    in_old, in_new = Counter(old), Counter(new)
    places = {text: i for i, text in enumerate(old) if in_old[text] == in_new[text] == 1}
    ends: list[tuple[int, int]] = []  # of the best sequence of each length
    previous: dict[tuple[int, int], tuple[int, int] | None] = {}
    for pair in [(places[text], j) for j, text in enumerate(new) if text in places]:
        length = bisect_left(ends, pair)
        previous[pair] = ends[length - 1] if length else None
        ends[length : length + 1] = [pair]
    sequence = ends[-1:]
    while sequence and (earlier := previous[sequence[-1]]):
        sequence.append(earlier)
    return sequence[::-1]


def _hunks(rows: list[tuple[Operation, str]]) -> Iterator[str]:
    spans: list[list[int]] = []
    for index, (_, text) in enumerate(rows):
        if text[0] != " ":
            if not spans or index - _CONTEXT > spans[-1][1]:
                spans.append([max(index - _CONTEXT, 0), 0])
            spans[-1][1] = index + _CONTEXT + 1
    for start, end in spans:
        yield f"@@ {_place(rows[start:end])}".rstrip()
        yield from (text for _, text in rows[start:end])


def _place(rows: list[tuple[Operation, str]]) -> str:
    """The function in which a hunk's first change is."""
    first = next(index for index, (_, text) in enumerate(rows) if text[0] != " ")
    for op, _ in rows[first:] + rows[:first]:
        if not op.is_erased:
            function = op if op.has_trait(FUNCTION) else op.enclosing_with_trait(FUNCTION)
            return f"in {symbol_text(symbol_name(function) or '')}" if function else ""
    return ""
