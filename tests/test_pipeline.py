"""Passes, their options, the pass manager and the Python API."""

import pytest
from click.testing import CliRunner

import pyopt
from pyopt.cli.click_command import ClickCommand
from pyopt.cli.opt import Opt
from pyopt.ir import StringAttr
from pyopt.pipeline import (
    CompositePass,
    Pass,
    PassManager,
    Pipeline,
    UsageError,
    create_pass,
    option,
    parse_pipeline,
    registered_passes,
)

FUNCTIONS = "func.func private @a()\nfunc.func private @b()\n"


@pytest.fixture
def passes():
    """Registers passes for one test, and returns the list in which `log` records its runs."""
    built_in = set(registered_passes())
    runs = []

    class Log(Pass, name="log"):
        anchor = "function"
        tag: str = option(default="", help="")

        def run(self, op):
            runs.append(self.tag + op.attr("sym_name").value)

    class LogTwice(CompositePass, name="log-twice"):
        def expand(self):
            return [Log(tag="1"), create_pass("log", "tag=2")]

    class LogInside(Pass, name="log-inside"):
        def run(self, op):
            self.run_pipeline("log{tag=inner-}", op)

    class Reject(Pass, name="reject"):
        anchor = "func.func"

        def run(self, op):
            raise op.error("is rejected")

    class Corrupt(Pass, name="corrupt"):
        anchor = "func.func"

        def run(self, op):
            op.set_attr("sym_visibility", StringAttr("secret"))

    class Crash(Pass, name="crash"):
        def run(self, op):
            error = KeyError("oops")
            error.pyopt_op = op.walk()[-1]
            raise error

    yield runs
    for flag in set(registered_passes()) - built_in:
        del registered_passes()[flag]


class Tuned(Pass):
    fast: bool = option(default=False, help="")
    limit: int | None = option(default=None, help="", minimum=0)
    ratio: float = option(default=0.5, help="")
    mode: str = option(default="a", help="", choices=("a", "b c"))
    tile_sizes: list[int] = option(default=[], help="")
    inner: tuple[Pipeline, ...] = option(default=(), help="")


def invoke(*arguments, text=FUNCTIONS):
    return CliRunner().invoke(ClickCommand(Opt), list(map(str, arguments)), input=text)


@pytest.mark.parametrize("flag", sorted(registered_passes()))
def test_every_pass_loads_and_reads_its_own_options(flag):
    created = create_pass(flag)
    assert created.flag == flag
    assert registered_passes()[flag].summary == created.__doc__.partition("\n")[0] != ""
    assert str(create_pass(flag, created.format_options())) == str(created)


def test_options_of_every_type():
    tuned = Tuned(ratio=2.0)
    tuned.configure("fast limit=0x10 mode='b c' tile-sizes=1,2 tile-sizes={3} inner=a.b(print-ir)")
    assert (tuned.fast, tuned.limit, tuned.mode, tuned.tile_sizes) == (True, 16, "b c", [1, 2, 3])
    assert tuned.format_options() == (
        "fast=true inner={a.b(print-ir{label=})} limit=16 mode={b c} ratio=2.000000e+00 "
        "tile-sizes={1,2,3}"
    )
    assert Tuned().tile_sizes == []


@pytest.mark.parametrize("text", ["fast=2", "limit=-1", "limit", "mode=z", "tile-sizes={1", "x=1"])
def test_bad_options_are_refused(text):
    with pytest.raises(UsageError):
        Tuned().configure(text)


def test_a_misspelt_keyword_is_refused():
    with pytest.raises(TypeError, match="no option 'fats'"):
        Tuned(fats=True)


def test_each_function_goes_through_all_adjacent_passes(passes):
    pyopt.run_pipeline(pyopt.parse(FUNCTIONS), "log-twice,log-inside")
    assert passes == ["1a", "2a", "1b", "2b", "inner-a", "inner-b"]


def test_any_runs_only_where_its_passes_can(passes):
    pyopt.run_pipeline(pyopt.parse(FUNCTIONS + "module @m {}"), "builtin.module(any(log))")
    assert passes == ["a", "b"]


def test_every_function_reports_its_failure(passes):
    with pytest.raises(pyopt.CompileError) as failure:
        pyopt.run_pipeline(pyopt.parse(FUNCTIONS), "reject,log")
    assert str(failure.value).splitlines() == [
        f"<string>:{line}:1: error: 'func.func' op is rejected" for line in (1, 2)
    ]
    assert passes == []


def test_the_result_of_a_pass_is_verified_unless_that_is_off(passes):
    pipeline = parse_pipeline("builtin.module(func.func(corrupt))")
    PassManager(verify_each=False).run(pipeline, pyopt.parse(FUNCTIONS))
    with pytest.raises(pyopt.CompileError, match="visibility"):
        PassManager().run(pipeline, pyopt.parse(FUNCTIONS))


def test_an_exact_version_wants_explicit_nesting(passes):
    result = invoke("--mlir-version=22", "-p", "builtin.module(reject)")
    assert "did you intend to nest?" in result.stderr


def test_the_dump_of_a_failure_follows_its_error(passes):
    errors = invoke("--log", "--reject", "--mlir-print-ir-after-failure").stderr
    assert errors.index("is rejected") < errors.index("IR Dump After Reject Failed (reject)")
    assert errors.count("is rejected") == 2
    assert "(log)" not in errors


@pytest.mark.parametrize(
    ("flags", "pipeline"),
    [
        ([], "builtin.module(strip-debuginfo,crash)"),
        (["--mlir-pass-pipeline-local-reproducer"], "builtin.module(crash)"),
    ],
)
def test_a_bug_is_named_and_can_be_reproduced(passes, tmp_path, flags, pipeline):
    path = tmp_path / "bug.mlir"
    message = "internal error in pass 'crash' on 'func.func': KeyError: 'oops'"
    result = invoke(
        "--strip-debuginfo", "--crash", "--mlir-pass-pipeline-crash-reproducer", path, *flags
    )
    assert result.exit_code == 1
    assert message in result.stderr
    assert f'pipeline: "{pipeline}"' in path.read_text()
    assert message in invoke(path, "--run-reproducer").stderr


def test_parse_takes_text_bytes_or_a_path(tmp_path):
    path = tmp_path / "in.mlir"
    path.write_text(FUNCTIONS, encoding="utf-8-sig")
    printed = {str(pyopt.parse(source)) for source in (FUNCTIONS, FUNCTIONS.encode(), path)}
    assert len(printed) == 1
    assert "func.func private @b()" in printed.pop()


def test_parse_verifies():
    with pytest.raises(pyopt.CompileError, match="redefinition of symbol"):
        pyopt.parse(FUNCTIONS * 2)
    with pytest.raises(pyopt.CompileError, match="unregistered dialect"):
        pyopt.parse('"x.y"() : () -> ()')
    assert '"x.y"' in str(pyopt.parse('"x.y"() : () -> ()', allow_unregistered=True))
