"""The ops and rounding modes that MLIR 23 added to arith and math, in terms of older ops."""

from __future__ import annotations

from pyopt.dialects import arith, math
from pyopt.ir import F32, F64, FloatType, Operation
from pyopt.ir.floats.encoding import DOWNWARD
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.building.terms import Term, operands_of
from pyopt.transforms.numbers.rounding import rounded

expansions = PatternSet()


@expansions.on(arith.SubUIExtended)
def expand_subui_extended(op: arith.SubUIExtended, rw: Rewriter) -> Replacement:
    x, y = operands_of(op, rw)
    return [(x - y).value, x.test("ult", y).value]


@expansions.on(arith.ConvertF)
def expand_convertf(op: arith.ConvertF, rw: Rewriter) -> Replacement:
    wide = Term(rw, op.input).resize(F32, op.fastmath)
    return arith.TruncF(wide.value, op.roundingmode, op.fastmath, type=op.type)


@expansions.on(arith.FlushDenormals)
def expand_flush_denormals(op: arith.FlushDenormals, rw: Rewriter) -> Replacement:
    if not op.type.has_static_shape:
        return None
    x = Term(rw, op.operand)
    format, bits = x.format, x.bitcast()
    is_denormal = ((bits & format.magnitude_mask) - 1).test("ult", format.fraction_mask)
    zero = bits & format.zero_bits(negative=True)
    return is_denormal.select(zero, bits).bitcast(x.element).value


def expand_rounding_mode(op: Operation, rw: Rewriter) -> Replacement:
    """Computes in a type that holds any product, and in which no quotient rounds onto a tie."""
    mode, element = arith.other_rounding(op), op.type.element_type
    if mode is None or element.width > 64:
        return None
    wide = F64 if element.width < 64 else FloatType("f128")
    x, y, *addend = [term.resize(wide) for term in operands_of(op, rw)]
    if isinstance(op, (arith.MulF, arith.DivF)):
        return rounded(x * y if isinstance(op, arith.MulF) else x / y, element, mode).value
    if isinstance(op, math.Fma):
        x, y = x * y, addend[0]
    elif isinstance(op, arith.SubF):
        y = -y
    # Only when rounding down do opposite terms give -0.
    total = -_odd_sum(-x, -y) if mode == DOWNWARD else _odd_sum(x, y)
    return rounded(total, element, mode).value


def _odd_sum(x: Term, y: Term) -> Term:
    """An inexact sum becomes its odd neighbour, which rounds again as the exact one would."""
    total = x + y
    share = total - x
    error = (x - (total - share)) + (y - share)
    bits = total.bitcast()
    is_too_large = (bits ^ error.bitcast()).test("slt", 0)
    odd = bits - is_too_large.resize(bits.element) | 1
    return error.test("one", 0).select(odd, bits).bitcast(x.element)
