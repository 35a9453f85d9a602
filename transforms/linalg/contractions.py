"""The roles of the loops of a contraction."""

from __future__ import annotations

from pyopt.dialects import linalg
from pyopt.ir import AffineMap
from pyopt.ir.affine import AffineDim


def plain_loops(map: AffineMap) -> set[int]:
    """The loops that are the whole index of one dimension, and part of no other."""
    loops = [expr.position for expr in map.results if isinstance(expr, AffineDim)]
    return {loop for loop in loops if sum(expr.uses_dim(loop) for expr in map.results) == 1}


class ContractionLoops:
    """The loops of an op with two inputs and one init, by which of the three they index."""

    def __init__(self, op: linalg.Structured) -> None:
        lhs, rhs, out = map(plain_loops, op.maps)
        parallel = {loop for loop, kind in enumerate(op.iterators) if kind == linalg.PARALLEL}
        self.batch = sorted(lhs & rhs & out & parallel)
        self.m = sorted((lhs & out & parallel) - rhs)
        self.n = sorted((rhs & out & parallel) - lhs)
        self.k = sorted((lhs & rhs) - parallel)
