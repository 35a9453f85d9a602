"""Sets of tensors that may share a buffer."""

from __future__ import annotations

from pyopt.analysis.in_place.timeline import SpanIndex
from pyopt.hints import TYPE_CHECKING, Iterator

if TYPE_CHECKING:
    from pyopt.analysis.in_place.conflicts import Read, Write
    from pyopt.ir import Use, Value


class AliasSet:
    """Tensors that may share a buffer, with the reads of it and the writes that are in place."""

    def __init__(self, value: Value, is_writable: bool) -> None:
        self.members = [value]
        self.reads: SpanIndex[Read] = SpanIndex()
        self.writes: SpanIndex[Write] = SpanIndex()
        self.size = 1  # of the three together
        self.read_only = None if is_writable else value
        self.has_constant = False  # as opposed to a buffer that is just not known to be writable
        self.is_read = False  # even if only undefined contents are
        self.racing_write: Use | None = None

    def add_read(self, read: Read) -> None:
        self.reads.add(read)
        self.size += 1

    def add_write(self, write: Write) -> None:
        self.writes.add(write)
        self.size += 1

    def overlaps(self, other: AliasSet) -> Iterator[tuple[Read, Write]]:
        """The reads of either set with the writes of the other that lie in their spans."""
        small, large = (self, other) if self.size < other.size else (other, self)
        if large.writes:
            for read in small.reads:
                for write in large.writes.overlapping(read):
                    yield read, write
        for write in small.writes:
            for read in large.reads.overlapping(write):
                yield read, write

    def absorb(self, other: AliasSet, comes_first: bool) -> None:
        """Takes in a smaller set, whose members go before or after those that are here."""
        position = 0 if comes_first else len(self.members)
        self.members[position:position] = other.members
        for read in other.reads:
            self.reads.add(read)
        for write in other.writes:
            self.writes.add(write)
        self.size += other.size
        self.read_only = self.read_only or other.read_only
        self.has_constant |= other.has_constant
        self.is_read |= other.is_read
        self.racing_write = self.racing_write or other.racing_write
