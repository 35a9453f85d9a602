"""A dialect of one op, with a fold, a pattern and a lowering."""

from pyopt.dialects import arith
from pyopt.extend import (
    COMMUTATIVE,
    PURE,
    Op,
    Pass,
    PatternSet,
    Same,
    Target,
    convert,
    evaluate,
    folds,
    operand,
    option,
    patterns,
    result,
    types,
)

T = Same(types.any_of(types.i8, types.i32, types.i64))


class Mean(Op, name="stats.mean", traits=PURE | COMMUTATIVE):
    """The mean of two signed integers, rounded down."""

    lhs = operand(T)
    rhs = operand(T)
    result = result(T)
    syntax = "$lhs `,` $rhs attr-dict `:` type($result)"


@folds.on(Mean)
def fold_mean(op):
    return op.lhs if op.lhs is op.rhs else evaluate(op, lambda a, b: (a + b) // 2)


@patterns.on(Mean)
def halve(op, rw):
    """mean(x, 0)  ->  x >> 1"""
    if op.rhs.const != 0:
        return None
    return arith.ShRSI(op.lhs, arith.constant(rw, 1, op.type))


lowerings = PatternSet()


@lowerings.on(Mean)
def lower_mean(op, new):
    """(a & b) + ((a ^ b) >> 1), which cannot overflow."""
    a, b = new[op.lhs], new[op.rhs]
    half = new.emit(arith.ShRSI(new.emit(arith.XOrI(a, b)), arith.constant(new, 1, op.type)))
    return arith.AddI(new.emit(arith.AndI(a, b)), half)


class LowerStats(Pass, name="lower-stats", consumes="stats", produces="arith"):
    """Lowers the stats dialect to arith."""

    count: bool = option(default=False, help="Say how many ops there are to lower.")

    def run(self, op):
        if self.count:
            op.warn(f"lowering {len(op.find(Mean))} means")
        convert(op, lowerings, Target().illegal("stats"))
