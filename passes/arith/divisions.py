"""Divisions that round up or down, in terms of those that round toward zero."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.ir import Value
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.building.elementwise import Elementwise

expansions = PatternSet()


@expansions.on(arith.CeilDivUI)
def expand_ceildivui(op: arith.CeilDivUI, rw: Rewriter) -> Replacement:
    """n == 0 ? 0 : (n - 1) / m + 1"""
    if not op.type.has_static_shape:
        return None
    e, element = Elementwise(rw, op.type), op.type.element_type
    zero = e.constant(element, 0)
    is_zero = e.compare("eq", op.lhs, zero)
    one = e.constant(element, 1)
    quotient = e(arith.DivUI, e(arith.SubI, op.lhs, one), op.rhs)
    return e.select(is_zero, zero, e(arith.AddI, quotient, one))


def _divide(e: Elementwise, op: arith.IntBinary) -> tuple[Value, Value]:
    """The truncated quotient, and whether it is inexact."""
    quotient = e(arith.DivSI, op.lhs, op.rhs)
    return quotient, e.compare("ne", op.lhs, e(arith.MulI, quotient, op.rhs))


def _compare_signs(e: Elementwise, predicate: str, op: arith.IntBinary, zero: Value) -> Value:
    return e.compare(predicate, e.compare("slt", op.lhs, zero), e.compare("slt", op.rhs, zero))


@expansions.on(arith.CeilDivSI)
def expand_ceildivsi(op: arith.CeilDivSI, rw: Rewriter) -> Replacement:
    """Adds one to an inexact positive quotient."""
    if not op.type.has_static_shape:
        return None
    e = Elementwise(rw, op.type)
    zero, one = e.constants(op.type.element_type, 0, 1)
    quotient, is_inexact = _divide(e, op)
    is_short = e(arith.AndI, is_inexact, _compare_signs(e, "eq", op, zero))
    return e.select(is_short, e(arith.AddI, quotient, one), quotient)


@expansions.on(arith.FloorDivSI)
def expand_floordivsi(op: arith.FloorDivSI, rw: Rewriter) -> Replacement:
    """Takes one from an inexact negative quotient."""
    if not op.type.has_static_shape:
        return None
    e, element = Elementwise(rw, op.type), op.type.element_type
    quotient, is_inexact = _divide(e, op)
    is_over = e(arith.AndI, is_inexact, _compare_signs(e, "ne", op, e.constant(element, 0)))
    return e.select(is_over, e(arith.AddI, quotient, e.constant(element, -1)), quotient)
