"""--simplify-tensors: one spelling for what front ends write in many ways."""

from __future__ import annotations

from pyopt.dialects import linalg
from pyopt.ir import Operation
from pyopt.passes.optimize.chains import tidy_operands
from pyopt.passes.optimize.graph.lookups import lookups
from pyopt.pipeline import Pass
from pyopt.rewrite import PatternSet, Rewriter, apply_greedily
from pyopt.transforms.linalg.generalize import as_generic
from pyopt.transforms.linalg.rearrangements import read_through

_tidying = PatternSet()
_tidying.add(linalg.Generic, tidy_operands)


class SimplifyTensors(Pass, name="simplify-tensors"):
    """Make linalg on tensors generic, without broadcasts or dimensions of size 1."""

    def run(self, op: Operation) -> None:
        if not on_tensors(op):
            return
        for found in on_tensors(op):
            if not isinstance(found, linalg.Generic | linalg.Fill):
                Rewriter(found, found.location).replace(found, as_generic(found))
        self.run_pipeline("linalg-fold-unit-extent-dims,canonicalize,cse", op)
        apply_greedily(op, _tidying | lookups)
        for found in on_tensors(op):
            if not found.is_erased:
                read_through(found, lambda _, map: not map.is_permutation)
        apply_greedily(op, _tidying | lookups)


def on_tensors(root: Operation) -> list[linalg.Structured]:
    return [op for op in root.find(linalg.Structured) if op.results]
