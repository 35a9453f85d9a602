"""Reading the input, and writing the output so that a failure loses nothing."""

from __future__ import annotations

import os
import stat
import sys

from pyopt.hints import Iterable


class FileError(Exception):
    """A file cannot be read or written."""


def read_input(path: str) -> tuple[str, bytes]:
    """The name of the input in diagnostics, and its bytes. "-" is stdin."""
    try:
        if path == "-":
            return "<stdin>", sys.stdin.buffer.read()
        with open(path, "rb") as file:
            return path, file.read()
    except OSError as error:
        raise FileError(f"cannot open input file '{path}': {error.strerror}") from None


def encode(text: str) -> bytes:
    """`text` as UTF-8, in which bytes of the input that were not UTF-8 come back unchanged."""
    return text.encode("utf-8", "surrogateescape")


class Output:
    """Where `-o` points. Stdout is written as the run goes; a file only by `commit`."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._pending: list[Iterable[bytes]] = []

    @property
    def is_stdout(self) -> bool:
        return self.path == "-"

    def write(self, data: bytes) -> None:
        self.write_all([data])

    def write_all(self, chunks: Iterable[bytes]) -> None:
        """For a file, `chunks` is not read until `commit`, so it is never in memory at once."""
        if not self.is_stdout:
            self._pending.append(chunks)
            return
        sys.stdout.flush()  # passes may have printed text
        for chunk in chunks:
            rest = memoryview(chunk)
            while rest:  # an unbuffered stream may take only a part
                rest = rest[sys.stdout.buffer.write(rest) :]

    def commit(self) -> None:
        if not self.is_stdout:
            write_file(self.path, (chunk for chunks in self._pending for chunk in chunks))


def write_file(path: str, pieces: Iterable[bytes]) -> None:
    """Replaces the file at `path` all at once, or leaves it as it was. "-" is stdout."""
    if path == "-":
        return Output(path).write_all(pieces)
    if not os.path.basename(path):
        raise FileError(f"cannot write output file '{path}': it needs a file's name")
    try:
        try:
            existing = os.stat(path)
        except FileNotFoundError:
            existing = None
        if existing and (not stat.S_ISREG(existing.st_mode) or _names_open_file(path)):
            sys.stdout.flush()
            with open(path, "ab") as stream:  # a device or a pipe cannot be replaced
                stream.writelines(pieces)
        else:
            _replace(os.path.realpath(path), pieces, existing)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(f"cannot write output file '{path}': {error.strerror}") from None


def _names_open_file(path: str) -> bool:
    return path in ("/dev/stdout", "/dev/stderr") or path.startswith(("/dev/fd/", "/proc/self/fd/"))


def _replace(path: str, pieces: Iterable[bytes], existing: os.stat_result | None) -> None:
    if existing:
        os.close(os.open(path, os.O_WRONLY))  # renaming alone would override a read-only file
    temporary = os.path.join(os.path.dirname(path), f".pyopt-{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            if existing:
                os.chmod(temporary, stat.S_IMODE(existing.st_mode))
            file.writelines(pieces)
        os.replace(temporary, path)
    except BaseException:
        if os.path.exists(temporary):
            os.unlink(temporary)
        raise
