"""--scf-forall-to-for, --scf-forall-to-parallel and --scf-parallel-for-to-nested-fors."""

from __future__ import annotations

from pyopt.dialects import scf
from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.scf.parallel import forall_to_for, forall_to_parallel, parallel_to_for


class ForallToFor(Pass, name="scf-forall-to-for"):
    """Turn forall loops into for loops."""

    display_name = "SCFForallToForLoop"

    def run(self, op: Operation) -> None:
        for loop in op.find(scf.Forall, post_order=True):
            if isinstance(outcome := forall_to_for(loop, Rewriter(loop)), Refusal):
                raise outcome.error(loop)


class ForallToParallel(Pass, name="scf-forall-to-parallel"):
    """Turn forall loops into parallel loops."""

    display_name = "SCFForallToParallelLoop"

    def run(self, op: Operation) -> None:
        for loop in op.find(scf.Forall, post_order=True):
            if isinstance(outcome := forall_to_parallel(loop, Rewriter(loop)), Refusal):
                raise outcome.error(loop)


class ParallelToNestedFors(Pass, name="scf-parallel-for-to-nested-fors"):
    """Turn each scf.parallel that does not reduce into a nest of scf.for."""

    display_name = "SCFParallelForToNestedFors"

    def run(self, op: Operation) -> None:
        for loop in op.find(scf.Parallel, post_order=True):
            if not loop.results:
                parallel_to_for(loop, Rewriter(loop))
