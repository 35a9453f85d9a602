"""--linalg-generalize-named-ops."""

from __future__ import annotations

from pyopt.dialects import linalg
from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import PatternSet, Replacement, Rewriter, apply_greedily

_patterns = PatternSet()


@_patterns.on(linalg.Structured)
def generalize(op: linalg.Structured, rw: Rewriter) -> Replacement:
    return None if isinstance(op, linalg.Generic) else as_generic(op)


def as_generic(op: linalg.Structured) -> linalg.Generic:
    """A new op that takes the body of `op`."""
    return linalg.Generic(
        op.input_values, op.init_values, op.maps, op.iterators, region=op.regions[0]
    )


class GeneralizeNamedOps(Pass):
    """Spells out the maps, iterators and body of every structured op."""

    display_name = "LinalgGeneralizeNamedOpsPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, _patterns)
