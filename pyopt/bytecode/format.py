"""The numbers of the format, and its two ends: a cursor that reads, and a sink that writes."""

from __future__ import annotations

from pyopt.hints import Final, final, i64
from pyopt.ir.diagnostics import CompileError
from pyopt.ir.locations import FileLocation
from pyopt.ir.source import Source

PRODUCER: Final = "pyopt"

# The version that brought each feature.
DIALECT_VERSIONS_SINCE: Final = 1
NESTED_SECTIONS_SINCE: Final = 2
USE_ORDERS_SINCE: Final = 3
OPTIONAL_LOCATIONS_SINCE: Final = 4
PROPERTIES_SINCE: Final = 5
PLAIN_SEGMENTS_SINCE: Final = 6
LATEST_VERSION: Final = 6

# Sections
STRINGS: Final = 0
DIALECTS: Final = 1
TERMS: Final = 2
TERM_SIZES: Final = 3
OPS: Final = 4
RESOURCES: Final = 5
RESOURCE_SIZES: Final = 6
PROPERTIES: Final = 8

# The parts that an op has.
HAS_ATTRIBUTES: Final = 1
HAS_RESULTS: Final = 2
HAS_OPERANDS: Final = 4
HAS_SUCCESSORS: Final = 8
HAS_REGIONS: Final = 16
HAS_USE_ORDERS: Final = 32
HAS_PROPERTIES: Final = 64

_IS_ALIGNED: Final = 0x80  # in the number of a section
_PADDING: Final = b"\xcb"
_LARGE: Final = 4096  # data of this many bytes is referred to, not copied
_SMALL: Final = 32  # data that is quicker to copy than to keep as a piece
_COPIED: Final = 1 << 16  # a sink up to this size is appended as a copy, not as a piece
_FIRST_BUFFER: Final = bytearray(128)


class Cursor:
    """Reads `data` from `at` up to `limit`. Nothing that it reads is trusted."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.data = source.data
        self.at: i64 = 0
        self.limit: i64 = len(source.data)

    def error(self, message: str) -> CompileError:
        return self.refusal(f"invalid bytecode at offset {self.at}: {message}")

    def refusal(self, message: str) -> CompileError:
        return CompileError(FileLocation(self.source.name, 0, 0), message)

    def seek(self, span: tuple[int, int]) -> tuple[int, int]:
        """Goes on to read another stretch, and returns what was left of the current one."""
        rest = int(self.at), int(self.limit)
        self.at, self.limit = span
        return rest

    def skip(self, size: int) -> tuple[int, int]:
        """Passes over `size` bytes, and returns their stretch."""
        start = int(self.at)
        if size > int(self.limit) - start:
            is_cut = int(self.limit) == len(self.data)
            raise self.error("the file is cut short" if is_cut else "an entry overruns its space")
        self.at = start + size
        return start, start + size

    def expect_end(self, what: str) -> None:
        if self.at != self.limit:
            raise self.error(f"unexpected bytes after {what}")

    def byte(self) -> int:
        at = self.at
        if at >= self.limit:
            self.skip(1)
        self.at = at + 1
        return self.data[at]

    def number(self) -> int:
        """An integer of up to 64 bits. The zeros at its low end count its further bytes."""
        first = self.byte()
        if first & 1:
            return first >> 1
        if first & 2:
            return first >> 2 | self.byte() << 6
        if first & 4:
            return first >> 3 | self.byte() << 5 | self.byte() << 13
        size = (first & -first).bit_length()
        start, end = self.skip(size - 1 if first else 8)
        return int.from_bytes(self.data[start - 1 : end], "little") >> (size or 8)

    def signed(self) -> int:
        number = self.number()
        return number >> 1 ^ -(number & 1)

    def count(self) -> int:
        """The length of a list, which cannot have more items than there are bytes left."""
        count = self.number()
        if count > int(self.limit - self.at):
            raise self.error(f"there is no room for {count} items")
        return count

    def checked(self, index: int, count: int, what: str) -> int:
        if index >= count:
            raise self.error(f"there is no {what} #{index}")
        return index

    def blob(self, size: int) -> bytes | memoryview:
        start, end = self.skip(size)
        return memoryview(self.data)[start:end] if size >= _LARGE else self.data[start:end]

    def align(self, alignment: int) -> None:
        if alignment & (alignment - 1) or not 0 < alignment < 2**32:
            raise self.error(f"the alignment {alignment} is not a power of two")
        start, end = self.skip(-int(self.at) % alignment)
        if self.data[start:end].strip(_PADDING):
            raise self.error("expected padding")

    def section(self) -> tuple[int, tuple[int, int]]:
        """Passes over a section, and returns its number and its stretch."""
        code, size = self.byte(), self.number()
        if code & _IS_ALIGNED:
            self.align(self.number())
        return code & ~_IS_ALIGNED, self.skip(size)


@final
class Sink:
    """Collects bytes: the latest at the start of a buffer, and those before them in pieces."""

    def __init__(self) -> None:
        self.alignment = 1  # that its start needs
        self._pieces: list[bytes | memoryview] = []
        self._flushed: i64 = 0
        self._buffer = _FIRST_BUFFER[:]  # compiled code is quick to store, slow to append
        self._capacity: i64 = len(_FIRST_BUFFER)
        self._used: i64 = 0

    @property
    def size(self) -> i64:
        return self._flushed + self._used

    def _reserve(self, size: i64) -> i64:
        """Takes the next `size` bytes of the buffer, and returns where they start."""
        start = self._used
        self._used = start + size
        while self._used > self._capacity:
            self._buffer *= 4
            self._capacity *= 4
        return start

    def byte(self, value: i64) -> None:
        at = self._used
        if at < self._capacity:
            self._used = at + 1
        else:
            self._reserve(1)
        self._buffer[at] = value

    def number(self, value: int) -> None:
        if value < 1 << 7:
            self.byte(i64(value) << 1 | 1)
        elif value < 1 << 56:
            bits: i64 = value
            size: i64 = 2
            while bits >> 7 * size:
                size += 1
            at, buffer = self._reserve(size), self._buffer
            buffer[at] = (bits << 1 | 1) << size - 1 & 255
            for index in range(1, size):
                buffer[at + index] = bits >> 8 * index - size & 255
        else:
            self.blob((value << 8).to_bytes(9, "little"))

    def flagged(self, value: int, flag: bool) -> None:
        self.number(value << 1 | int(flag))

    def signed(self, value: int) -> None:
        self.number(value << 1 ^ value >> 63)

    def blob(self, data: bytes | memoryview) -> None:
        if isinstance(data, bytes) and len(data) <= _SMALL:
            size: i64 = len(data)
            at = self._reserve(size)
            for index in range(size):
                self._buffer[at + index] = data[index]
        else:
            self.flush().append(data)
            self._flushed += len(data)

    def align(self, alignment: int) -> None:
        self.blob(_PADDING * (-self.size % alignment))
        self.alignment = max(self.alignment, alignment)

    def append(self, other: Sink) -> None:
        size = other._used
        if other._pieces or size > _COPIED:
            for piece in other.flush():
                self.blob(piece)
        else:
            at = self._reserve(size)
            self._buffer[at : at + size] = other._buffer[:size]

    def section(self, code: int, body: Sink) -> None:
        self.byte(code | _IS_ALIGNED if body.alignment > 1 else code)
        self.number(body.size)
        if body.alignment > 1:
            self.number(body.alignment)
            self.align(body.alignment)
        self.append(body)

    def flush(self) -> list[bytes | memoryview]:
        """All that has been written."""
        if self._used:
            self._flushed += self._used
            self._pieces.append(self._take_buffered())
        return self._pieces

    def take(self) -> bytes:
        """All that has been written, which is then forgotten."""
        data = b"".join(self.flush()) if self._pieces else self._take_buffered()
        self._pieces.clear()
        self._flushed = 0
        return data

    def _take_buffered(self) -> bytes:
        used, self._used = self._used, 0
        return bytes(self._buffer[:used])
