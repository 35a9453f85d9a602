"""Loading TableGen files: mistakes, the Python that is written, and MLIR's own dialects."""

import ast
import re
import sys

import pytest

import pyopt as library
from pyopt import tablegen
from pyopt.ir.dialect import loaded_dialects
from tests.environment import MLIR_HEADERS, ROOT

PRELUDE = """include "mlir/IR/PatternBase.td"
def W : Dialect { let name = "wrong"; }
def W_OkOp : Op<W, "ok"> { let arguments = (ins I32:$x); let results = (outs AnyType:$y); }
"""
OP = 'def W_XOp : Op<W, "x"> {{ let arguments = (ins AnyType:$a); let assemblyFormat = "{}"; }}'
TYPE = """def T : TypeDef<W, "T"> {{ let mnemonic = "t"; let parameters = (ins "int":$a);
    let assemblyFormat = "{}"; }}"""


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (OP.format("$b attr-dict"), "in the syntax of 'wrong.x': $b is not a field of the op"),
        (OP.format("$a `:` type($a)"), "attr-dict is missing"),
        (OP.format("$a attr-dict"), "the type of 'a' cannot be inferred"),
        (OP.format("$a `: attr-dict"), "a literal lacks its closing `"),
        (TYPE.format("`<` `>`"), "in the syntax of '!wrong.t': $a is missing"),
        (TYPE.format("$b"), "$b is not a parameter"),
        (
            "def : Pat<(W_OkOp $x), (W_OkOp (W_OkOp $x))>;",
            "result types of 'wrong.ok' are not known",
        ),
        ("def : Pattern<(W_OkOp $x), []>;", "must give 1 values for 'wrong.ok'"),
        ("def X : Nothing;", "couldn't find class 'Nothing'"),
    ],
)
def test_a_mistake_is_located_and_defines_nothing(tmp_path, text, message):
    path = tmp_path / "Wrong.td"
    path.write_text(PRELUDE + text)
    with pytest.raises(
        library.CompileError, match=rf"Wrong.td:4:\d+: error: .*{re.escape(message)}"
    ):
        library.load_plugin(path)
    assert "wrong" not in [dialect.name for dialect in loaded_dialects()]


def test_a_file_should_define_something_new(capsys):
    assert "class" not in tablegen.to_python("Empty.td", text="def X;")
    assert "warning: the file defines no dialect" in capsys.readouterr().err
    with pytest.raises(library.CompileError, match="'arith' is built into pyopt"):
        tablegen.to_python("Arith.td", text=PRELUDE.replace("wrong", "arith"))


def test_text_stays_text():
    awkward = '""" \' \\\n#{}\r); raise SystemExit("'
    literal = "[{" + awkward + "}]"
    text = f"""{PRELUDE}
        def W_XOp : Op<W, "x", [PredOpTrait<{literal}, CPred<{literal}>>]> {{
          let description = {literal};
          let arguments = (ins Type<I32.predicate, {literal}>:$class, I32:$function);
        }}"""
    tree = ast.parse(tablegen.to_python("Text.td", text=text))
    assert awkward in [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    assert not any(isinstance(node, ast.Raise) for node in ast.walk(tree))


@pytest.mark.parametrize(
    ("subject", "message"),
    [("my.sub", "no TableGen file that is loaded defines 'my.sub'"), ("my.add", "is not a hook")],
)
def test_a_wrong_hook_is_reported_in_the_plugin(pyopt, tmp_path, subject, message):
    plugin = tmp_path / "hooks.py"
    plugin.write_text(
        f"import pyopt.tablegen\npyopt.load_plugin({str(ROOT / 'examples/tablegen/MyOps.td')!r})\n"
        f"@pyopt.tablegen.supply({subject!r})\ndef check(op): pass\n"
    )
    error = pyopt(f"--load-dialect-plugin={plugin}", status=1).stderr
    assert "hooks.py:3:" in error and message in error


# MLIR's own dialects that pyopt lacks.
REAL = {
    "mpi": "MPI/IR/MPIOps.td",
    "ptr": "Ptr/IR/PtrOps.td",
    "wasmssa": "WasmSSA/IR/WasmSSAOps.td",
}
UNVERIFIED = (
    "--mlir-very-unsafe-disable-verifier-on-parsing",
    "--verify-each=0",
    "--mlir-print-assume-verified",
)


@pytest.mark.parametrize("dialect", REAL)
def test_real_ops_print_as_mlir_prints_them(run, pyopt, require_tool, dialect):
    require_tool("mlir-22-headers")
    path, include_dir = MLIR_HEADERS / "Dialect" / REAL[dialect], MLIR_HEADERS.parent
    samples = run(sys.executable, ROOT / "tests/sample_ops.py", path, include_dir, dialect).stdout
    assert "func.func" in samples
    # The samples meet the declared constraints, but not always the verifiers in C++.
    expected = run(require_tool("mlir-opt-22"), *UNVERIFIED, input=samples).stdout
    for text in (samples, expected):
        assert (
            pyopt(f"--load-dialect-plugin={path}", "-I", include_dir, input=text).stdout == expected
        )
