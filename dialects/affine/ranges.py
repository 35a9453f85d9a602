"""The range of the result of an affine.apply."""

from __future__ import annotations

import operator

from pyopt.analysis.ranges import Range, arithmetic, range_models
from pyopt.dialects import affine
from pyopt.hints import Sequence
from pyopt.ir import AffineExpr
from pyopt.ir.affine import AffineBinary, AffineConstant, AffineDim, AffineSymbol


@range_models.on(affine.Apply)
def range_of_application(op: affine.Apply, *inputs: Range) -> Range:
    return _range_of(op.map.results[0], inputs[: op.map.num_dims], inputs[op.map.num_dims :])


def _range_of(expr: AffineExpr, dims: Sequence[Range], symbols: Sequence[Range]) -> Range:
    if isinstance(expr, AffineConstant):
        return Range.constant(64, expr.value)
    if isinstance(expr, AffineDim | AffineSymbol):
        return (dims if isinstance(expr, AffineDim) else symbols)[expr.position]
    assert isinstance(expr, AffineBinary)
    lhs, rhs = _range_of(expr.lhs, dims, symbols), _range_of(expr.rhs, dims, symbols)
    if expr.kind in ("+", "*"):
        function = operator.add if expr.kind == "+" else operator.mul
        return arithmetic.wrapping(function, lhs, rhs, {"nsw"})
    low, high = rhs.signed
    if high < 1:
        return Range.full(64)
    divisor = Range.around(64, [max(low, 1), high], is_signed=True)  # any other is undefined
    if expr.kind == "floordiv":
        return arithmetic.divide_down_signed(lhs, divisor)
    if expr.kind == "ceildiv":
        return arithmetic.divide_up_signed(lhs, divisor)
    least, greatest = lhs.signed
    if low == high and least // high == greatest // high:
        return Range.around(64, [least % high, greatest % high], is_signed=True)
    return Range.around(64, [0, high - 1], is_signed=True)
