"""Patterns for comparisons and selection."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.arith.canonicalize.casts import common_extension
from pyopt.dialects.arith.numbers import INVERTED, RELATIONS, is_all_ones
from pyopt.ir import I1, Float, FloatAttr, IntegerType, Value
from pyopt.rewrite import Replacement, Rewriter, patterns


@patterns.on(arith.XOrI)
def invert_comparison(op: arith.XOrI, rw: Rewriter) -> Replacement:
    """not (x < y)  ->  x >= y"""
    test = op.lhs.producer
    if isinstance(test, arith.CmpI) and op.type is I1 and op.rhs.const == 1:
        return arith.CmpI(INVERTED[test.predicate], test.lhs, test.rhs)
    return None


@patterns.on(arith.CmpI)
def compare_before_extending(op: arith.CmpI, rw: Rewriter) -> Replacement:
    """ext(x) == ext(y)  ->  x == y"""
    found = common_extension(op.lhs, op.rhs)
    if found is None or op.predicate not in ("eq", "ne"):
        return None
    return arith.CmpI(op.predicate, found[1], found[2])


def _rounding_may_matter(bound: Float, bits: int, magnitude_bits: int) -> bool:
    """Whether an integer of `bits` may round to the other side of `bound` as it becomes a float."""
    format = bound.format
    if bits <= format.precision:
        return False
    if bound.is_inf:
        return format.max_exponent < magnitude_bits
    if bound.is_zero:
        return False
    significand, exponent = format.decode(bound.bits)
    return format.precision <= significand.bit_length() + exponent - 1 <= magnitude_bits


@patterns.on(arith.CmpF)
def compare_as_integers(op: arith.CmpF, rw: Rewriter) -> Replacement:
    """sitofp(x) < 2.5  ->  x <= 2"""
    cast, constant = op.lhs.producer, op.rhs.constant
    if not isinstance(cast, arith.IntToFloat) or not isinstance(constant, FloatAttr):
        return None
    bound, x, is_signed = constant.value, cast.input, isinstance(cast, arith.SIToFP)
    width, relation = x.type.width, op.predicate[1:]
    if bound.is_nan or _rounding_may_matter(bound, width, width - is_signed):
        return None
    if op.predicate in ("ord", "uno"):
        return arith.constant(rw, op.predicate == "ord", I1)
    if relation not in RELATIONS:
        return None
    holds, format = RELATIONS[relation], bound.format
    least = -(1 << width >> 1) if is_signed else 0
    if format.from_int(least + (1 << width) - 1).compare(bound) == -1:
        return arith.constant(rw, holds(0, 1), I1)
    if format.from_int(least).compare(bound) == 1:
        return arith.constant(rw, holds(1, 0), I1)
    whole = bound.to_int(width, is_signed)
    if whole is None:
        return None
    order = format.from_int(whole).compare(bound)
    if order:  # the bound has a fraction, so x is on one side of it even when x is `whole`
        if relation in ("eq", "ne"):
            return arith.constant(rw, relation == "ne", I1)
        relation = relation[0] + ("e" if holds(order, 0) else "t")
    prefix = "" if relation in ("eq", "ne") else "s" if is_signed else "u"
    return arith.CmpI(prefix + relation, x, arith.constant(rw, whole, x.type))


@patterns.on(arith.Select)
def simplify_nested_select(op: arith.Select, rw: Rewriter) -> Replacement:
    """p ? a : (p ? b : c)  ->  p ? a : c, and likewise for the other arm"""
    condition, true, false = op.operands
    if isinstance(false.producer, arith.Select) and false.producer.condition is condition:
        return arith.Select(condition, true, false.producer.false_value)
    if isinstance(true.producer, arith.Select) and true.producer.condition is condition:
        return arith.Select(condition, true.producer.true_value, false)
    return None


@patterns.on(arith.Select)
def swap_arms(op: arith.Select, rw: Rewriter) -> Replacement:
    """not p ? a : b  ->  p ? b : a"""
    negation = op.condition.producer
    if isinstance(negation, arith.XOrI) and is_all_ones(negation.rhs):
        return arith.Select(negation.lhs, op.false_value, op.true_value)
    return None


def _negated(rw: Rewriter, condition: Value) -> Value:
    return rw.emit(arith.XOrI(condition, arith.constant(rw, 1, I1)))


@patterns.on(arith.Select)
def extend_condition(op: arith.Select, rw: Rewriter) -> Replacement:
    """p ? 1 : 0  ->  extui(p);  p ? 0 : 1  ->  extui(not p)"""
    arms = op.true_value.const, op.false_value.const
    if not isinstance(op.type, IntegerType) or arms not in ((1, 0), (0, 1)):
        return None
    bit = op.condition if arms[0] else _negated(rw, op.condition)
    return bit if op.type is I1 else arith.ExtUI(bit, type=op.type)
