"""--check-passes: runs the program after each pass, to find the first that changes a result."""

from __future__ import annotations

from pyopt.debugging.checking.checker import PassChecker

__all__ = ["PassChecker"]
