"""Which modules may import which."""

import ast

import pytest

from tests.environment import ROOT

LAYERS = """
    hints process hooks ir image syntax bytecode rewrite define interfaces analysis pipeline
    builtin machine llvmir dialects transforms passes native calling extend plugins tablegen compat
    debugging reference api cli wiring __init__
""".split()  # noqa: SIM905
MAPPED = ("dialects", "transforms", "passes")
# A signature may name the type of what a higher layer passes in.
ANNOTATION_ONLY = {"hooks": {"ir", "syntax", "pipeline"}, "ir": {"syntax"}}


def files_of(layer):
    folder = ROOT / layer if layer in MAPPED else ROOT / "pyopt" / layer
    return sorted([*folder.rglob("*.py"), *folder.parent.glob(f"{layer}.py")])


def imports_in(node, is_annotation=False):
    """Each module below `pyopt` that is imported anywhere, or named in a string to be imported."""
    match node:
        case ast.Import(names):
            yield from ((alias.name, is_annotation) for alias in names)
        case ast.ImportFrom(module, names):
            yield from ((f"{module}.{alias.name}", is_annotation) for alias in names)
        case ast.Call(ast.Name("import_module" | "__import__"), [name, *_]):
            yield ast.unparse(name).lstrip("f").strip("'"), False
    is_annotation |= isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    for child in ast.iter_child_nodes(node):
        yield from imports_in(child, is_annotation)


def layers_used_by(path):
    for name, is_annotation in imports_in(ast.parse(path.read_bytes())):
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
