"""The result of printing. Weights stay binary until they are written: as text they are huge."""

from __future__ import annotations

from pyopt.hints import Final, Iterator, final

_PIECES_PER_CHUNK: Final = 512
_BYTES_PER_CHUNK: Final = 2**15  # small enough for the allocator to reuse its memory


@final
class Printout:
    """`pieces` of text. At each index in `blobs` there is an empty one, for that data in hex."""

    def __init__(self, pieces: list[str]) -> None:
        self.pieces = pieces
        self.blobs: dict[int, bytes | memoryview] = {}

    def add_blob(self, data: bytes | memoryview) -> None:
        self.blobs[len(self.pieces)] = data
        self.pieces.append("")

    def spelled_out(self) -> list[str]:
        for index, data in self.blobs.items():
            self.pieces[index] = data.hex().upper()
        self.blobs.clear()
        return self.pieces

    def chunks(self) -> Iterator[bytes]:
        """The text as UTF-8, a little at a time."""
        start = 0
        for end in [*self.blobs, len(self.pieces)]:
            for first in range(start, end, _PIECES_PER_CHUNK):
                text = "".join(self.pieces[first : min(first + _PIECES_PER_CHUNK, end)])
                yield text.encode("utf-8", "surrogateescape")
            data = self.blobs.get(end, b"")
            for first in range(0, len(data), _BYTES_PER_CHUNK):
                yield data[first : first + _BYTES_PER_CHUNK].hex().encode().upper()
            start = end
