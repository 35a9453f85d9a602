"""The HTML report, driven in headless Chromium, and what --check-passes needs in order to run."""

import html
import json
import os
import re
import sys

import pytest

from tests.environment import ROOT
from tests.fuzz.profiles import PROFILES

BLEND = ROOT / "examples" / "debugging" / "blend.mlir"
CHROMIUM_FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--window-size=1400,900"),
    *["--no-sandbox"] * (os.geteuid() == 0),
]

# Added to a copy of the page. It works as a user does: through the elements, not the page's code.
DRIVER = """
<script>
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const texts = (selector, root) => all(selector, root).map((found) => found.textContent);
const pane = (name) => all(".pane").findLast((found) => texts("h2", found)[0] === name);
const code = (row) => row.textContent.slice(row.firstChild.textContent.length).trim();
const traced = (name) => all(".traced", pane(name)).map(code);
const click = (name, text) =>
  all(".row", pane(name)).find((row) => code(row).includes(text)).click();
document.querySelector("#show-all").click();
const answer = document.createElement("output");
answer.textContent = JSON.stringify((() => { SCRIPT })());
document.body.replaceChildren(answer);
</script>
"""

HOSTILE = "</script><script>document.title='x'</script><img src=x onerror=alert(1)><!--$script"


@pytest.fixture
def browse(pyopt, run, require_tool, tmp_path):
    """`browse(file, flags, script)` returns what `script` does on the report's page."""
    chromium = require_tool("chromium")

    def browse(source, flags, script, status=0):
        page = tmp_path / "report.html"
        pyopt(source, *flags, f"--html-report={page}", "-o", os.devnull, status=status)
        driven = page.read_text(encoding="utf-8") + DRIVER.replace("SCRIPT", script)
        page.write_text(driven, encoding="utf-8")
        profile = f"--user-data-dir={tmp_path / 'profile'}"
        dom = run(chromium, *CHROMIUM_FLAGS, profile, "--dump-dom", page.as_uri()).stdout
        return json.loads(html.unescape(re.search("<output>(.*)</output>", dom)[1]))

    return browse


def op_names(lines):
    return [re.match(r"(?:%\S+ = )?([\w.]+)", line)[1] for line in lines]


def test_a_click_traces_an_op_in_both_directions(browse):
    script = """
        click("source", "%same = ");
        const forward = [traced("cse"), traced("reconcile-unrealized-casts")];
        click("reconcile-unrealized-casts", "llvm.sdiv");
        const backward = [traced("source"), texts("#status")[0]];
        return [forward, backward, texts(".stage .name"), all(".stage").map((row) => row.title)];
    """
    flags = ["-p", "builtin.module(func.func(cse,sccp),lower-to-llvm)"]
    forward, backward, stages, counts = browse(BLEND, flags, script)
    assert forward[0] == ["%0 = affine.load %arg0[%arg2] : memref<8xi32>"]
    assert op_names(forward[1]) == ["llvm.extractvalue", "llvm.getelementptr", "llvm.load"]
    assert backward[0] == ["%mean = arith.divsi %sum, %two : i32"]
    assert "comes from source line 8" in backward[1]
    assert stages[:5] == ["source", "input", "cse", "sccp", "lower-affine"]
    assert "affine: 6" in counts[1] and "affine: 5" in counts[2]
    assert "affine" not in counts[-1]


def test_text_from_the_input_stays_text_even_after_a_failure(browse, tmp_path):
    source = tmp_path / "<img src=x>.mlir"
    source.write_bytes(
        f"""// {HOSTILE} \xff
        func.func @"{HOSTILE}"() attributes {{"{HOSTILE}"}} {{
          "{HOSTILE}"() : () -> () loc("{HOSTILE}":1:1)
          "__proto__.op"() : () -> ()
          return
        }}""".encode("latin-1")
    )
    script = """
        return [all("img").length, all("script").length, document.title, texts("#legend span"),
                all(".row", pane("input")).map(code), texts(".failure .name")];
    """
    flags = ["--allow-unregistered-dialect", "--lower-to-llvm"]
    images, scripts, title, legend, lines, failed = browse(source, flags, script, status=1)
    assert (images, scripts) == (0, 3)
    assert title.startswith(str(source))
    assert {HOSTILE.partition(".")[0], "__proto__"} <= set(legend)
    assert lines[1].startswith(f'func.func @"{HOSTILE}"()')
    assert failed == ["lower-to-llvm"]


def test_only_the_rows_in_view_are_drawn_at_ten_thousand_ops(browse, tmp_path):
    body = "".join(f"%{i + 1} = arith.addi %{i}, %0 : i32\n" for i in range(10_000))
    source = tmp_path / "long.mlir"
    source.write_text(f"func.func @f(%0: i32) -> i32 {{\n{body}return %10000 : i32\n}}")
    script = """
        const search = document.querySelector("#search");
        search.value = "%9000 =";
        search.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter"}));
        click("source", "%9000 =");
        return [traced("convert-arith-to-llvm"), all(".row").length];
    """
    lines, rows = browse(source, ["--convert-arith-to-llvm"], script)
    assert lines == ["%8999 = llvm.add %8998, %arg0 : i32"]
    assert rows < 400


def test_renamed_ir_means_the_same(pyopt, tmp_path):
    page = tmp_path / "report.html"
    flags = ["-p", "builtin.module(func.func(cse),inline,convert-scf-to-cf,convert-to-llvm)"]
    output = pyopt(*flags, f"--html-report={page}", input=PROFILES["scalar"].module(range(3)))
    report = json.loads(re.search('json">(.*)</script>', page.read_text(encoding="utf-8"))[1])
    shown = "\n".join(report["texts"][text] for text in report["stages"][-1]["lines"])
    assert pyopt(input=shown).stdout == output.stdout


def test_checking_passes_needs_no_numpy(run):
    script = "import sys; sys.modules['numpy'] = None; from pyopt.cli.opt import main; main()"
    result = run(sys.executable, "-c", script, BLEND, "--cse", "--check-passes")
    assert "ran 1 function around 1 pass" in result.stderr
