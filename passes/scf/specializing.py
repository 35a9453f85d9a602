"""--scf-for-loop-specialization and --scf-parallel-loop-specialization."""

from __future__ import annotations

from pyopt.dialects import scf
from pyopt.hints import Sequence
from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter
from pyopt.transforms.budgets import Budget
from pyopt.transforms.refusals import explain
from pyopt.transforms.scf.specializing import specialize


class ForLoopSpecialization(Pass, name="scf-for-loop-specialization"):
    """Copy each scf.for over a tile, with a constant bound for whole tiles."""

    display_name = "SCFForLoopSpecialization"

    def run(self, op: Operation) -> None:
        _specialize_all(op.find(scf.For, post_order=True), Budget(op))


class ParallelLoopSpecialization(Pass, name="scf-parallel-loop-specialization"):
    """Copy each scf.parallel over a tile, with constant bounds for whole tiles."""

    display_name = "SCFParallelLoopSpecialization"

    def run(self, op: Operation) -> None:
        _specialize_all(op.find(scf.Parallel, post_order=True), Budget(op))


def _specialize_all(loops: Sequence[scf.For | scf.Parallel], budget: Budget) -> None:
    for loop in loops:
        explain(loop, "not specialized", specialize(loop, Rewriter(loop), budget))
