"""Configures lit for the tests of frac."""

import os
import shlex
import sys
from pathlib import Path

import lit.formats

config, lit_config = globals()["config"], globals()["lit_config"]  # lit defines them
frac = Path(__file__).resolve().parent.parent
folder = shlex.quote(str(frac))

config.name = "frac"
config.test_format = lit.formats.ShTest()
config.suffixes = [".frac", ".mlir"]
config.test_source_root = str(frac / "test")
config.test_exec_root = lit_config.params.get("out", str(frac / "build" / "test"))
config.environment["PATH"] = os.environ["PATH"]
config.substitutions += [
    ("%frontend", f"{shlex.quote(sys.executable)} {folder}/frontend.py"),
    ("%plugins", f"--load-pass-plugin={folder}/lowering.py"),  # which imports the dialect
]
