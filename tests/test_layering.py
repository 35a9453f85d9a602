"""Which modules may import which."""

import ast
import re

import pytest

from tests.environment import ROOT

LAYERS = """
    hints process tuning hooks ir image syntax bytecode rewrite define interfaces analysis bufferize
    pipeline builtin machine llvmir dialects transforms passes native calling extend plugins
    tablegen compat debugging reference api cli wiring __init__
""".split()  # noqa: SIM905
MAPPED = ("dialects", "transforms", "passes")
# A signature may name the type of what a higher layer passes in.
ANNOTATION_ONLY = {"hooks": {"ir", "syntax", "pipeline"}, "ir": {"syntax"}}


def files_of(layer):
    folder = ROOT / layer if layer in MAPPED else ROOT / "pyopt" / layer
    return sorted([*folder.rglob("*.py"), *folder.parent.glob(f"{layer}.py")])


def imports_below(node, is_annotation=False):
    if isinstance(node, ast.Import | ast.ImportFrom):
        stem = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
        yield from ((stem + alias.name, is_annotation) for alias in node.names)
    is_annotation |= isinstance(node, ast.If) and getattr(node.test, "id", "") == "TYPE_CHECKING"
    for part in ("body", "orelse", "handlers", "finalbody", "cases"):
        for child in getattr(node, part, ()):
            yield from imports_below(child, is_annotation)


def imports_in(source):
    """Each module below `pyopt` that is imported anywhere, or named in a string to be imported."""
    named = re.findall(r'(?:import_module|__import__)\(\s*f?"([^"]*)', source)
    return [*imports_below(ast.parse(source)), *((name, False) for name in named)]


def layers_used_by(path):
    for name, is_annotation in imports_in(path.read_text("utf-8")):
        package, layer, *_ = f"{name}.".split(".")
        if package == "pyopt" and layer in LAYERS:
            yield layer, is_annotation


def test_every_package_has_its_place():
    sources = [*(ROOT / "pyopt").glob("*.py"), *(ROOT / "pyopt").glob("*/__init__.py")]
    found = {path.relative_to(ROOT / "pyopt").parts[0].removesuffix(".py") for path in sources}
    assert found <= set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_downwards(layer):
    upward = [
        f"{path.relative_to(ROOT)} imports {used}"
        for path in files_of(layer)
        for used, is_annotation in layers_used_by(path)
        if LAYERS.index(used) > LAYERS.index(layer)
        and not (is_annotation and used in ANNOTATION_ONLY.get(layer, ()))
    ]
    assert upward == []


def test_general_passes_know_no_dialect():
    used = {layer for path in files_of("passes/general") for layer, _ in layers_used_by(path)}
    assert "interfaces" in used
    assert "dialects" not in used
