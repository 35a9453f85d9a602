"""--scf-for-to-while."""

from __future__ import annotations

from pyopt.dialects import scf
from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import PatternSet, Replacement, Rewriter, apply_greedily
from pyopt.transforms.scf.for_to_while import for_to_while

_rewrites = PatternSet()


class ForToWhile(Pass, name="scf-for-to-while"):
    """Turn for loops into while loops.

    Turns each scf.for into an scf.while that carries the induction variable first.
    """

    display_name = "SCFForToWhileLoop"

    def run(self, op: Operation) -> None:
        apply_greedily(op, _rewrites)


@_rewrites.on(scf.For)
def spell_out_counting(op: scf.For, rw: Rewriter) -> Replacement:
    for_to_while(op, rw)
    return op
