"""Counts the ops that each pass adds and removes."""

from __future__ import annotations

from pyopt.ir import CompileError, Operation
from pyopt.pipeline.manager import Instrument
from pyopt.pipeline.passes import Pass
from pyopt.pipeline.timing import report_heading


class Statistics(Instrument):
    """Sums over all the ops that a pass runs on; if `by_name`, over all its instances too."""

    def __init__(self, by_name: bool) -> None:
        self.by_name = by_name
        self._before: list[set[Operation]] = []  # one for each pass that is running
        self._totals: dict[object, tuple[str, int, int]] = {}

    def before_pass(self, step: Pass, op: Operation) -> None:
        self._before.append(set(op.walk()))

    def after_pass(self, step: Pass, op: Operation) -> None:
        before, after = self._before.pop(), set(op.walk())
        key = step.display_name if self.by_name else step
        name, added, removed = self._totals.get(key, (step.display_name, 0, 0))
        self._totals[key] = (name, added + len(after - before), removed + len(before - after))

    def after_failure(self, step: Pass, op: Operation, error: CompileError) -> None:
        self._before.pop()

    def report(self) -> str:
        totals = sorted(self._totals.values()) if self.by_name else self._totals.values()
        lines = [report_heading("Pass statistics report"), ""]
        for name, added, removed in totals:
            lines += [name, f"  (S) {added} ops added", f"  (S) {removed} ops removed"]
        return "\n".join(lines) + "\n"
