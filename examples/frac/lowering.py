"""--lower-frac: fractions become pairs of integers."""

from pathlib import Path

import dialect as frac

import pyopt
from pyopt.dialects import arith, func, vector
from pyopt.extend import (
    I64,
    Builder,
    DenseElementsAttr,
    IntegerType,
    Operation,
    Pass,
    PatternSet,
    Target,
    TypeConverter,
    VectorType,
    convert,
    retype,
)

PAIR = VectorType([2], I64)
WIDE = IntegerType(128)  # holds the sum of two products

lowerings = PatternSet()
lowerings.add(Operation, retype)  # functions, calls, returns and scf.if


class Pairs(TypeConverter):
    def rule(self, type):
        return PAIR if isinstance(type, frac.RatioType) else type


def terms(op, new):
    """a, b, c and d, as wide integers, for an op on a/b and c/d."""
    narrow = [new.emit(vector.Extract.at(new[value], [i])) for value in op.operands for i in (0, 1)]
    return [new.emit(arith.ExtSI(term, type=WIDE)) for term in narrow]


def times(new, left, right):
    return new.emit(arith.MulI(left, right))


def reduced(numerator, denominator):
    return func.Call("frac.reduce", [numerator, denominator], type=PAIR)


@lowerings.on(frac.Constant)
def lower_constant(op, new):
    pair = [op.value.numerator, op.value.denominator]
    return arith.Constant(DenseElementsAttr.from_values(PAIR, pair))


@lowerings.on(frac.Add, frac.Sub)
def lower_sum(op, new):
    a, b, c, d = terms(op, new)
    combine = arith.AddI if isinstance(op, frac.Add) else arith.SubI
    return reduced(new.emit(combine(times(new, a, d), times(new, c, b))), times(new, b, d))


@lowerings.on(frac.Mul, frac.Div)
def lower_product(op, new):
    a, b, c, d = terms(op, new)
    if isinstance(op, frac.Div):
        c, d = d, c
    return reduced(times(new, a, c), times(new, b, d))


@lowerings.on(frac.Less)
def lower_less(op, new):
    a, b, c, d = terms(op, new)
    return arith.CmpI("slt", times(new, a, d), times(new, c, b))


@lowerings.on(frac.Print)
def lower_print(op, new):
    return func.Call("frac.print", [new[op.value]], types=[])


class LowerFrac(Pass, name="lower-frac", consumes="frac", produces="arith cf func math scf vector"):
    """Lowers fractions to pairs of integers."""

    anchor = "builtin.module"

    def run(self, module):
        if not any(op.dialect_name == "frac" for op in module.walk()):
            return
        pairs = Pairs()
        target = Target().illegal("frac").legal_if(pairs.is_legal, Operation)
        convert(module, lowerings, target, pairs, full=True)

        b = Builder()
        b.at_end(module.regions[0].entry)
        for function in pyopt.parse(Path(__file__).with_name("runtime.mlir")).find(func.Func):
            b.clone(function)
