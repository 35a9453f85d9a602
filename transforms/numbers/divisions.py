"""Divisions that round up or down, in terms of those that round toward zero."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.building.terms import Term, operands_of

expansions = PatternSet()


@expansions.on(arith.CeilDivUI)
def expand_ceildivui(op: arith.CeilDivUI, rw: Rewriter) -> Replacement:
    """n == 0 ? 0 : (n - 1) / m + 1"""
    if not op.type.has_static_shape:
        return None
    n, m = operands_of(op, rw)
    zero = n.constant(0)
    is_zero, one = n.test("eq", zero), n.constant(1)
    return is_zero.select(zero, (n - one).apply(arith.DivUI, m) + one).value


def _divide(n: Term, m: Term) -> tuple[Term, Term]:
    """The truncated quotient, and whether it is inexact."""
    quotient = n.apply(arith.DivSI, m)
    return quotient, n.test("ne", quotient * m)


def _compare_signs(predicate: str, n: Term, m: Term, zero: Term) -> Term:
    return n.test("slt", zero).test(predicate, m.test("slt", zero))


@expansions.on(arith.CeilDivSI)
def expand_ceildivsi(op: arith.CeilDivSI, rw: Rewriter) -> Replacement:
    """Adds one to an inexact positive quotient."""
    if not op.type.has_static_shape:
        return None
    n, m = operands_of(op, rw)
    zero, one = n.constants(0, 1)
    quotient, is_inexact = _divide(n, m)
    is_short = is_inexact & _compare_signs("eq", n, m, zero)
    return is_short.select(quotient + one, quotient).value


@expansions.on(arith.FloorDivSI)
def expand_floordivsi(op: arith.FloorDivSI, rw: Rewriter) -> Replacement:
    """Takes one from an inexact negative quotient."""
    if not op.type.has_static_shape:
        return None
    n, m = operands_of(op, rw)
    quotient, is_inexact = _divide(n, m)
    is_over = is_inexact & _compare_signs("ne", n, m, n.constant(0))
    return is_over.select(quotient + -1, quotient).value
