"""The op reference, and the flag that writes it."""

import pytest

from pyopt.dialects import DIALECTS
from pyopt.ir.dialect import find_dialect
from pyopt.reference import dialect_page
from tests.environment import ROOT

PAGES = ROOT / "docs" / "dialects"


@pytest.mark.parametrize("name", DIALECTS)
def test_the_page_is_current(name):
    page = (PAGES / f"{name}.md").read_text(encoding="utf-8")
    assert page == dialect_page(find_dialect(name)), "run `make docs`"


def test_every_page_has_a_dialect():
    assert {page.stem for page in PAGES.iterdir()} == set(DIALECTS)


def test_a_plugin_has_a_page(pytranslate):
    page = pytranslate("--dialect-to-markdown", ROOT / "tests/lit/tablegen/Inputs/Demo.td").stdout
    assert "or &lt;b> or" in page
    assert "| `alpha` | optional attribute | 32-bit float attribute; by default `5.0" in page
    assert "| `value` | `fast`, `slow` |" in page


def test_an_unknown_dialect_is_refused(pytranslate):
    error = pytranslate("--dialect-to-markdown=airth", status=1).stderr
    assert "there is no dialect 'airth'" in error and "arith" in error
