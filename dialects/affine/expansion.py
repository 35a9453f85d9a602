"""Computes affine expressions with arith ops."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.hints import Sequence
from pyopt.ir import AffineExpr, AffineMap, CompileError, Value
from pyopt.ir.affine import AffineBinary, AffineConstant, AffineDim, AffineSymbol
from pyopt.rewrite import Builder

NO_SIGNED_WRAP = frozenset(["nsw"])


class DivisorError(CompileError):
    """An expression divides by a constant that is not positive, and so has no value."""


def expand_map(b: Builder, map: AffineMap, values: Sequence[Value]) -> list[Value]:
    """The results of `map` for the dimensions and then symbols in `values`."""
    return [expand_expr(b, expr, values, map.num_dims) for expr in map.results]


def expand_expr(b: Builder, expr: AffineExpr, values: Sequence[Value], num_dims: int) -> Value:
    """The value of `expr`. The first `num_dims` of `values` are its dimensions."""
    if isinstance(expr, AffineDim):
        return values[expr.position]
    if isinstance(expr, AffineSymbol):
        return values[num_dims + expr.position]
    if isinstance(expr, AffineConstant):
        return arith.index(b, expr.value)
    assert isinstance(expr, AffineBinary)
    kind = expr.kind
    if kind not in ("+", "*") and isinstance(expr.rhs, AffineConstant) and expr.rhs.value <= 0:
        noun = "modulo" if kind == "mod" else "division"
        raise DivisorError(b.location, f"{noun} by non-positive value is not supported")
    lhs = expand_expr(b, expr.lhs, values, num_dims)
    rhs = expand_expr(b, expr.rhs, values, num_dims)
    if kind == "+":
        return b.emit(arith.AddI(lhs, rhs))
    if kind == "*":
        return b.emit(arith.MulI(lhs, rhs, NO_SIGNED_WRAP))
    return _DIVISIONS[kind](b, lhs, rhs)


def _modulo(b: Builder, lhs: Value, rhs: Value) -> Value:
    """r < 0 ? r + rhs : r, where r is the signed remainder."""
    remainder = b.emit(arith.RemSI(lhs, rhs))
    is_negative = b.emit(arith.CmpI("slt", remainder, arith.index(b, 0)))
    return b.emit(arith.Select(is_negative, b.emit(arith.AddI(remainder, rhs)), remainder))


def _floor_division(b: Builder, lhs: Value, rhs: Value) -> Value:
    """lhs < 0 ? -1 - (-1 - lhs) / rhs : lhs / rhs"""
    zero, minus_one = arith.index(b, 0), arith.index(b, -1)
    is_negative = b.emit(arith.CmpI("slt", lhs, zero))
    dividend = b.emit(arith.Select(is_negative, b.emit(arith.SubI(minus_one, lhs)), lhs))
    quotient = b.emit(arith.DivSI(dividend, rhs))
    return b.emit(arith.Select(is_negative, b.emit(arith.SubI(minus_one, quotient)), quotient))


def _ceiling_division(b: Builder, lhs: Value, rhs: Value) -> Value:
    """lhs <= 0 ? -(-lhs / rhs) : (lhs - 1) / rhs + 1"""
    zero, one = arith.index(b, 0), arith.index(b, 1)
    is_not_positive = b.emit(arith.CmpI("sle", lhs, zero))
    negated, decremented = b.emit(arith.SubI(zero, lhs)), b.emit(arith.SubI(lhs, one))
    dividend = b.emit(arith.Select(is_not_positive, negated, decremented))
    quotient = b.emit(arith.DivSI(dividend, rhs))
    negated, incremented = b.emit(arith.SubI(zero, quotient)), b.emit(arith.AddI(quotient, one))
    return b.emit(arith.Select(is_not_positive, negated, incremented))


_DIVISIONS = {"mod": _modulo, "floordiv": _floor_division, "ceildiv": _ceiling_division}
