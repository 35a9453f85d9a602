"""What a run pays for without the image."""

import sys

import pytest

SLOW = {
    *("click", "rich", "llvmlite", "islpy", "numpy"),
    *("re", "enum", "dataclasses", "typing", "collections", "functools", "contextlib"),
    *("pathlib", "fractions", "decimal"),
}

# Runs a command without `site`, which may import some of the slow modules itself.
LIST_MODULES = """
import posix, sys
sys.path[:0] = {path!r}
from pyopt.cli.{module} import main
def list_and_exit(status, exit=posix._exit):
    print(*sys.modules, file=sys.stderr, flush=True)
    exit(status)
posix._exit = list_and_exit
main()
"""

SUM = """
func.func @sum(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  return %0 : i32
}
"""


@pytest.fixture
def modules_after(run):
    def modules_after(module, *arguments, text=SUM):
        import pyopt

        script = LIST_MODULES.format(path=[pyopt.__path__[0] + "/..", *sys.path], module=module)
        return set(run(sys.executable, "-S", "-c", script, *arguments, input=text).stderr.split())

    return modules_after


def below(package, modules):
    return {name.split(".")[2] for name in modules if name.startswith(f"pyopt.{package}.")}


def test_a_round_trip_loads_only_the_ops_it_meets(modules_after):
    modules = modules_after("opt")
    assert below("dialects", modules) <= {"builtin", "func", "arith"}
    assert below("passes", modules) == below("debugging", modules) == set()
    assert not any(name.endswith((".folds", ".canonicalize")) for name in modules)
    assert modules & SLOW == set()


def test_a_piped_run_on_current_input_loads_no_upgrade_and_no_bar(modules_after):
    modules = modules_after("opt", "--cse")
    assert below("compat", modules) == {"flags"}
    assert "pyopt.cli.progress" not in modules


def test_a_pass_loads_no_other(modules_after):
    modules = modules_after("opt", "--strip-debuginfo")
    assert {name for name in modules if name.startswith("pyopt.passes.")} == {
        "pyopt.passes.general",
        "pyopt.passes.general.strip_debuginfo",
    }


def test_simplifying_and_lowering_load_nothing_slow(modules_after):
    passes = ["--canonicalize", "--cse", "--convert-arith-to-llvm", "--convert-func-to-llvm"]
    assert modules_after("opt", *passes) & SLOW == set()


def test_writing_llvm_ir_loads_nothing_slow(modules_after):
    text = "llvm.func @f() {\n  llvm.return\n}"
    assert modules_after("translate", "--mlir-to-llvmir", text=text) & SLOW == set()
