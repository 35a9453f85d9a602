"""Makes lit run the Python tools in its own process, where starting one costs nothing."""

import contextlib
import gc
import importlib
import multiprocessing
import os
import pkgutil
import runpy
import subprocess
import sys
import tempfile
import traceback
from types import SimpleNamespace
from unittest import mock

import lit.TestRunner

import pyopt

COMMANDS = {"pyopt": "opt", "pytranslate": "translate", "pyrun": "run"}
TOOLS = {*COMMANDS, "FileCheck", "filecheck"}
# What these flags load stays for the rest of a process, so such a command gets a fork.
LASTING = ("-plugin", "-irdl-file", "-td-to-python", "-dialect-to-markdown")


def import_tools():
    for module in pkgutil.walk_packages(pyopt.__path__, "pyopt."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)
    importlib.import_module("filecheck.matcher")


def keep_tools_in_process():
    multiprocessing.set_start_method("fork")  # lit's workers inherit the imports too
    lit.TestRunner.subprocess = SimpleNamespace(**{**vars(subprocess), "Popen": _popen})
    sys.modules["pyopt.cli.command"].exit_at_once = sys.exit
    gc.freeze()
    gc.set_threshold(200_000)


def _popen(arguments, *, executable, **options):
    start = _Finished if os.path.basename(executable) in TOOLS else subprocess.Popen
    return start(arguments, executable=executable, **options)


class _Finished:
    """What lit needs of a `Popen`, for a tool that has run to its end. Its pipes are files."""

    def __init__(self, arguments, executable, cwd, env, stdin, stdout, stderr, **_):
        self.stdin, self.stdout, self.stderr = pipes = [
            tempfile.TemporaryFile(buffering=0) if stream == subprocess.PIPE else None  # noqa: SIM115
            for stream in (stdin, stdout, stderr)
        ]
        files = [self.stdin or stdin, self.stdout or stdout, self.stderr or stderr]
        files[2] = files[1] if stderr == subprocess.STDOUT else files[2]
        run = _run_in_fork if any(f in word for word in arguments for f in LASTING) else _run
        with (
            contextlib.chdir(cwd),
            mock.patch.dict(os.environ, env, clear=True),
            mock.patch.object(sys, "argv", [executable, *arguments[1:]]),
            _as_standard_streams(files),
        ):
            self.returncode = run(executable)
        for pipe in filter(None, pipes):
            pipe.seek(0)

    def communicate(self):
        return [pipe and pipe.read() for pipe in (self.stdout, self.stderr)]

    def wait(self):
        return self.returncode


@contextlib.contextmanager
def _as_standard_streams(files):
    """The descriptors change too, since compiled programs and LLVM write to those."""
    with contextlib.ExitStack() as undo:
        for number, (name, file) in enumerate(zip(("stdin", "stdout", "stderr"), files)):
            saved = os.dup(number)
            undo.callback(os.close, saved)
            undo.callback(os.dup2, saved, number)
            os.dup2(file.fileno(), number)
            mode, buffering = "w" if number else "r", 1 if name == "stderr" else -1
            stream = undo.enter_context(open(number, mode, buffering, "utf-8", closefd=False))
            undo.enter_context(mock.patch.object(sys, name, stream))
        yield


def _run_in_fork(script):
    if (child := os.fork()) == 0:
        os._exit(_run(script))
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def _run(script):
    try:
        if command := COMMANDS.get(os.path.basename(script)):
            sys.modules[f"pyopt.cli.{command}"].main()
        runpy.run_path(script, run_name="__main__")
    except SystemExit as request:
        return request.code or 0
    except Exception:
        traceback.print_exc()
        return 1
    return 0
