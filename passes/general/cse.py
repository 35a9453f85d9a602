"""--cse."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite.cse import eliminate_common_subexpressions


class CSE(Pass, name="cse"):
    """Reuse the results of identical earlier ops."""

    def run(self, op: Operation) -> None:
        eliminate_common_subexpressions(op)
