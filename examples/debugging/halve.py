"""A pass with a classic mistake, for --check-passes to find."""

from pyopt.dialects import arith
from pyopt.extend import Pass, Rewriter


class Halve(Pass, name="halve-by-shifting"):
    """Rewrites x / 2 as x >> 1, which rounds negative numbers the other way."""

    def run(self, module):
        for op in module.find(arith.DivSI):
            if op.rhs.const == 2:
                rw = Rewriter(op)
                rw.replace(op, arith.ShRSI(op.lhs, arith.constant(rw, 1, op.type)))
