"""Makes lit start the Python tools by forking its own process, in which they are imported."""

import gc
import importlib
import multiprocessing
import os
import pkgutil
import runpy
import signal
import subprocess
import sys
import traceback
from types import SimpleNamespace

import lit.TestRunner

import pyopt

COMMANDS = {"pyopt": "opt", "pytranslate": "translate", "pyrun": "run"}
TOOLS = {*COMMANDS, "FileCheck", "filecheck"}


def import_tools():
    for module in pkgutil.walk_packages(pyopt.__path__, "pyopt."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)
    importlib.import_module("filecheck.matcher")


def fork_tools():
    multiprocessing.set_start_method("fork")  # lit's workers inherit the imports too
    lit.TestRunner.subprocess = SimpleNamespace(**{**vars(subprocess), "Popen": _popen})


def _popen(arguments, *, executable, env, **options):
    if os.path.basename(executable) in TOOLS:
        # This runs in the child, with its streams in place, and never returns to the `exec`.
        options["preexec_fn"] = lambda: os._exit(_run(executable, arguments[1:], env))
    return subprocess.Popen(arguments, executable=executable, env=env, **options)


def _run(script, arguments, variables):
    gc.disable()  # as the commands do. Collected, lit's files would close the tool's descriptors
    os.closerange(3, os.sysconf("SC_OPEN_MAX"))
    signal.signal(signal.SIGPIPE, signal.SIG_IGN)
    os.environ.clear()
    os.environ.update(variables)
    sys.argv = [script, *arguments]
    with (
        open(0, encoding="utf-8") as sys.stdin,
        open(1, "w", encoding="utf-8") as sys.stdout,
        open(2, "w", encoding="utf-8", buffering=1) as sys.stderr,
    ):
        try:
            if command := COMMANDS.get(os.path.basename(script)):
                sys.modules[f"pyopt.cli.{command}"].main()
            runpy.run_path(script, run_name="__main__")
        except SystemExit as request:
            return request.code or 0
        except BaseException:
            traceback.print_exc()
            return 1
    return 0
