"""The result of printing. Its bulky parts stay binary until they are written."""

from __future__ import annotations

from pyopt.hints import Final, Iterator, final

_PIECES_PER_CHUNK: Final = 512
_BYTES_PER_CHUNK: Final = 2**15  # small enough for the allocator to reuse its memory


class Blob:
    """Weights, which stand for their hexadecimal digits."""

    def __init__(self, data: bytes | memoryview) -> None:
        self.data = data

    def chunks(self) -> Iterator[bytes]:
        for first in range(0, len(self.data), _BYTES_PER_CHUNK):
            yield self.data[first : first + _BYTES_PER_CHUNK].hex().encode().upper()


@final
class PackedText(Blob):
    """A stretch of a long text, which must all wait for the aliases that come before it."""

    def __init__(self, text: str) -> None:
        import zlib

        super().__init__(zlib.compress(text.encode(), 1))

    def chunks(self) -> Iterator[bytes]:
        import zlib

        yield zlib.decompress(self.data)


@final
class Printout:
    """`pieces` of text. At each index in `blobs` there is an empty one, which stands for that."""

    def __init__(self, pieces: list[str]) -> None:
        self.pieces = pieces
        self.blobs: dict[int, Blob] = {}

    def add_blob(self, blob: Blob) -> None:
        self.blobs[len(self.pieces)] = blob
        self.pieces.append("")

    def spelled_out(self) -> list[str]:
        for index, blob in self.blobs.items():
            self.pieces[index] = b"".join(blob.chunks()).decode()
        self.blobs.clear()
        return self.pieces

    def chunks(self) -> Iterator[bytes]:
        """The text as UTF-8, a little at a time."""
        start = 0
        for end in [*self.blobs, len(self.pieces)]:
            for first in range(start, end, _PIECES_PER_CHUNK):
                text = "".join(self.pieces[first : min(first + _PIECES_PER_CHUNK, end)])
                yield text.encode("utf-8", "surrogateescape")
            if end in self.blobs:
                yield from self.blobs[end].chunks()
            start = end
