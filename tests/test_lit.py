"""Runs tests/lit through lit, in batches that pytest-xdist spreads over its workers."""

import itertools
import json
import subprocess

import pytest

from tests.environment import ROOT, SCRIPTS

LIT_ROOT = ROOT / "tests" / "lit"
SUFFIXES = {".mlir", ".td", ".test"}
BATCH_SIZE = 16  # enough to hide lit's own start-up


def batches():
    files = [
        path.relative_to(LIT_ROOT)
        for path in LIT_ROOT.rglob("*")
        if path.suffix in SUFFIXES and "Inputs" not in path.relative_to(LIT_ROOT).parts
    ]
    files.sort(key=lambda path: (path.parent, path.name))
    for folder, group in itertools.groupby(files, key=lambda path: path.parent):
        members = list(group)
        for start in range(0, len(members), BATCH_SIZE):
            yield pytest.param(
                members[start : start + BATCH_SIZE], id=f"{folder}-{start // BATCH_SIZE}"
            )


@pytest.mark.parametrize("files", list(batches()))
def test_lit(files, tmp_path):
    report = tmp_path / "report.json"
    flags = ["--verbose", "--workers=1", "--order=lexical", "--skip-test-time-recording"]
    result = subprocess.run(
        [SCRIPTS / "lit", *flags, f"--output={report}", *files],
        cwd=LIT_ROOT,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=600,
    )
    if result.returncode != 0:
        pytest.fail(result.stdout + result.stderr, pytrace=False)

    tests = json.loads(report.read_text())["tests"]
    assert len(tests) == len(files)
    if unsupported := [test["name"] for test in tests if test["code"] == "UNSUPPORTED"]:
        pytest.skip(f"the others passed, but these cannot run here: {', '.join(unsupported)}")
