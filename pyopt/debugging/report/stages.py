"""Sorts the turns of passes into stages, each of which shows the whole input."""

from __future__ import annotations

from collections import Counter

from pyopt.debugging.history import Change
from pyopt.debugging.listing import Listing
from pyopt.debugging.observer import Turn
from pyopt.ir import Operation
from pyopt.pipeline import Pass


class Stage:
    """What one pass did to all the ops that it ran on, as a difference from the stage before."""

    def __init__(self, name: str, options: str = "") -> None:
        self.name = name
        self.options = options
        self.seconds = 0.0
        self.has_failed = False
        self.listing: Listing = {}
        self.growth: Counter[str] = Counter()  # in ops, by dialect
        self.links: list[tuple[Operation, Operation]] = []  # from an op to what it became


class Stages:
    """The stages of one input.

    The pass manager takes one function through several passes before it starts on the next. The
    stages are as if each pass had run on every function in turn.
    """

    def __init__(self, root: Operation, change: Change) -> None:
        self.root = root
        self.stages = [Stage("input")]
        self._of_pass: dict[Pass | Operation, int] = {}
        self._last_on: dict[Operation, int] = {}  # the latest stage that ran on an op
        self._last_in: dict[Operation, int] = {}  # the same, counting the ops inside it
        self._shown_as: dict[Operation, Operation] = {}
        self._apply(self.stages[0], change)

    def record(self, turn: Turn, change: Change | None) -> None:
        stage = self.stages[self._stage_of(turn)]
        stage.seconds += turn.seconds
        stage.has_failed |= turn.has_failed
        if change:
            self._apply(stage, change)

    def _stage_of(self, turn: Turn) -> int:
        step, op = turn.author, turn.op
        latest = max([self._last_in.get(op, 0), *(self._last_on.get(a, 0) for a in op.ancestors)])
        if self._of_pass.get(step, 0) <= latest:
            self._of_pass[step] = len(self.stages)
            if isinstance(step, Pass):
                self.stages.append(Stage(step.flag, step.format_options()))
            else:
                self.stages.append(Stage(step.name, turn.title.removeprefix(step.name).strip()))
        index = self._last_on[op] = self._of_pass[step]
        for outer in (op, *op.ancestors):
            self._last_in[outer] = max(index, self._last_in.get(outer, 0))
        return index

    def _apply(self, stage: Stage, change: Change) -> None:
        stage.listing.update(change.after)
        stage.growth.update(op.dialect_name for op in change.ops)
        stage.growth.subtract(op.dialect_name for op in change.old_ops)
        # An op that is not printed, such as the body of linalg.matmul, goes by the op around it.
        before = self._shown_as
        shown_as: dict[Operation, Operation] = {}
        for op in change.ops:
            parent = op.parent_op
            shown_as[op] = op if op in change.after or parent is None else shown_as[parent]
            if shown_as[op] is op:
                origins = [before.get(old, op) for old in (op, *change.origins.get(op, ()))]
                stage.links += [(origin, op) for origin in origins if origin is not op]
        before.update(shown_as)
