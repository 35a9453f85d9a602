"""The ranges of the results of integer arithmetic."""

from __future__ import annotations

import operator

from pyopt.analysis.ranges import Range, arithmetic, range_models
from pyopt.analysis.ranges.lattice import range_of_constant
from pyopt.analysis.ranges.range import width_of
from pyopt.dialects import arith

_WRAPPING = {"arith.addi": operator.add, "arith.subi": operator.sub, "arith.muli": operator.mul}
_BINARY = {
    "arith.divsi": arithmetic.divide_signed,
    "arith.divui": arithmetic.divide_unsigned,
    "arith.ceildivsi": arithmetic.divide_up_signed,
    "arith.ceildivui": arithmetic.divide_up_unsigned,
    "arith.floordivsi": arithmetic.divide_down_signed,
    "arith.remsi": arithmetic.remainder_signed,
    "arith.remui": arithmetic.remainder_unsigned,
    "arith.maxsi": arithmetic.max_signed,
    "arith.maxui": arithmetic.max_unsigned,
    "arith.minsi": arithmetic.min_signed,
    "arith.minui": arithmetic.min_unsigned,
    "arith.shrsi": arithmetic.shift_right_signed,
    "arith.shrui": arithmetic.shift_right_unsigned,
    "arith.andi": arithmetic.bit_and,
    "arith.ori": arithmetic.bit_or,
    "arith.xori": arithmetic.bit_xor,
}

range_models.add(arith.Constant, range_of_constant)


@range_models.on(arith.IntBinary)
def range_of_binary(op: arith.IntBinary, lhs: Range, rhs: Range) -> Range:
    return _BINARY[op.name](lhs, rhs)


@range_models.on(arith.AddI, arith.SubI, arith.MulI)
def range_of_wrapping(op: arith.WrappingBinary, lhs: Range, rhs: Range) -> Range:
    return arithmetic.wrapping(_WRAPPING[op.name], lhs, rhs, op.overflow)


@range_models.on(arith.ShLI)
def range_of_shift(op: arith.ShLI, lhs: Range, rhs: Range) -> Range:
    return arithmetic.shift_left(lhs, rhs, op.overflow)


@range_models.on(arith.ExtSI, arith.ExtUI, arith.TruncI, arith.IndexCast, arith.IndexCastUI)
def range_of_cast(op: arith.Cast, input: Range) -> Range:
    return input.resized(width_of(op.type), isinstance(op, arith.ExtSI | arith.IndexCast))


@range_models.on(arith.CmpI)
def range_of_comparison(op: arith.CmpI, lhs: Range, rhs: Range) -> Range:
    return arithmetic.compare(op.predicate, lhs, rhs)


@range_models.on(arith.Select)
def range_of_selection(
    op: arith.Select, condition: Range, if_true: Range, if_false: Range
) -> Range:
    if condition.number is None:
        return if_true | if_false
    return if_true if condition.number else if_false
