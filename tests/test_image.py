"""The image gives what importing the source gives, creates less, and is never out of date."""

import ast
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import pyopt
from pyopt import image
from pyopt.image.statements import Refusal, refuse_globals, split
from tests.environment import ROOT

OPS = """
from pyopt.define import Op
from pyopt.dialects.sample.words import WORD

unused = print("everything is created")

class Family(Op):
    def verify(self):
        if self.attr("fail") or isinstance(self, int | Unused) or self.find(Unused):
            raise ValueError(WORD)

class Unused(Family, name="sample.unused"):
    print("the unused op is created")

class Made: pass
class A(Family, name="sample.a"):
    made = property(lambda self: Made())
    def verify(self):
        assert isinstance(self.made, Made)

class B(Family, name="sample.b"): pass
"""
PATTERNS = """
from pyopt.dialects.sample import A, B, Family
from pyopt.rewrite import patterns

@patterns.on(A)
def first(op, rw): print(op.name, "first")
@patterns.on(A, B)
def second(op, rw): print(op.name, "second")
@patterns.on("sample.a")
def third(op, rw): print(op.name, "third")
@patterns.on(Family)
def fourth(op, rw): print(op.name, "fourth")
"""
PLUGIN = """
import pyopt.dialects.sample.canonicalize
from pyopt.dialects.sample import *
from pyopt.rewrite import patterns

@patterns.on(pyopt.dialects.sample.A, B)
def last(op, rw): print(op.name, "last")
"""
SAMPLE = '"sample.b"() : () -> ()\n"sample.a"() : () -> ()\n'
FAILING = '"sample.a"() {fail} : () -> ()'


class Install:
    """A copy of pyopt with one more dialect, laid out as pip would under a path with a space."""

    def __init__(self, prefix):
        self.scripts = prefix / "bin"
        self.home = prefix / f"lib/python{sysconfig.get_python_version()}/site-packages"
        shutil.copytree(pyopt.__path__[0], self.home / "pyopt")
        for core in Path(pyopt.__path__[0]).parent.glob("pyopt_core__mypyc.*"):
            shutil.copy(core, self.home)
        shutil.copytree(ROOT / "bin", self.scripts)
        start = self.scripts / "pyopt-start"
        start.write_text(f"#!{sys.executable}\n" + start.read_text().partition("\n")[2])
        self.dialect = self.home / "pyopt/dialects/sample"
        self.dialect.mkdir()
        (self.dialect / "__init__.py").write_text(OPS)
        (self.dialect / "canonicalize.py").write_text(PATTERNS)
        (self.dialect / "words.py").write_text("WORD = 'old'\n")
        self.survey("-o", image.FILE).check_returncode()

    def survey(self, *arguments):
        command = [sys.executable, "-E", "-m", "pyopt.image", *arguments]
        return subprocess.run(command, cwd=self.home, capture_output=True, text=True)


@pytest.fixture(scope="module")
def install(tmp_path_factory):
    return Install(tmp_path_factory.mktemp("a space"))


@pytest.fixture
def opt(install, run):
    def opt(*arguments, command=install.scripts / "pyopt", text=SAMPLE, status=0, **variables):
        variables = os.environ | {"PYOPT_IMAGE": ""} | variables
        return run(command, *arguments, input=text, status=status, env=variables)

    return opt


def test_only_what_is_used_is_created(opt):
    created = "everything is created\nthe unused op is created\n"
    assert created + opt().stdout == opt(PYOPT_IMAGE="0").stdout


def test_a_class_is_recognised_once_it_exists(opt):
    assert "ValueError: old" in opt(text='"sample.unused"() : () -> ()', status=1).stderr


@pytest.mark.parametrize("switch", ["", "0"])
def test_patterns_keep_their_order(opt, tmp_path, switch):
    (tmp_path / "plugin.py").write_text(PLUGIN)
    plugin = f"--load-pass-plugin={tmp_path}/plugin.py"
    lines = opt(plugin, "--canonicalize", PYOPT_IMAGE=switch).stdout.splitlines()
    tried = [line.split()[1] for line in lines if line.startswith("sample.a")]
    assert tried == ["first", "second", "third", "fourth", "last"]


def test_a_traceback_shows_the_source(opt, install):
    traceback = opt(text=FAILING, status=1, PYOPT_TRACEBACK="1").stderr
    assert f'"{install.dialect}/__init__.py", line 10, in verify\n    raise Value' in traceback


def test_an_edit_takes_effect(opt, install):
    words = install.dialect / "words.py"
    try:
        words.write_text("WORD = 'new'\n")
        edited = opt(text=FAILING, status=1)
        assert "ValueError: new" in edited.stderr
        assert "everything is created" in edited.stdout  # its importer is out of date too
    finally:
        words.write_text("WORD = 'old'\n")
    assert "everything is created" not in opt().stdout


def test_an_image_for_another_python_is_ignored(opt, install, tmp_path):
    (tmp_path / "other").write_bytes(b"\0\0" + (install.home / image.FILE).read_bytes()[2:])
    assert "everything is created" in opt(PYOPT_IMAGE=str(tmp_path / "other")).stdout


def test_a_command_runs_through_a_link(opt, install, tmp_path):
    (tmp_path / "mlir-opt").symlink_to(install.scripts / "pyopt")
    assert opt(command=tmp_path / "mlir-opt").stdout == opt().stdout


def test_libraries_are_found_though_site_is_put_off(opt):
    assert "--canonicalize" in opt("--help").stdout


def test_a_small_run_imports_neither_site_nor_os(opt):
    text = "func.func @f(%a: i32) -> i32 {\n  %0 = arith.addi %a, %a : i32\n  return %0 : i32\n}"
    log = opt("--canonicalize", "--convert-to-llvm", text=text, PYTHONPROFILEIMPORTTIME="1").stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "pyopt.cli.opt" in imported
    assert imported & {"site", "os", "importlib", "re", "collections"} == set()


def test_a_definition_that_changes_a_table_is_refused(install):
    wrong = install.dialect / "wrong.py"
    wrong.write_text("TABLE = {}\nfirst = TABLE.setdefault('key', 1)\n")
    checked = install.survey(wrong)
    wrong.unlink()
    assert checked.returncode == 1
    assert checked.stderr.startswith(
        f"{wrong}:2: error: this definition also changes pyopt.dialects.sample.wrong.TABLE"
    )


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("x = 1\ny = x\nx = 2", "3: error: 'x' is defined twice"),
        ("x = {1}\ny = len(x)\nx |= {2}", "3: error: 'x' is defined twice"),
        ("x = 1\ndel x", "2: error: only imports, definitions"),
        ("if ready:\n  x = 1", "1: error: only imports, definitions"),
        ("def __getattr__(name): pass", "1: error: a module needs no __getattr__"),
        ("def f():\n  globals()['x'] = 1", r"2: error: globals\(\) would lack"),
    ],
)
def test_statements_that_are_refused(source, problem):
    with pytest.raises(Refusal, match=f"^a.py:{problem}"):
        refuse_globals(ast.parse(source), "a.py")
        split(ast.parse(source), "a.py")
