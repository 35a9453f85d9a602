"""Reduces the pass manager's events to one: this pass may have changed this op."""

from __future__ import annotations

from time import perf_counter

from pyopt.ir import CompileError, Operation
from pyopt.pipeline import Instrument, Pass


class Turn:
    """A stretch of one pass's own work on one op.

    A pass that runs others, as --lower-to-llvm does, has a turn before, between and after theirs.
    Those turns are `is_partial`, and the IR need not be valid after them. A pass that runs a
    script has a turn for each `transform` op in it, and partial ones around those.
    """

    def __init__(self, step: Pass, op: Operation, seconds: float, is_partial: bool) -> None:
        self.step = step
        self.op = op
        self.seconds = seconds
        self.is_partial = is_partial
        self.has_failed = False
        self.transform: Operation | None = None

    @property
    def author(self) -> Pass | Operation:
        return self.transform or self.step

    @property
    def title(self) -> str:
        """The flag of the pass, or the name and place of the transform op."""
        if self.transform is None:
            return f"--{self.step.flag}"
        place = self.transform.location.resolved().file_position()
        return self.transform.name + (f" at {place.filename}:{place.line}" if place else "")


class _Frame:
    """A pass that is running on `op` or, without a `step`, a nested pipeline that is."""

    def __init__(self, step: Pass | None, op: Operation) -> None:
        self.step = step
        self.op = op
        self.has_delegated = False
        self.visited: set[Operation] = set()  # by the nested pipeline that the pass is running


class Observer(Instrument):
    """An instrument that is told of each turn.

    What a pass runs directly on other ops, as the inliner does on callees, is part of its turn.
    """

    def __init__(self) -> None:
        self._frames: list[_Frame] = []
        self._hidden = 0  # how many of the innermost passes and pipelines are part of a turn
        self._started = perf_counter()

    def after_turn(self, turn: Turn) -> None:
        raise NotImplementedError

    def before_pass(self, step: Pass, op: Operation) -> None:
        if self._hidden or (self._frames and self._frames[-1].op is not op):
            self._hidden += 1
            return
        if self._frames:
            self._delegate(self._frames[-1])
        self._frames.append(_Frame(step, op))
        self._started = perf_counter()

    def after_pass(self, step: Pass, op: Operation) -> None:
        self._leave(has_failed=False)

    def after_failure(self, step: Pass, op: Operation, error: CompileError) -> None:
        self._leave(has_failed=True)

    def after_transform(self, transform: Operation, has_failed: bool) -> None:
        if self._frames and not self._hidden:
            self._frames[-1].has_delegated = True
            self._end_turn(self._frames[-1], has_failed, transform)

    def before_nested(self, op: Operation) -> None:
        if self._hidden or (self._frames and self._frames[-1].op is not op.parent_op):
            self._hidden += 1
            return
        if self._frames:
            outer = self._frames[-1]
            if not outer.visited or op in outer.visited:  # not merely the next op in line
                self._delegate(outer)
            outer.visited.add(op)
        self._frames.append(_Frame(None, op))

    def after_nested(self, op: Operation) -> None:
        self._leave(has_failed=False)

    def _delegate(self, frame: _Frame) -> None:
        frame.has_delegated = True
        frame.visited.clear()
        self._end_turn(frame, has_failed=False)

    def _leave(self, has_failed: bool) -> None:
        if self._hidden:
            self._hidden -= 1
        else:
            self._end_turn(self._frames.pop(), has_failed)

    def _end_turn(
        self, frame: _Frame, has_failed: bool, transform: Operation | None = None
    ) -> None:
        if frame.step is not None:
            is_partial = frame.has_delegated and transform is None
            turn = Turn(frame.step, frame.op, perf_counter() - self._started, is_partial)
            turn.has_failed, turn.transform = has_failed, transform
            self.after_turn(turn)
        self._started = perf_counter()
