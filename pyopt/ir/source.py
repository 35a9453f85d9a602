"""The text that a parse reads, and the way from an offset in it to a line and column."""

from __future__ import annotations

from _io import BytesIO

from pyopt.hints import Final, final, i64

BYTECODE_MAGIC: Final = b"ML\xefR"
_NEAR: Final = 8  # lines


@final
class Source:
    """One input file: its name in diagnostics, and its bytes."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self.data = data
        self.is_bytecode = data.startswith(BYTECODE_MAGIC)
        self._line_starts: list[int] = []
        self._last_line: i64 = 0

    @property
    def text(self) -> str:
        """Bytes that are not UTF-8 stay as they are, since strings and comments may hold any."""
        return self.data.decode("utf-8", "surrogateescape")

    def _lines(self) -> list[int]:
        """Where each line starts. Found on first use, since most runs never ask."""
        starts = self._line_starts
        if not starts:
            starts.append(0)
            for line in BytesIO(self.data):
                if line.endswith(b"\n"):
                    starts.append(starts[-1] + len(line))
        return starts

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of `offset`, both counted from 1."""
        starts = self._lines()
        low: i64 = 0
        high: i64 = len(starts)
        near = self._last_line  # positions are mostly asked for in order
        if near + _NEAR < high and starts[near] <= offset < starts[near + _NEAR]:
            low, high = near, near + _NEAR
        while high - low > 1:
            middle = (low + high) >> 1
            if starts[middle] <= offset:
                low = middle
            else:
                high = middle
        self._last_line = low
        return low + 1, offset - starts[low] + 1

    def line(self, number: int) -> bytes | None:
        """The text of line `number` without its ending, if there is such a line."""
        starts = [] if self.is_bytecode else self._lines()
        if not 1 <= number <= len(starts):
            return None
        end = starts[number] if number < len(starts) else len(self.data)
        return self.data[starts[number - 1] : end].rstrip(b"\r\n")
