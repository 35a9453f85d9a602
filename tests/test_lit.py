"""Runs tests/lit, and checks that it exercises every op, fold, pattern and pass."""

import json
import os
import sys

import pytest

from pyopt.ir import context
from tests.environment import ROOT, SCRIPTS

IS_COMPILED = not context.__file__.endswith(".py")
RULES = [sys.executable, "-m", "tests.rules"]


def test_lit(run, tmp_path):
    report = tmp_path / "report.json"
    # A compiled core cannot be watched, so that build gets real processes, as users do.
    command = [SCRIPTS / "lit", "-sv", "tests/lit"] if IS_COMPILED else RULES
    flags = [f"--workers={os.cpu_count()}", "--skip-test-time-recording", f"--output={report}"]
    result = run(*command, *flags, cwd=ROOT, status=None, timeout=1200, errors="replace")
    if result.returncode != 0:
        pytest.fail(result.stdout + result.stderr, pytrace=False)

    tests = json.loads(report.read_text())["tests"]
    if unsupported := [test["name"] for test in tests if test["code"] == "UNSUPPORTED"]:
        pytest.skip(f"the others passed, but these cannot run here: {', '.join(unsupported)}")


if not IS_COMPILED:

    def test_rules_that_a_test_leaves_out_are_listed(run):
        sources = ["dialects/index", "dialects/cf", "passes/general"]
        listed = run(*RULES, *sources, "tests/lit/dialects/index/ops.mlir", cwd=ROOT, status=1)
        assert "cf.br is never round-tripped" in listed.stdout
        assert "index.constant is never" not in listed.stdout
        assert " on CondBranch never applies" in listed.stdout
        assert " on CastS never folds" in listed.stdout
        assert "--cse never does anything" in listed.stdout
        assert "dialects/arith" not in listed.stdout
