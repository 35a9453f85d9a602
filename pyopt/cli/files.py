"""Reading the input, and writing the output so that a failure loses nothing."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # `signal` itself imports enum
import os
import stat
import sys

from pyopt.hints import TYPE_CHECKING, Callable, Iterable

if TYPE_CHECKING:
    from typing import BinaryIO

_ENDING_SIGNALS = (_signal.SIGHUP, _signal.SIGINT, _signal.SIGQUIT, _signal.SIGTERM)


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
        self._pending: list[Iterable[bytes | memoryview]] = []

    @property
    def is_stdout(self) -> bool:
        return self.path == "-"

    def write(self, data: bytes) -> None:
        self.write_all([data])

    def write_all(self, chunks: Iterable[bytes | memoryview]) -> None:
        """For a file, `chunks` is not read until `commit`, so it is never in memory at once."""
        if not self.is_stdout:
            self._pending.append(chunks)
            return
        sys.stdout.flush()  # passes may have printed text
        for chunk in chunks:
            _write_whole(sys.stdout.buffer, memoryview(chunk))

    def commit(self) -> None:
        if not self.is_stdout:
            write_file(self.path, (chunk for chunks in self._pending for chunk in chunks))


def write_file(path: str, pieces: Iterable[bytes | memoryview]) -> None:
    """Gives the file at `path` all its new contents, or leaves it as it was. "-" is stdout."""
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
        elif existing is None or _is_replaceable(os.path.realpath(path), existing):
            _uninterrupted(lambda: _replace(os.path.realpath(path), pieces, existing))
        else:
            data = b"".join(pieces)
            _uninterrupted(lambda: _overwrite(path, data))
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(f"cannot write output file '{path}': {error.strerror}") from None


def _names_open_file(path: str) -> bool:
    return path in ("/dev/stdout", "/dev/stderr") or path.startswith(("/dev/fd/", "/proc/self/fd/"))


def _is_replaceable(path: str, file: os.stat_result) -> bool:
    """Whether a new file can take this one's place with no loss of links, owner or access rules."""
    folder = os.path.dirname(path)
    return (
        (file.st_nlink, file.st_uid, file.st_gid) == (1, os.geteuid(), os.getegid())
        and file.st_dev == os.stat(folder).st_dev  # or it is mounted on its own
        and os.access(path, os.W_OK)
        and os.access(folder, os.W_OK)
        and not _has_extended_attributes(path)
    )


def _has_extended_attributes(path: str) -> bool:
    try:
        return sys.platform == "linux" and bool(os.listxattr(path))
    except OSError:  # the file system has none
        return False


def _uninterrupted(action: Callable[[], None]) -> None:
    """Does `action`, and only then lets a signal end the process."""
    held = _signal.pthread_sigmask(_signal.SIG_BLOCK, _ENDING_SIGNALS)
    try:
        action()
    finally:
        _signal.pthread_sigmask(_signal.SIG_SETMASK, held)


def _replace(
    path: str, pieces: Iterable[bytes | memoryview], existing: os.stat_result | None
) -> None:
    temporary = os.path.join(os.path.dirname(path), f".pyopt-{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            if existing:
                os.chown(temporary, -1, existing.st_gid)  # the folder may impose another
                os.chmod(temporary, stat.S_IMODE(existing.st_mode))
            for piece in pieces:
                file.write(piece)
                if any(map(_ends_process, _signal.sigpending())):
                    raise KeyboardInterrupt
        os.replace(temporary, path)
    except BaseException:
        if os.path.exists(temporary):
            os.unlink(temporary)
        raise


def _ends_process(signal: int) -> bool:
    return signal in _ENDING_SIGNALS and _signal.getsignal(signal) != _signal.SIG_IGN


def _overwrite(path: str, data: bytes) -> None:
    """Writes the end first: if there is no room for it, the old contents are still whole."""
    with open(os.open(path, os.O_WRONLY), "wb", 0) as file:
        old_size = file.seek(0, os.SEEK_END)
        split = file.seek(min(old_size, len(data)))
        try:
            _write_whole(file, memoryview(data)[split:])
        except OSError:
            file.truncate(old_size)
            raise
        file.seek(0)
        _write_whole(file, memoryview(data)[:split])
        file.truncate(len(data))


def _write_whole(stream: BinaryIO, data: memoryview) -> None:
    while data:  # an unbuffered stream may take only a part
        data = data[stream.write(data) :]
