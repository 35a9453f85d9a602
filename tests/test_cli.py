"""Flags, files and failures of the commands."""

import os
import pty
import resource
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from pyopt.cli.click_command import ClickCommand
from pyopt.cli.files import write_file
from pyopt.cli.opt import Opt
from pyopt.cli.run import Run
from pyopt.cli.translate import Translate

PROGRAM = "module attributes {x.a = 1 : i32} {\n}\n"
PRINTED = PROGRAM + "\n"
GENERIC = '"builtin.module"() ({\n^bb0:\n}) {x.a = 1 : i32} : () -> ()\n\n'
LARGE = 'module {}\nmodule attributes {x.a = "' + "x" * 300_000 + '"} {}'  # more than a pipe holds


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "in.mlir"
    path.write_text(PROGRAM)
    return path


@pytest.mark.parametrize(
    "flag", ["--mlir-print-op-generic", "-mlir-print-op-generic", "-mlir-print-op-generic=TRUE"]
)
def test_a_boolean_flag_does_not_swallow_the_input(pyopt, source, flag):
    assert pyopt(flag, source).stdout == GENERIC


@pytest.mark.parametrize("spelling", [["-o", "out"], ["-o=out"], ["--o", "out"]])
def test_spellings_of_a_value(pyopt, source, spelling):
    assert pyopt(source, *spelling, cwd=source.parent).stdout == ""
    assert (source.parent / "out").read_text() == PRINTED


def test_response_files_nest(pyopt, source):
    (source.parent / "outer").write_text("'in.mlir'\r\n@inner")
    (source.parent / "inner").write_text("--mlir-print-op-generic", encoding="utf-8-sig")
    assert pyopt("@outer", cwd=source.parent).stdout == GENERIC
    (source.parent / "inner").write_text("@outer")
    assert "includes itself" in pyopt("@outer", cwd=source.parent, status=1).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--print-op-stat"], "did you mean '--print-op-stats'?"),
        (["--print-ir=lable=x"], "no such option lable; did you mean 'label'?"),
        (["--view-op-graph=max-label-len=-1"], "expected at least 0"),
        (["--verify-each=yes"], "'yes' is invalid"),
        (["-o"], "requires a value"),
        (["a", "b"], "Too many positional arguments"),
        (["missing.mlir"], "cannot open input file 'missing.mlir'"),
        (["--emit-bytecode-version=5"], "needs --emit-bytecode"),
        (["--sparsifier"], "error: 'sparsifier' is a pass of MLIR that pyopt does not have"),
        (["-p", "builtin.module(convert-math-to-apfloat)"], "a pass of MLIR that pyopt does not"),
        (["-p", "print-ir"], "wrapped with the anchor operation type"),
        (["-p", "builtin.module(print-ir"], "missing ')'"),
        (["-p", "builtin.module(prnt-ir)"], "did you mean 'print-ir'?"),
        (["-p", "builtin.module()", "--print-ir"], "can't be used with individual pass options"),
        (["-p", "func.func()"], "can't run 'func.func' pass manager on 'builtin.module' op"),
        (["--mlir-print-ir-after=prnt-ir"], "did you mean 'print-ir'?"),
        (["--mlir-version=19"], "one of 18, 22"),
        (["@missing"], "cannot open input file '@missing'"),
        (["\u2014cse"], "typographic dash; did you mean '--cse'?"),
        (["--mlir-to-llvmir"], "it is a flag of pytranslate"),
        (["-o", "folder/"], "it needs a file's name"),
        (["--html-report=./a", "a"], "would overwrite the input"),
        (["--html-report=a", "-o", "a"], "name the same file"),
    ],
)
def test_a_bad_command_line_is_explained(pyopt, arguments, message):
    result = pyopt(*arguments, status=1)
    assert message in result.stderr
    assert result.stdout == ""


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("-p=builtin.module(func.fnc(cse))", "no op 'func.fnc' to run passes on; did you mean"),
        ("--run-reproducer", "found no pipeline"),
        ("--mlir-pass-pipeline-local-reproducer", "does nothing without"),
    ],
)
def test_a_flag_that_has_nothing_to_do_warns(pyopt, flag, message):
    assert message in pyopt(flag, input=PROGRAM).stderr


def test_a_plugin_given_as_the_input_is_named(pyopt, tmp_path):
    path = tmp_path / "My.td"
    path.write_text("def X;")
    assert f"use --load-dialect-plugin={path}" in pyopt(path, status=1).stderr


@pytest.mark.parametrize(
    ("command", "arguments", "text"),
    [
        (Opt, ["-print-op-stats", "--print-ir=label=x", "-", "-o=-"], PROGRAM),
        (Opt, ["--split-input-file"], f"{PROGRAM}// -----\nnonsense"),
        (Opt, ["--no-such-flag"], ""),
        (Translate, ["--mlir-to-llvmir"], "llvm.func @f()"),
        (Translate, [], ""),
        (Run, ["-e", "f", "-O2"], "nonsense"),
        (Run, ["--version"], ""),
    ],
)
def test_click_does_the_same_as_the_quick_route(run, command, arguments, text):
    quick = run(command.program, *arguments, input=text, status=None)
    slow = CliRunner().invoke(ClickCommand(command), arguments, input=text)
    assert (slow.exit_code, slow.stdout) == (quick.returncode, quick.stdout)
    assert slow.stderr == quick.stderr


@pytest.mark.parametrize("command", [Opt, Translate, Run])
def test_help_lists_every_flag(run, command):
    text = run(command.program, "--help").stdout
    assert all(f"-{flag}" in text for flag in [*command.options, *command().extra_flags()])
    assert "\x1b" not in text


def test_flags_complete(pyopt):
    request = {"_PYOPT_COMPLETE": "bash_complete", "COMP_WORDS": "pyopt --strip", "COMP_CWORD": "1"}
    assert "--strip-debuginfo" in pyopt(env=os.environ | request).stdout


@pytest.mark.parametrize(
    ("arguments", "text"),
    [([], PROGRAM), ([], "nonsense"), (["--help"], ""), (["--mlir-timing"], "")],
)
def test_a_terminal_gets_colour(arguments, text):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""}
    streams = {"stdin": subprocess.PIPE, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(["pyopt", *arguments], env=environment, **streams) as process:
        os.close(theirs)
        process.stdin.write(text.encode())
        process.stdin.close()
        shown = b""
        with pytest.raises(OSError):  # how a terminal says that the other end has closed
            while True:
                shown += os.read(ours, 4096)
    os.close(ours)
    assert b"\x1b[" in shown
    assert b"Traceback" not in shown


@pytest.mark.parametrize(
    "data",
    [
        PROGRAM.replace("\n", "\r\n").encode(),
        PROGRAM.replace(" ", "\t").encode(),
        PROGRAM.rstrip().encode(),
        PROGRAM.encode("utf-8-sig"),
        b"// caf\xe9\n" + PROGRAM.encode(),
    ],
)
def test_files_as_people_save_them(pyopt, data):
    assert pyopt(input=data, env=os.environ | {"LC_ALL": "C"}).stdout == PRINTED.encode()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"BC\xc0\xde", "LLVM bitcode"),
        (b"; ModuleID = 'a'\ndefine void @f() {\n  ret void\n}", "LLVM IR"),
        (b"define i32 @f() {\n  ret i32 0\n}", "LLVM IR"),
        *((PROGRAM.encode(name), "not UTF-8") for name in ("utf-16", "utf-16-le", "utf-32-be")),
        (b"```mlir\nmodule {}\n```", "Markdown"),
        ("module\u00a0{}".encode(), "no-break space"),
        ("module \u201ca\u201d".encode("cp1252"), "not UTF-8"),
        (b"module &lt;", "HTML entity"),
    ],
)
def test_what_is_not_mlir_is_named(pyopt, data, cause):
    errors = pyopt(input=data, status=1).stderr.decode(errors="replace")
    assert errors.startswith("<stdin>:1:")
    assert cause in errors
    assert "\0" not in errors


def test_the_input_may_be_the_output(pyopt, source):
    link = source.with_name("link.mlir")
    link.symlink_to(source)
    source.chmod(0o640)
    pyopt(link, "-o", link, "--mlir-print-op-generic")
    assert source.read_text() == GENERIC
    assert link.is_symlink()
    assert source.stat().st_mode & 0o777 == 0o640


def test_a_failure_leaves_the_old_output(pyopt, source):
    pyopt("-o", source, "--split-input-file", input="module {}\n// -----\nnonsense", status=1)
    assert source.read_text() == PROGRAM


@pytest.mark.parametrize("text", ["module {\n}\n", LARGE], ids=["shorter", "longer"])
def test_the_output_keeps_its_links(pyopt, source, text):
    link = source.with_name("link.mlir")
    link.hardlink_to(source)
    pyopt("-o", source, input=text)
    assert link.read_text() == pyopt(input=text).stdout


@pytest.mark.parametrize("obstacle", ["owner", "folder"])
def test_a_file_that_cannot_be_replaced_is_overwritten(source, monkeypatch, obstacle):
    if obstacle == "owner":
        monkeypatch.setattr(os, "geteuid", lambda: source.stat().st_uid + 1)
    else:  # root may write anywhere
        monkeypatch.setattr(os, "access", lambda path, _: os.path.isfile(path))
    inode = source.stat().st_ino
    write_file(str(source), [b"new"])
    assert (source.stat().st_ino, source.read_text()) == (inode, "new")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_while_writing_leaves_the_old_output(run, source, name):
    script = f"""if True:
        import signal
        from pyopt.cli.files import write_file
        signal.signal(signal.{name}, signal.SIG_DFL)
        write_file({str(source)!r}, (signal.raise_signal(signal.{name}) or b"x" for _ in "ab"))
    """
    run(sys.executable, "-c", script, status=-getattr(signal, name))
    assert source.read_text() == PROGRAM
    assert os.listdir(source.parent) == [source.name]


def test_a_closed_stdout_is_an_error(run, source):
    assert "cannot write" in run("sh", "-c", f"pyopt {source} >&-", status=1).stderr
    run("sh", "-c", f"pyopt {source} -o {source} >&- 2>&-")
    assert source.read_text() == PRINTED


@pytest.mark.parametrize("is_linked", [False, True])
def test_running_out_of_space_leaves_the_old_output(pyopt, source, tmp_path_factory, is_linked):
    if is_linked:
        (tmp_path_factory.mktemp("links") / "link").hardlink_to(source)

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    errors = pyopt("-o", source, input=LARGE, preexec_fn=limit_file_size, status=1).stderr
    assert errors == f"pyopt: error: cannot write output file '{source}': File too large\n"
    assert source.read_text() == PROGRAM
    assert os.listdir(source.parent) == [source.name]


def test_devices_are_written_not_replaced(pyopt):
    assert pyopt("-o", "/dev/stdout", input=PROGRAM).stdout == PRINTED
    assert pyopt("-o", "/dev/null", input=PROGRAM).stdout == ""


def test_an_unwritable_path_gives_one_line(pyopt, tmp_path):
    errors = pyopt("-o", tmp_path / "missing" / "out", input=PROGRAM, status=1).stderr
    assert errors.endswith("No such file or directory\n")
    assert errors.count("\n") == 1


@pytest.mark.parametrize("command", ["pyopt", "pyopt --help", "pyrun --entry-point-result=i32"])
def test_a_full_stdout_gives_one_line(run, command):
    text = "func.func @main() -> i32 { %0 = arith.constant 1 : i32 return %0 : i32 }"
    errors = run("sh", "-c", f"{command} > /dev/full", input=text, status=1).stderr
    assert ": error: cannot write" in errors
    assert errors.count("\n") == 1


def test_a_closed_pipe_ends_quietly(run):
    result = run("sh", "-c", "pyopt | head -n 1", input=LARGE)
    assert (result.stdout, result.stderr) == ("module {\n", "")


def test_an_interrupt_gives_one_line(source):
    fifo = source.with_name("fifo")
    os.mkfifo(fifo)
    process = subprocess.Popen(
        ["pyopt", fifo, "-o", source],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with open(fifo, "w"):  # returns once pyopt is reading
        process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=60)[1] == b"pyopt: interrupted\n"
    assert process.returncode == 130
    assert source.read_text() == PROGRAM


def test_an_interrupt_before_the_run_gives_one_line(pyopt, tmp_path):
    plugin = tmp_path / "slow.py"
    plugin.write_text("raise KeyboardInterrupt")
    assert pyopt(f"--load-pass-plugin={plugin}", status=130).stderr == "pyopt: interrupted\n"


NESTINGS = {
    "regions": lambda depth: "module {" * depth + "}" * depth,
    "types": lambda depth: f"module attributes {{x.a = {'tuple<' * depth}{'>' * depth}}} {{}}",
    "attributes": lambda depth: f"module attributes {{x.a = {'[' * depth}{']' * depth}}} {{}}",
}


@pytest.mark.parametrize("nest", NESTINGS.values(), ids=NESTINGS)
def test_deep_nesting_works_or_is_refused(pyopt, nest):
    printed = pyopt("--strip-debuginfo", input=nest(990)).stdout
    assert "".join(printed.split()) == "".join(nest(990).split())
    assert "nest" in pyopt(input=nest(100_000), status=1).stderr.partition("\n")[0]
