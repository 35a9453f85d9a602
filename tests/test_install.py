"""The package installs in each supported way, and the tests see the build they are meant to."""

import os
import shutil
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from pyopt import image
from tests.environment import ROOT

BUILD_TIMEOUT_SECONDS = 900
TESTED_BUILD = os.environ.get("PYOPT_TESTED_BUILD", "editable")
PRINT_CORE_FILE = "import pyopt.syntax.lexer as lexer; print(lexer.__file__)"
PROGRAM = """
func.func @main() -> i32 {
  %six = arith.constant 6 : i32
  %square = arith.muli %six, %six : i32
  return %square : i32
}
"""


def test_the_intended_build_is_under_test(run):
    from pyopt.syntax import lexer

    core = Path(lexer.__file__)
    assert run(sys.executable, "-c", PRINT_CORE_FILE, cwd=ROOT).stdout == f"{core}\n"
    if TESTED_BUILD != "editable":
        assert core.is_relative_to(sysconfig.get_path("platlib"))
        assert (core.suffix == ".so") == (TESTED_BUILD == "compiled")
        assert (core.parents[2] / image.FILE).is_file()


@pytest.fixture
def checkout(tmp_path):
    """What a build needs, without the symlinks that some systems cannot check out."""
    copy = tmp_path / "checkout"
    for folder in ("bin", "pyopt", "dialects", "transforms", "passes"):
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / folder, copy / folder, symlinks=True, ignore=ignore)
    for file in ("pyproject.toml", "setup.py", "MANIFEST.in", "README.md"):
        shutil.copy(ROOT / file, copy)
    for link in ("dialects", "transforms", "passes"):
        (copy / "pyopt" / link).unlink()
    return copy


@pytest.fixture
def scripts(tmp_path):
    """The bin folder of a new virtual environment."""
    venv.create(tmp_path / "a venv", with_pip=True)
    return tmp_path / "a venv" / "bin"


@pytest.fixture
def pip(run, scripts, tmp_path):
    def pip(*arguments, status=0, **variables):
        options = {"cwd": tmp_path, "env": os.environ | variables, "timeout": BUILD_TIMEOUT_SECONDS}
        return run(scripts / "pip", *arguments, status=status, **options)

    return pip


def check_install(run, scripts, core_suffix):
    core = Path(run(scripts / "python", "-c", PRINT_CORE_FILE, cwd=scripts).stdout.strip())
    assert core.is_relative_to(scripts.parent)
    assert core.suffix == core_suffix
    assert (core.parents[2] / image.FILE).is_file()

    lowered = run(scripts / "pyopt", "--convert-to-llvm", input=PROGRAM, cwd=scripts).stdout
    translated = run(scripts / "pytranslate", "--mlir-to-llvmir", input=lowered, cwd=scripts)
    assert "ret i32 36" in translated.stdout
    ran = run(scripts / "pyrun", "--entry-point-result=i32", input=lowered, cwd=scripts)
    assert ran.stdout == "36\n"


@pytest.mark.slow
def test_compiled_wheel(run, pip, scripts, checkout, tmp_path):
    pip("wheel", "--no-deps", checkout, PYOPT_REQUIRE_COMPILED="1")
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {"pyopt/py.typed", "pyopt/passes/__init__.py"} <= set(archive.namelist())
    shutil.rmtree(checkout)
    pip("install", wheel)
    check_install(run, scripts, ".so")


@pytest.mark.slow
def test_git_url_without_a_c_compiler(run, pip, scripts, checkout, require_tool):
    git = [require_tool("git"), "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for command in (["init"], ["add", "."], ["commit", "--message=Test"]):
        run(*git, *command, cwd=checkout)
    log = pip("install", "--verbose", f"git+file://{checkout}", CC="false")
    assert "installing it as plain Python" in log.stdout + log.stderr
    check_install(run, scripts, ".py")


@pytest.mark.slow
def test_a_mypyc_failure_is_an_error_on_request(pip, checkout):
    (checkout / "pyopt" / "ir" / "broken.py").write_text("number: int = 'text'\n")
    log = pip("wheel", "--no-deps", checkout, status=1, PYOPT_REQUIRE_COMPILED="1")
    assert "cannot compile pyopt's core: mypyc failed" in log.stdout + log.stderr
