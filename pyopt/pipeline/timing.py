"""Measures where the time of a run goes."""

from __future__ import annotations

from time import perf_counter

from pyopt.hints import Iterator
from pyopt.ir import CompileError, Operation
from pyopt.pipeline.manager import Instrument
from pyopt.pipeline.passes import Pass

_RULE = f"==={'-' * 73}==="


class Timer:
    """The time spent in one activity, and in the activities inside it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.seconds = 0.0
        self.children: dict[object, Timer] = {}

    def descendants(self, depth: int = 0) -> Iterator[tuple[int, Timer]]:
        for child in self.children.values():
            yield depth, child
            yield from child.descendants(depth + 1)


class Timing(Instrument):
    """Times each pass, and whatever else is put between `start` and `stop`."""

    def __init__(self) -> None:
        self._running = [(Timer("Total"), perf_counter())]

    def start(self, name: str, key: object = None) -> None:
        """Starts a timer inside the running one. Runs with the same name, or `key`, add up."""
        siblings = self._running[-1][0].children
        self._running.append((siblings.setdefault(key or name, Timer(name)), perf_counter()))

    def stop(self) -> None:
        timer, started = self._running.pop()
        timer.seconds += perf_counter() - started

    def before_pass(self, step: Pass, op: Operation) -> None:
        self.start(step.display_name, step)

    def after_pass(self, step: Pass, op: Operation) -> None:
        self.stop()

    def after_failure(self, step: Pass, op: Operation, error: CompileError) -> None:
        self.stop()

    def before_nested(self, op: Operation) -> None:
        # The count of passes so far tells apart the nested pipelines on either side of a pass.
        passes = sum(isinstance(key, Pass) for key in self._running[-1][0].children)
        self.start(f"'{op.name}' Pipeline", (op.name, passes))

    def after_nested(self, op: Operation) -> None:
        self.stop()

    def rows(self, as_tree: bool) -> list[tuple[int, str, float]]:
        """The depth, name and seconds of each timer so far. The last row is the total."""
        root, started = self._running[0]
        total = perf_counter() - started
        rows = [(depth, timer.name, timer.seconds) for depth, timer in root.descendants()]
        rest = total - sum(timer.seconds for timer in root.children.values())
        if not as_tree:
            merged: dict[str, float] = {}
            for _, name, seconds in rows:
                merged[name] = merged.get(name, 0.0) + seconds
            rows = [(0, name, seconds) for name, seconds in merged.items()]
            rows.sort(key=lambda row: -row[2])
        return [*rows, (0, "Rest", rest), (0, "Total", total)]


def report_heading(title: str) -> str:
    return f"{_RULE}\n{' ' * 25}... {title} ...\n{_RULE}"


def format_text(rows: list[tuple[int, str, float]]) -> str:
    total = rows[-1][2]
    lines = [
        report_heading("Execution time report"),
        f"  Total Execution Time: {total:.4f} seconds",
        "",
        "  ----Wall Time----  ----Name----",
    ]
    for depth, name, seconds in rows:
        lines.append(f"  {seconds:8.4f} ({100 * seconds / total:5.1f}%)  {'  ' * depth}{name}")
    return "\n".join(lines) + "\n"


def format_json(rows: list[tuple[int, str, float]]) -> str:
    import json

    total = rows[-1][2]
    levels: list[list[object]] = [[]]
    for depth, name, seconds in rows:
        wall = {"duration": round(seconds, 4), "percentage": round(100 * seconds / total, 1)}
        inner: list[object] = []
        levels[depth].append({"wall": wall, "name": name, "passes": inner})
        levels[depth + 1 :] = [inner]
    return json.dumps(levels[0], indent=1) + "\n"
