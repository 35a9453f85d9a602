"""Fixtures that run the installed tools and the programs that they produce."""

import gc
import os
import subprocess

import pytest

from tests import environment

# Child processes find the tools under test first, and never import pyopt from their own folder.
os.environ["PATH"] = f"{environment.SCRIPTS}{os.pathsep}{os.environ['PATH']}"
os.environ["PYTHONSAFEPATH"] = "1"
# Without cached bytecode, each of the many runs of an editable install would compile its sources.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# NumPy's idle threads would spin in every process that imports it.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# At the usual rate, collecting takes a third of the time of a test that compiles in this process.
gc.set_threshold(200_000)


def _run(*command, input="", status=0, timeout=120, **options):
    result = subprocess.run(
        [str(word) for word in command],
        input=input,
        capture_output=True,
        encoding=None if isinstance(input, bytes) else "utf-8",
        timeout=timeout,
        **options,
    )
    assert status is None or result.returncode == status, result.stderr
    return result


def _tool_fixture(name):
    @pytest.fixture(name=name, scope="session")
    def tool():
        """Like `run`, for one of the three tools."""
        return lambda *arguments, **options: _run(environment.SCRIPTS / name, *arguments, **options)

    return tool


pyopt = _tool_fixture("pyopt")
pytranslate = _tool_fixture("pytranslate")
pyrun = _tool_fixture("pyrun")


@pytest.fixture(scope="session")
def run():
    """`run(*command, input="", status=0)` returns the finished process.

    Its exit status must be `status`, unless that is None. Its output is bytes if `input` is.
    """
    return _run


@pytest.fixture(scope="session")
def require_tool():
    """`require_tool(name)` returns an external tool's path, or skips the test.

    With PYOPT_REQUIRE_TOOLS=1 the test fails instead.
    """

    def require(name):
        path = environment.find_tool(name)
        if path is None:
            give_up = pytest.fail if environment.is_required(name) else pytest.skip
            give_up(f"{name} is not installed")
        return path

    return require


@pytest.fixture
def link_and_run(require_tool, tmp_path):
    """`link_and_run(*files, arch="host", sve_bits=128)` returns what a C program prints.

    The C and object files are linked with libm. With `arch="aarch64"` it runs under qemu,
    which has SME if `sme_bits` is given.
    """

    def link_and_run(*files, arch="host", sve_bits=128, sme_bits=None):
        if arch == "aarch64":
            compiler = [require_tool(environment.AARCH64_CC), "-static"]
            emulator = environment.qemu_command(sve_bits)
            if sme_bits:
                emulator = environment.sme_qemu_command(sme_bits)
            require_tool(emulator[0])
        else:
            compiler, emulator = [require_tool("cc")], []
        program = tmp_path / f"program-{arch}"
        _run(*compiler, *files, "-lm", "-o", program)
        return _run(*emulator, program).stdout

    return link_and_run
