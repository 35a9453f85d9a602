"""A process that forks in place of a program that uses pyopt as a library.

Such a program may have threads, locks and signal handlers that a fork would upset. The server is
started afresh, is no child of its client, and ends with the last process that could reach it. Each
request brings a socket of its own, so any thread or fork of the client may ask at any time.
"""

from __future__ import annotations

import os
import pickle
import resource
import signal
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from importlib import import_module

from pyopt.hints import Callable, Iterator, NoReturn, TypeVar
from pyopt.machine.errors import NativeError

T = TypeVar("T")

_PROGRAM = """
import os, sys
if os.fork() == 0:
    sys.path[:] = sys.argv[1:]
    from pyopt.machine.server import serve
    serve()
"""
_ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
_LONGEST_NAME = 256

_server: socket.socket | None = None


@contextmanager
def in_server(work: Callable[[], T], module: str) -> Iterator[Callable[[], T]]:
    """Starts `work` in a fork of the server, which has imported `module`.

    Gives a function that returns or raises what `work` does.
    """

    def finish() -> T:
        with ours.makefile("rb") as replies:
            reply: T | Exception = pickle.load(replies)
        if isinstance(reply, Exception):
            raise reply
        return reply

    ours, theirs = socket.socketpair()
    with ours:
        ours.settimeout(None)
        try:
            with theirs:
                _hand_over(theirs, module)
            ours.sendall(pickle.dumps(work), socket.MSG_NOSIGNAL)
            yield finish
        except (EOFError, ConnectionError, pickle.UnpicklingError):
            raise NativeError("the process that runs LLVM has ended unexpectedly") from None


def _hand_over(connection: socket.socket, module: str) -> None:
    global _server
    rights = socket.SOL_SOCKET, socket.SCM_RIGHTS, connection.fileno().to_bytes(4, sys.byteorder)
    if _server is not None:
        try:
            _server.sendmsg([module.encode()], [rights], socket.MSG_NOSIGNAL)
            return
        except OSError:
            pass  # it has been killed
    _server = server = _start()
    server.sendmsg([module.encode()], [rights], socket.MSG_NOSIGNAL)


def _start() -> socket.socket:
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    for end in (ours, theirs):
        end.settimeout(None)
    path = [_ROOT, *[os.path.abspath(entry) for entry in sys.path if entry]]
    with ours, theirs:
        try:
            subprocess.run(
                [sys.executable or "", "-I", "-S", "-c", _PROGRAM, *path],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd="/",
                start_new_session=True,
            )
        except OSError as error:
            raise NativeError(f"cannot start Python to run LLVM: {error.strerror}") from None
        return _Connection(fileno=ours.detach())


class _Connection(socket.socket):
    def __del__(self) -> None:
        self.close()  # without the warning: it is meant to stay open until exit


def serve() -> NoReturn:
    """Takes requests from the socket that is standard input."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # which reaps the children
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    requests = socket.socket(fileno=0)
    while True:
        module, descriptors, *_ = socket.recv_fds(requests, _LONGEST_NAME, 1)
        if not module:
            os._exit(0)
        import_module(module.decode())
        with socket.socket(fileno=descriptors[0]) as connection:
            if os.fork() == 0:
                try:
                    requests.close()
                    _answer(connection)
                finally:
                    os._exit(0)


def _answer(connection: socket.socket) -> None:
    def end_with_client() -> None:
        try:
            connection.recv(1)
        finally:
            os._exit(0)

    connection.settimeout(None)
    try:
        work = pickle.load(connection.makefile("rb"))
        threading.Thread(target=end_with_client, daemon=True).start()
        reply = work()
    except Exception as error:
        reply = error
    connection.sendall(pickle.dumps(reply))
