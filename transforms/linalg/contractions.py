"""The roles of the loops of a contraction."""

from __future__ import annotations

from pyopt.dialects import linalg


class ContractionLoops:
    """The loops of an op with two inputs and one init, by which of the three they index."""

    def __init__(self, op: linalg.Structured) -> None:
        lhs, rhs, out = [set(map.dim_positions) for map in op.maps]
        parallel = {loop for loop, kind in enumerate(op.iterators) if kind == linalg.PARALLEL}
        self.batch = sorted(lhs & rhs & out & parallel)
        self.m = sorted((lhs & out & parallel) - rhs)
        self.n = sorted((rhs & out & parallel) - lhs)
        self.k = sorted((lhs & rhs) - parallel)
