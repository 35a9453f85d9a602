"""The commands and Python in the manual work as shown, and its links lead somewhere.

In a `console` block, a line that starts with `$ ` is a command and the lines under it are its
output, where `...` stands for any text. A page's blocks run in one folder that has `examples/`.
"""

import re
import shutil
import subprocess
import sys

import pytest

from tests.environment import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FRAGMENTS_ONLY = {"architecture.md"}  # its Python shows the style, and is not a whole program

# What a command mentions, and the tool that it then needs.
TOOLS = {"clang-22 ": "clang-22", "dot -T": "dot", "gdb ": "gdb", "/llvm-22/": "mlir-22-headers"}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.DOTALL | re.MULTILINE)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language) and page.name not in FRAGMENTS_ONLY]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def commands(block):
    """Each command, with its continuation lines or its here-document, and the output shown."""
    command = r"^\$ ((?:.*\\\n)*.*<<'?EOF'?.*\n(?:.*\n)*?EOF\n|(?:.*[\\|]\n)*.*\n)"
    pieces = re.split(command, block, flags=re.MULTILINE)
    assert not pieces[0], "a console block starts with a command"
    return zip(pieces[1::2], pieces[2::2])


def matches(shown, printed):
    def words(text):
        return " ".join(text.split())

    pattern = ".*".join(re.escape(words(part)) for part in shown.split("..."))
    return re.fullmatch(pattern, words(printed)) is not None


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    return tmp_path


@pages_with("console")
def test_commands_print_what_is_shown(page, folder, require_tool):
    for block in blocks(page, "console"):
        for command, shown in commands(block):
            for mention, tool in TOOLS.items():
                if mention in command:
                    require_tool(tool)
            printed = subprocess.run(
                ["bash", "-o", "pipefail", "-c", command],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                timeout=300,
            )
            assert matches(shown, printed.stdout), f"$ {command}{printed.stdout}"
            assert printed.returncode == 0 or "error" in shown, f"$ {command}{printed.stdout}"


@pages_with("python")
def test_python_runs(page, folder, run):
    (folder / "page.py").write_text("\n".join(blocks(page, "python")))
    run(sys.executable, "page.py", cwd=folder)


NETWORK = """
import torch
model, x = torch.nn.Sequential(torch.nn.Linear(8, 4), torch.nn.GELU()), torch.rand(2, 8)
expected = model(x).detach().numpy()
"""
# For each `py` block of the page on models, what defines the names that it uses.
RECIPES = {
    "pytorch": NETWORK,
    "jax": "import jax; f, x = jax.nn.softmax, numpy.float32([1, 2, 3]); expected = f(x)",
    "onnx": f"""{NETWORK}
torch.onnx.export(model, (x,), "model.onnx", dynamo=False)
subprocess.run(["bash", "-o", "pipefail", "-c", sys.argv[1]], check=True)
x = x.numpy()""",
}


@pytest.mark.frameworks
@pytest.mark.parametrize("framework", RECIPES)
def test_a_model_comes_over_as_shown(framework, run, tmp_path):
    page = ROOT / "docs" / "models.md"
    recipe = dict(zip(RECIPES, blocks(page, "py"), strict=True))[framework]
    check = "assert numpy.allclose(y, expected, atol=1e-5)"
    script = "\n".join(["import numpy, subprocess, sys", RECIPES[framework], recipe, check])
    run(sys.executable, "-c", script, *blocks(page, "sh"), cwd=tmp_path)


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", prose):
        target = page.parent / (file or page.name)
        assert target.exists()
        assert not anchor or anchor in anchors_in(target)


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
