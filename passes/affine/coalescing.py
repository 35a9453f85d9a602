"""--affine-loop-coalescing."""

from __future__ import annotations

from pyopt.dialects import affine, scf
from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter
from pyopt.transforms.affine import coalescing, nests
from pyopt.transforms.refusals import explain
from pyopt.transforms.scf import coalescing as scf_coalescing

_REFUSAL = "not coalesced"


class LoopCoalescing(Pass, name="affine-loop-coalescing"):
    """Turn perfectly nested loops into one.

    Turns perfectly nested affine.for or scf.for loops with independent bounds into one loop.
    """

    anchor = "function"

    def run(self, op: Operation) -> None:
        for loop in op.walk():
            if loop.is_erased:
                continue
            if isinstance(loop, affine.For):
                for band in coalescing.bands(nests.perfect_nest(loop), nests.is_rectangular):
                    explain(band[0], _REFUSAL, coalescing.coalesce(band))
            elif isinstance(loop, scf.For):
                for loops in coalescing.bands(nests.perfect_nest(loop), scf_coalescing.is_band):
                    outcome = scf_coalescing.coalesce(loops, Rewriter(loops[0]))
                    explain(loops[0], _REFUSAL, outcome)
