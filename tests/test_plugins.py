"""Finding and loading plugins, and how their mistakes are reported."""

import os
import re
import sys
import textwrap

import pytest

from tests.environment import ROOT

HEADER = "from pyopt.extend import *\n"
NEGATE = """
class Neg(Op, name="my.neg", traits=PURE):
    value = operand(types.i32)
    result = result(types.i32)
    syntax = "$value attr-dict"
"""
PASS = '''
class Hello(Pass, name="hello"):
    """Greets."""
    whom: str = option(default="world", help="Who is greeted.")
    def run(self, op):
        print("hello", self.whom)
'''
PROGRAM = """func.func @f(%a: i32) -> i32 {
  %0 = my.neg %a
  return %0 : i32
}
"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(HEADER + textwrap.dedent(text))


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("file", "source"),
    [
        ("a b/my-ops.py", "a b/my-ops.py"),
        ("mine.py", "mine"),
        ("mine/__init__.py", "mine/"),
        ("math.py", "math.py"),
    ],
)
def test_a_plugin_is_a_file_a_module_or_a_package(pyopt, tmp_path, file, source):
    write(tmp_path / file, NEGATE + "print('loaded')")
    flags = [f"--load-dialect-plugin={source}", f"--load-pass-plugin={source}"]
    printed = pyopt(*flags, "--canonicalize", input=PROGRAM).stdout
    assert "my.neg %arg0" in printed
    assert printed.count("loaded") == 1


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("gone.py", "No such file"),
        ("gone", "no such file or module"),
        ("libMy.so", "not a shared library"),
    ],
)
def test_a_missing_plugin_is_a_usage_error(pyrun, source, reason):
    message = pyrun(f"--load-dialect-plugin={source}", status=1).stderr
    assert message.startswith(f"pyrun: error: cannot load the plugin '{source}'")
    assert reason in message


def test_installed_plugins_load_when_they_are_named(pyopt, tmp_path):
    site = tmp_path / "site"
    write(site / "my_ops.py", NEGATE + "print('dialect loaded')")
    write(site / "my_passes.py", PASS)
    (site / "my-1.0.dist-info").mkdir()
    (site / "my-1.0.dist-info/entry_points.txt").write_text(
        "[pyopt.dialects]\nmy = my_ops\n\n[pyopt.passes]\nhello = my_passes:Hello\n"
    )

    def printed(*flags, input=""):
        return pyopt(*flags, input=input, env=os.environ | {"PYTHONPATH": str(site)}).stdout

    assert "my.neg" in printed(input=PROGRAM)
    assert printed("--hello=whom=you").startswith("hello you\nmodule")
    assert printed("--pass-pipeline=builtin.module(hello)").startswith("hello world\n")
    assert re.search(r"whom=<string> +Who is greeted", printed("--help"))
    assert ",my," in printed("--show-dialects")


def test_a_run_without_plugins_does_not_look_for_them(run):
    text = PROGRAM.replace("my.neg %a", "arith.addi %a, %a : i32")
    script = f"""
import pyopt, sys
pyopt.run_pipeline(pyopt.parse({text!r}), "inline,lower-to-llvm")
print([name for name in sys.modules if name in ("pyopt.plugins.installed", "pyopt.extend")])
"""
    assert run(sys.executable, "-c", script).stdout == "[]\n"


# The line that must be blamed ends in "# !".
WHILE_LOADING = {
    "SyntaxError: ": "def f(:  # !",
    "No module named 'nowhere'": "import nowhere  # !",
    "in the syntax of 'my.x': $b is not a field of the op": """
        class Family(Op):
            syntax = "$b attr-dict"  # !
        class X(Family, name="my.x"):
            a = operand(types.i32)
    """,
    "in the syntax of 'my.x': the type of 'out' cannot be inferred; add type($out)": """
        class X(Op, name="my.x"):
            out = result(types.any_type)
            syntax = "attr-dict"  # !
    """,
    "in the syntax of 'my.t': $width is missing": """
        class T(DialectType, name="my.t"):
            width = parameter(INTEGER)
            syntax = "`<` `>`"  # !
    """,
    "TypeConstraint": """
        class X(Op, name="my.x"):
            a = operand(I32)  # !
    """,
    "AttrConstraint": """
        class X(Op, name="my.x"):
            a = attribute(types.i32)  # !
    """,
    "'out' refers to 'b', which is not a field of 'my.x'": """
        class X(Op, name="my.x"):  # !
            out = result(Derived(types.any_type, "b", lambda type: type, "the same"))
    """,
    "'x' is not a name of the form 'dialect.mnemonic'": 'class X(Op, name="x"): pass  # !',
    "the dialect 'arith' is built in": 'class X(Op, name="arith.x"): pass  # !',
    "'my.neg' is already the name of Neg": NEGATE + 'class X(Op, name="my.neg"): pass  # !',
    "there is already a pass called 'cse'": 'class X(Pass, name="cse"): pass  # !',
    "the pass 'x' has no method run": 'class X(Pass, name="x"): pass  # !',
    "option 'n' needs a type": """
        class X(Pass, name="x"):  # !
            n = option(default=1, help="")
    """,
    "needs the ops that it is for": """
        @folds.on  # !
        def fold(op): pass
    """,
    "a rule needs the ops that it is for, not <module": "import os\nTarget().legal(os)  # !",
    "there is no op 'my.ng'; did you mean 'my.neg'?": NEGATE + "folds.on('my.ng')  # !",
    "there is no op 'func.fnc'": PASS.replace("):", "):  # !", 1) + "    anchor = 'func.fnc'",
    "run must take the parameters (self, op)": PASS.replace("self, op):", "self):  # !"),
    "traits are joined with |": 'class X(Op, name="my.x", traits=[PURE]): pass  # !',
    "expected a Codec": "parameter(int)  # !",
    "the item of T takes Type, not 3": """
        class T(DialectType):
            item = parameter(TYPE)
        T(3)  # !
    """,
}
WHILE_WORKING = {
    "ZeroDivisionError": """
        @patterns.on(Neg)
        def pattern(op, rw):
            return 1 // 0  # !
    """,
    "the type of 'result' of 'my.x' must be given": """
        class X(Op, name="my.x"):
            result = result(types.any_type)
        @patterns.on(Neg)
        def pattern(op, rw):
            return X()  # !
    """,
    "expected values, an op or None, not True": """
        @patterns.on(Neg)  # !
        def pattern(op, rw):
            return True
    """,
    "'my.neg' has 1 results, not 2": """
        @folds.on(Neg)  # !
        def fold(op):
            return 1, 2
    """,
    "1.5 is not a constant of type 'i32'": """
        @folds.on(Neg)  # !
        def fold(op):
            return 1.5
    """,
    "evaluate folds integers and floats, not 'complex<f32>'": """
        from pyopt.dialects import complex
        class Norm(Op, name="my.norm"):
            value = operand(types.any_type)
            result = result(types.i32)
        @patterns.on(Neg)
        def pattern(op, rw):
            one = ArrayAttr([FloatAttr(1.0, F32)] * 2)
            norm = Norm(rw.emit(complex.Constant(one, type=ComplexType(F32))))
            evaluate(norm, abs)  # !
    """,
    "'arith.muli' was never inserted": """
        from pyopt.dialects import arith
        @patterns.on(Neg)  # !
        def pattern(op, rw):
            return arith.AddI(arith.MulI(op.value, op.value).result, op.value)
    """,
    "the rewriting never ends": """
        patterns.add(Neg, lambda op, rw: op)  # !
    """,
    "never ends; return None": """
        folds.add(Neg, lambda op: op.result)  # !
    """,
    "FileNotFoundError": """
        @folds.on(Neg)
        def fold(op):
            open("gone")  # !
    """,
}
OTHER_NEGATIONS = {
    "has no attribute 'valeu'": NEGATE + "    def verify(self): self.valeu  # !",
    "raise its error), not False": NEGATE + "    def verify(self): return False  # !",
    "expected a list of names, not 'x'": NEGATE + "    def result_names(self): return 'x'  # !",
    "Neg must define targets()": NEGATE.replace("Op,", "RegionBranch,").replace("):", "):  # !"),
}


def report_of(pyopt, path, text, message):
    write(path, text)
    line = next(n for n, text in enumerate(path.read_text().split("\n"), 1) if "# !" in text)
    report = pyopt("--load-pass-plugin=my.py", "--canonicalize", input=PROGRAM, status=1).stderr
    assert re.match(rf"my.py:{line}:\d+: error: .*{re.escape(message)}.*\n.*# !\n *\^", report), (
        report
    )
    return report


@pytest.mark.parametrize("message", WHILE_LOADING)
def test_a_wrong_declaration_is_reported_at_its_line(pyopt, tmp_path, message):
    report = report_of(pyopt, tmp_path / "my.py", WHILE_LOADING[message], message)
    assert "Traceback" not in report


@pytest.mark.parametrize("message", WHILE_WORKING | OTHER_NEGATIONS)
def test_a_wrong_hook_is_reported_at_its_line_with_the_op(pyopt, tmp_path, message):
    text = OTHER_NEGATIONS.get(message) or NEGATE + textwrap.dedent(WHILE_WORKING[message])
    report = report_of(pyopt, tmp_path / "my.py", text, message)
    assert "<stdin>:2:8: note: while working on 'my.neg'" in report


def test_a_derived_type_must_be_a_type(pyopt, tmp_path):
    derived = 'result(Derived(types.i32, "value", lambda type: None, "a type"))  # !'
    report_of(pyopt, tmp_path / "my.py", NEGATE.replace("result(types.i32)", derived), "not None")


def test_a_pass_cannot_take_the_name_of_a_flag(pyopt, tmp_path):
    write(tmp_path / "my.py", PASS.replace('name="hello"', 'name="remarks"'))
    assert "that is a flag" in pyopt("--load-pass-plugin=my.py", "--remarks", status=1).stderr


def test_a_parser_that_returns_nothing_is_reported(pyopt, tmp_path):
    text = 'class Neg(Op, name="my.neg"): pass\n@parsers.on(Neg)  # !\ndef parse(p, cls): pass'
    assert "not None" in report_of(pyopt, tmp_path / "my.py", text, "expected a 'my.neg' op")


def test_a_printer_must_write_strings(pyopt, tmp_path):
    op = NEGATE.replace('syntax = "$value attr-dict"', "")
    parser = "parsers.add(Neg, lambda p, cls: cls(p.resolve(p.operand(), I32)))\n"
    printer = "printers.add(Neg, lambda p, op: p.write(3))  # !"
    report_of(pyopt, tmp_path / "my.py", op + parser + printer, "expected str, not int")


@pytest.mark.parametrize("text", ["my.op", '"my.op"() : () -> ()', "func.func private @f(!my.t)"])
def test_an_unknown_dialect_says_how_to_load_one(pyopt, text):
    assert "use --load-dialect-plugin=FILE" in pyopt(input=text, status=1).stderr
    notes = "// expected-note @+2 {{Available dialects}}\n" if text == "my.op" else ""
    pyopt("--verify-diagnostics", input=notes + "// expected-error @+1 {{ialect}}\n" + text)


def test_a_plugin_that_failed_can_be_mended_and_loaded_again(run, tmp_path):
    pattern = "patterns.add('func.return', lambda op, rw: 1 // 0)\n"
    write(tmp_path / "my.py", NEGATE + PASS + pattern + "oops")
    write(tmp_path / "mended.py", NEGATE + PASS)
    script = f"""
import os, pyopt
for attempt in (lambda: pyopt.load_plugin("my.py"), lambda: pyopt.parse({PROGRAM!r})):
    try:
        attempt()
    except pyopt.CompileError as error:
        print(str(error).splitlines()[0])
os.replace("mended.py", "my.py")
plugin = pyopt.load_plugin("my.py")
module = pyopt.parse({PROGRAM!r})
pyopt.run_pipeline(module, "canonicalize,hello")
print(len(module.find(plugin.Neg)))
"""
    failed, withdrawn, *rest = run(sys.executable, "-c", script).stdout.splitlines()
    assert "name 'oops' is not defined" in failed
    assert "Dialect `my' not found" in withdrawn
    assert rest == ["hello world", "1"]


def test_every_public_name_is_in_the_manual():
    from pyopt import extend

    words = set(re.findall(r"\w+", (ROOT / "docs/plugins.md").read_text()))
    assert sorted(set(extend.__all__) - words) == []


def test_the_tutorial_quotes_the_example():
    sources = "".join(path.read_text() for path in (ROOT / "examples/frac").glob("*.py"))
    excerpts = re.findall(r"```py\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL)
    assert excerpts
    assert [excerpt for excerpt in excerpts if excerpt not in sources] == []
