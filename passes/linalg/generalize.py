"""--linalg-generalize-named-ops."""

from __future__ import annotations

from pyopt.dialects import linalg
from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import (
    PatternSet,
    Replacement,
    Rewriter,
    apply_greedily,
)
from pyopt.transforms.linalg.generalize import as_generic

generalizations = PatternSet()


@generalizations.on(linalg.Structured)
def generalize(op: linalg.Structured, rw: Rewriter) -> Replacement:
    return None if isinstance(op, linalg.Generic) else as_generic(op)


class GeneralizeNamedOps(Pass, name="linalg-generalize-named-ops"):
    """Turn every structured op into linalg.generic."""

    display_name = "LinalgGeneralizeNamedOpsPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, generalizations)
