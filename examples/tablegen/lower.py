"""Loads MyOps.td, and lowers its op to arith."""

import pyopt
from pyopt.dialects import arith
from pyopt.extend import Pass, PatternSet, Target, convert

pyopt.load_plugin("MyOps.td")
lowerings = PatternSet()


@lowerings.on("my.add")
def lower_add(op, new):
    return arith.AddI(new[op.lhs], new[op.rhs])


class LowerMy(Pass, name="lower-my", consumes="my", produces="arith"):
    def run(self, op):
        convert(op, lowerings, Target().illegal("my").legal("arith"))
