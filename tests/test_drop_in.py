"""The commands under MLIR's names, shell completion, and the progress bar."""

import os
import pty
import subprocess

import pytest

from tests import environment

ANSWER = """
func.func @main() -> i32 {
  %0 = arith.constant 42 : i32
  return %0 : i32
}
"""

# Stands for a long pass: it ends when the test has seen what it is waiting for.
WAITING_PASS = """
import os, sys, time
from pyopt.pipeline import Pass

class Wait(Pass, name="wait"):
    def run(self, op):
        deadline = time.monotonic() + float(os.environ["PATIENCE"])
        while not os.path.exists("seen") and time.monotonic() < deadline:
            time.sleep(0.02)
        print("waited", file=sys.stderr)
"""


def test_a_script_for_mlir_runs_unchanged(pyopt, run, tmp_path):
    folder = tmp_path / "it's $HOME; a folder"
    selection = pyopt("--install-drop-ins", folder).stdout
    assert sorted(os.listdir(folder)) == [
        "mlir-cpu-runner",
        "mlir-opt",
        "mlir-runner",
        "mlir-translate",
    ]
    script = """
        mlir-opt --convert-to-llvm > low.mlir
        mlir-translate --mlir-to-llvmir low.mlir | grep ret
        mlir-runner low.mlir --entry-point-result=i32
    """
    result = run("sh", "-ec", selection + script, input=ANSWER, cwd=tmp_path)
    assert result.stdout == "  ret i32 42\n42\n"
    assert pyopt("--install-drop-ins", folder).stdout == selection


@pytest.mark.parametrize("is_link", [False, True])
def test_no_other_file_is_replaced(pyopt, tmp_path, is_link):
    other = tmp_path / "mlir-runner"
    other.symlink_to("missing") if is_link else other.write_text("the real one")
    result = pyopt(f"--install-drop-ins={tmp_path}", status=1)
    assert f"will not replace '{other}'" in result.stderr
    assert os.listdir(tmp_path) == ["mlir-runner"]
    assert other.is_symlink() or other.read_text() == "the real one"


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("pyopt -cse --canonicalize=top-down=0 in.mlir --convert-scf-to-c", "--convert-scf-to-cf"),
        ("pyopt --canonicalize --cse --canonicali", "--canonicalize"),
        ("pyopt --mlir-print-ir-after sym", "symbol-dce"),
        ("pytranslate --mlir-to-ll", "--mlir-to-llvmir"),
        ("pyrun --entry-point-result v", "void"),
    ],
)
def test_completion(run, line, offered):
    command, *words = line.split()
    request = {"COMP_WORDS": line, "COMP_CWORD": str(len(words))}
    request[f"_{command.upper()}_COMPLETE"] = "bash_complete"
    assert f"plain,{offered}" in run(command, env=os.environ | request).stdout.split()


def on_terminal(folder, *flags, patience):
    """What a run that waits writes to stdout, and to a terminal on stderr."""
    (folder / "wait.py").write_text(WAITING_PASS)
    (folder / "in.mlir").write_text(ANSWER)
    screen, terminal = pty.openpty()
    command = [environment.SCRIPTS / "pyopt", "in.mlir", "--load-pass-plugin=wait.py", *flags]
    settings = os.environ | {"TERM": "xterm", "PATIENCE": str(patience)}
    shown = b""
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=terminal, cwd=folder, env=settings
    ) as process:
        os.close(terminal)
        while b"waited" not in shown:
            shown += os.read(screen, 4096)
            if b"s Wait" in shown:
                (folder / "seen").touch()
        output = process.stdout.read()
    os.close(screen)
    assert process.returncode == 0
    return output, shown


def test_a_long_run_shows_a_bar_and_erases_it(tmp_path):
    output, shown = on_terminal(tmp_path, "--cse", "--wait", patience=60)
    assert b"[============>           ] 2/2 " in shown
    assert shown.rpartition(b"\r\x1b[K")[2].strip() == b"waited"
    assert output.startswith(b"module {")


def test_the_bar_can_be_turned_off(tmp_path):
    assert on_terminal(tmp_path, "--wait", "--progress=0", patience=1.3)[1].strip() == b"waited"
