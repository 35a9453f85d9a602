"""Scripts with the names of MLIR's tools, for the test suites and Makefiles that call those."""

from __future__ import annotations

import os
import shlex
import sys

from pyopt.cli.files import FileError, encode, write_file

_COMMANDS = {
    "mlir-opt": "pyopt",
    "mlir-translate": "pytranslate",
    "mlir-runner": "pyrun",
    "mlir-cpu-runner": "pyrun",
}
_HEADER = b"#!/bin/sh\n# Written by pyopt --install-drop-ins, which may replace it.\n"


def install_drop_ins(folder: str) -> str:
    """Writes every script or, if a file is in the way, none. Returns the line that selects them."""
    if not folder:
        raise FileError("--install-drop-ins needs a folder")
    folder = os.path.abspath(folder)
    scripts = {os.path.join(folder, name): _installed(ours) for name, ours in _COMMANDS.items()}
    for path in scripts:
        if os.path.lexists(path) and not _is_drop_in(path):
            raise FileError(f"will not replace '{path}', which pyopt did not write")
    os.makedirs(folder, exist_ok=True)
    for path, command in scripts.items():
        write_file(path, [_HEADER, encode(f'exec {shlex.quote(command)} "$@"\n')])
        mode = os.stat(path).st_mode
        os.chmod(path, mode | (mode & 0o444) >> 2)  # whoever may read it may run it
    return f'export PATH={shlex.quote(folder)}:"$PATH"'


def _installed(command: str) -> str:
    """The command of the installation that is running, whatever PATH will be."""
    for neighbour in (os.path.realpath(sys.argv[0]), sys.executable):
        path = os.path.join(os.path.dirname(neighbour), command)
        if os.path.isfile(path):
            return path
    raise FileError(f"cannot find the command '{command}'; is pyopt installed?")


def _is_drop_in(path: str) -> bool:
    if os.path.islink(path) or not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    with open(path, "rb") as file:
        return file.read(len(_HEADER)) == _HEADER
