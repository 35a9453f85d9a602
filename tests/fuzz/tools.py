"""Runs an optimiser and a JIT runner as commands."""

from __future__ import annotations

import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

TIMEOUT_SECONDS = 60


class ToolError(Exception):
    """A tool failed, crashed or hung on a valid program."""


def pipeline_flag(passes):
    return f"--pass-pipeline=builtin.module({','.join(passes)})"


def run(command, text):
    try:
        process = subprocess.run(
            command,
            input=text,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise ToolError(f"{shlex.join(command)}\ndid not finish") from None
    if process.returncode != 0:
        raise ToolError(
            f"{shlex.join(command)}\nexit status {process.returncode}\n{process.stderr}"
        )
    return process.stdout


@dataclass(frozen=True)
class Toolchain:
    """The command lines of an `mlir-opt` and an `mlir-runner`, or of their equivalents."""

    opt: tuple[str, ...]
    runner: tuple[str, ...]

    def optimize(self, text, passes=()):
        return run([*self.opt, pipeline_flag(passes)] if passes else self.opt, text)

    def execute(self, lowered, level=0):
        """What the `main` of a module in the llvm dialect prints."""
        return run([*self.runner, "--entry-point-result=void", f"-O{level}"], lowered)


def pyopt_tools():
    """The tools installed beside this interpreter, or else those on the path."""
    folder = str(Path(sys.executable).parent)
    opt, runner = (shutil.which(name, path=folder) or name for name in ("pyopt", "pyrun"))
    return Toolchain((opt,), (runner,))


def reference_tools():
    """MLIR 22's tools, or None where they are not installed."""
    opt, runner = shutil.which("mlir-opt-22"), shutil.which("mlir-runner-22")
    if opt is None or runner is None:
        return None
    libraries = Path(runner).resolve().parents[1].glob("lib/libmlir_c_runner_utils.*")
    library = min(libraries, default=None)
    return library and Toolchain((opt,), (runner, f"--shared-libs={library}"))
