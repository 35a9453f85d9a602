"""The generated pages of the manual, and the flag that writes a dialect's page."""

import sys

from tests.environment import ROOT


def test_the_pages_are_current(run, tmp_path):
    def pages(folder):
        paths = [folder / "compatibility.md", *(folder / "dialects").iterdir()]
        return {path.name: path.read_text(encoding="utf-8") for path in paths}

    run(sys.executable, "-m", "pyopt.reference", tmp_path)
    assert pages(ROOT / "docs") == pages(tmp_path), "run `make docs`"


def test_a_plugin_has_a_page(pytranslate):
    page = pytranslate("--dialect-to-markdown", ROOT / "tests/lit/tablegen/Inputs/Demo.td").stdout
    assert "or &lt;b> or" in page
    assert "| `alpha` | optional attribute | 32-bit float attribute; by default `5.0" in page
    assert "| `value` | `fast`, `slow` |" in page


def test_an_unknown_dialect_is_refused(pytranslate):
    error = pytranslate("--dialect-to-markdown=airth", status=1).stderr
    assert "there is no dialect 'airth'" in error and "arith" in error
