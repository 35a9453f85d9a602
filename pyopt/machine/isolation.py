"""Runs work that may kill its process, LLVM or the user's program, in a child process."""

from __future__ import annotations

import ctypes
import faulthandler
import os
import pickle
import resource
import signal
import sys
import warnings
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial

from llvmlite.binding import ffi

from pyopt import hooks
from pyopt.hints import Callable, Generic, Iterator, NoReturn, Sequence, TypeVar
from pyopt.machine.errors import NativeError
from pyopt.syntax.loading import COMPILER_LOCK

T = TypeVar("T")

libc = ctypes.CDLL(None)

_STDERR = 2
_PR_SET_PDEATHSIG = 1

# A fork must not find another thread inside LLVM. The locks are taken in the order of their use.
for _lock in (ffi.lib._lock._lock, COMPILER_LOCK):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


class ChildDied(Exception):
    """The child ended before its work returned."""

    def __init__(self, status: int, log: str) -> None:
        super().__init__(status, log)
        self.status = status  # an exit status, or minus the number of a signal
        self.log = log

    def __str__(self) -> str:
        if self.status >= 0:
            return f"exit status {self.status}"
        return (signal.strsignal(-self.status) or f"signal {-self.status}").lower()


class Outcome(Generic[T]):
    """What the work returned, and what it wrote to stderr if that was captured."""

    def __init__(self, value: T, log: str) -> None:
        self.value = value
        self.log = log


def run_in_child(work: Callable[[], T], *, capture_stderr: bool) -> Outcome[T]:
    """Returns or raises what `work` does, or raises `ChildDied`. It forks this process."""
    with _child(work, capture_stderr) as finish:
        return finish()


@contextmanager
def _child(work: Callable[[], T], capture_stderr: bool) -> Iterator[Callable[[], Outcome[T]]]:
    """Starts `work`, and gives a function that waits for it. If that is not done, it is killed."""
    running: list[int] = []

    def finish() -> Outcome[T]:
        log, result = log_pipe.read().decode(errors="replace"), result_pipe.read()
        status = os.waitstatus_to_exitcode(os.waitpid(running.pop(), 0)[1])
        if status != 0 or not result:
            raise ChildDied(status, log)
        value = pickle.loads(result)
        if isinstance(value, Exception):
            raise value
        return Outcome(value, log)

    log_reader, log_writer = os.pipe()
    result_reader, result_writer = os.pipe()
    with open(log_reader, "rb") as log_pipe, open(result_reader, "rb") as result_pipe:
        try:
            running.append(_fork())
            if running == [0]:
                _serve(work, log_writer, result_writer, capture_stderr)
        finally:
            os.close(log_writer)
            os.close(result_writer)
        try:
            yield finish
        finally:
            for child in running:
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)


def run_llvm(work: partial[T]) -> Outcome[T]:
    """Runs `work` in a child, and turns LLVM's fatal errors into `NativeError`.

    Only a command forks itself. A library sends `work` to a server, so it must pickle.
    """
    return run_llvm_at_once([work])[0]


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def run_llvm_at_once(works: Sequence[partial[T]]) -> list[Outcome[T]]:
    """As many at a time as there are cores."""

    def start(work: partial[T]) -> AbstractContextManager[Callable[[], Outcome[T]]]:
        if hooks.is_command:
            return _child(work, capture_stderr=True)
        from pyopt.machine.server import in_server

        return in_server(partial(run_in_child, work, capture_stderr=True), work.func.__module__)

    try:
        with ExitStack() as children:
            outcomes: list[Outcome[T]] = []
            running: list[Callable[[], Outcome[T]]] = []
            for work in works:
                if len(running) == core_count():
                    outcomes.append(running.pop(0)())
                running.append(children.enter_context(start(work)))
            return outcomes + [finish() for finish in running]
    except ChildDied as death:
        reason = death.log.strip().removeprefix("LLVM ERROR: ").removeprefix("error: ")
        raise NativeError(f"LLVM cannot compile this module: {reason or death}") from None
    except UnicodeError:
        raise NativeError("the names of symbols and targets must be valid UTF-8") from None


def _fork() -> int:
    libc.fflush(None)  # or the child would write buffered output a second time
    if signal.getsignal(signal.SIGCHLD) == signal.SIG_IGN:  # inherited; it would hide the status
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    # Python warns about threads, but ours only ever wait.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        try:
            return os.fork()
        except OSError as error:
            raise NativeError(f"cannot start a process: {error.strerror}") from None


def _serve(work: Callable[[], T], log: int, result: int, capture_stderr: bool) -> NoReturn:
    """The child's side. The log is closed before the result is sent, so neither pipe blocks."""
    status = 1
    try:
        _die_plainly()
        if capture_stderr:
            os.dup2(log, _STDERR)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        os.close(log)
        value: T | Exception
        try:
            value = work()
        except Exception as error:
            value = error
        libc.fflush(None)
        if capture_stderr:
            os.close(_STDERR)
        with open(result, "wb") as pipe:
            pickle.dump(value, pipe)
        status = 0
    finally:
        os._exit(status)


def _die_plainly() -> None:
    """Makes signals end this process as they would a C program, and so does its parent's death."""
    faulthandler.disable()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    if sys.platform == "linux":
        libc.prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
