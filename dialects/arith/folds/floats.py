"""Folds of floating-point arithmetic."""

from __future__ import annotations

import operator

from pyopt.dialects import arith
from pyopt.ir import Float, Value
from pyopt.rewrite import Folded, evaluate, folds


def _is_zero(value: Value, negative: bool) -> bool:
    number = value.const
    return isinstance(number, Float) and number.is_zero and number.is_negative == negative


def _is_one(value: Value) -> bool:
    number = value.const
    return isinstance(number, Float) and number.equals(1.0)


@folds.on(arith.NegF)
def fold_negf(op: arith.NegF) -> Folded:
    inner = op.operand.producer
    return inner.operand if isinstance(inner, arith.NegF) else evaluate(op, operator.neg)


@folds.on(arith.FlushDenormals)
def fold_flush_denormals(op: arith.FlushDenormals) -> Folded:
    return evaluate(op, lambda x: x.format.zero(x.is_negative) if x.is_denormal else x)


@folds.on(arith.AddF)
def fold_addf(op: arith.AddF) -> Folded:
    if arith.other_rounding(op):
        return None
    return op.lhs if _is_zero(op.rhs, negative=True) else evaluate(op, operator.add)


@folds.on(arith.SubF)
def fold_subf(op: arith.SubF) -> Folded:
    if arith.other_rounding(op):
        return None
    return op.lhs if _is_zero(op.rhs, negative=False) else evaluate(op, operator.sub)


@folds.on(arith.MulF)
def fold_mulf(op: arith.MulF) -> Folded:
    factor = op.rhs.const
    if isinstance(factor, Float):
        if factor.equals(1.0):
            return op.lhs
        if factor.is_zero and {"nnan", "nsz"} <= op.fastmath:
            return op.rhs
    return None if arith.other_rounding(op) else evaluate(op, operator.mul)


@folds.on(arith.DivF)
def fold_divf(op: arith.DivF) -> Folded:
    if _is_one(op.rhs):
        return op.lhs
    return None if arith.other_rounding(op) else evaluate(op, operator.truediv)


@folds.on(arith.RemF)
def fold_remf(op: arith.RemF) -> Folded:
    return evaluate(op, Float.fmod)


@folds.on(arith.MaximumF, arith.MinimumF)
def fold_extremum(op: arith.FloatBinary) -> Folded:
    bound, is_maximum = op.rhs.const, isinstance(op, arith.MaximumF)
    if op.lhs is op.rhs:
        return op.lhs
    if isinstance(bound, Float) and bound.is_inf and bound.is_negative == is_maximum:
        return op.lhs
    return evaluate(op, Float.maximum if is_maximum else Float.minimum)


@folds.on(arith.MaxNumF, arith.MinNumF)
def fold_numeric_extremum(op: arith.FloatBinary) -> Folded:
    bound = op.rhs.const
    if op.lhs is op.rhs or (isinstance(bound, Float) and bound.is_nan):
        return op.lhs
    return evaluate(op, Float.maxnum if isinstance(op, arith.MaxNumF) else Float.minnum)
