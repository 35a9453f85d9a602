"""The bar that a terminal shows once a run has lasted a second.

A timer signal draws it, so the work makes no calls for it and there is no thread to upset a fork.
It is drawn by hand because a signal handler cannot safely import rich.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # `signal` would import enum
import io
import os
import sys
import time

from pyopt.hints import TYPE_CHECKING, Any
from pyopt.ir import Operation
from pyopt.pipeline import Instrument, Pass, Pipeline

if TYPE_CHECKING:
    from typing import TextIO

_QUIET_SECONDS = 1.0
_SECONDS_PER_FRAME = 0.1
_CELLS = 24
_SWEEP = "===="
_ERASE_LINE = "\r\x1b[K"


def can_draw() -> bool:
    """Whether stderr, a terminal, can erase a line and is not busy with another job."""
    if os.environ.get("TERM") == "dumb" or not hasattr(_signal, "setitimer"):
        return False
    try:
        return os.tcgetpgrp(sys.stderr.fileno()) == os.getpgrp()
    except OSError:  # it is not this process's own terminal, and so has no jobs
        return True


class ProgressBar(Instrument):
    """`with ProgressBar():` shows the bar. It gives way to anything else that is written."""

    def __init__(self) -> None:
        self.is_paused = False
        self._streams = sys.stdout, sys.stderr
        self._started = self._last_output = time.monotonic()
        self._is_drawn = False
        self._activity = ""
        self._positions: dict[int, int] = {}  # in the pipeline, by the identity of each pass
        self._done = 0

    def __enter__(self) -> ProgressBar:
        sys.stdout, sys.stderr = (_SharedStream(stream, self) for stream in self._streams)
        _signal.signal(_signal.SIGALRM, self._draw)
        _signal.setitimer(_signal.ITIMER_REAL, _QUIET_SECONDS, _SECONDS_PER_FRAME)
        return self

    def __exit__(self, *_: object) -> None:
        _signal.setitimer(_signal.ITIMER_REAL, 0)
        self.pause()
        sys.stdout, sys.stderr = self._streams

    def begin(self, activity: str) -> None:
        self._activity, self.is_paused = activity, False

    def follow(self, pipeline: Pipeline) -> None:
        """Makes the bar fill as these passes run. Until then it only sweeps to and fro."""
        self._positions = {id(step): index for index, step in enumerate(pipeline.passes())}
        self._done = 0

    def before_pass(self, step: Pass, op: Operation) -> None:
        self._done = max(self._done, self._positions.get(id(step), 0))
        self.begin(step.display_name)

    def pause(self) -> None:
        """Erases the bar. It stays away for a second, and while `is_paused`."""
        self.is_paused, self._last_output = True, time.monotonic()
        if self._is_drawn:
            self._is_drawn = False
            self._write("")

    def _draw(self, *_: object) -> None:
        now = time.monotonic()
        if self.is_paused or now - self._last_output < _QUIET_SECONDS:
            return
        elapsed, total = now - self._started, len(self._positions)
        if total > 1:
            cells = "=" * (_CELLS * self._done // total) + ">"
            count = f" {self._done + 1}/{total}"
        else:
            room = _CELLS - len(_SWEEP)
            cells, count = " " * abs(int(elapsed / _SECONDS_PER_FRAME) % (2 * room) - room), ""
            cells += _SWEEP
        self._is_drawn = True
        self._write(f"[{cells:{_CELLS}}]{count} {elapsed:.0f}s {self._activity}")

    def _write(self, line: str) -> None:
        terminal = self._streams[1].fileno()
        try:
            width = os.get_terminal_size(terminal).columns or len(line) + 1
            os.write(terminal, (_ERASE_LINE + line[: width - 1]).encode("ascii", "replace"))
        except OSError:
            pass  # the terminal has gone, which is no reason to stop


class _SharedStream(io.TextIOBase):
    """Stands in for stdout or stderr, and gets the bar out of the way of what is written."""

    def __init__(self, stream: TextIO, bar: ProgressBar) -> None:
        self._stream = stream
        self._bar = bar

    def write(self, text: str) -> int:
        self._bar.pause()
        count = self._stream.write(text)
        self._bar.is_paused = not text.endswith("\n")
        return count

    @property
    def buffer(self) -> Any:
        self._bar.pause()
        return self._stream.buffer

    def flush(self) -> None:
        self._stream.flush()

    def isatty(self) -> bool:
        return self._stream.isatty()

    def fileno(self) -> int:
        return self._stream.fileno()
