"""Patterns for sums, products and quotients."""

from __future__ import annotations

import operator

from pyopt.dialects import arith
from pyopt.dialects.arith.numbers import is_all_ones
from pyopt.hints import Callable
from pyopt.ir import INDEX, IntegerAttr, Operation, Value, signed, unsigned
from pyopt.rewrite import Replacement, Rewriter, patterns

_PROMISES = {"nsw": signed, "nuw": unsigned}


def _is_number(value: Value) -> bool:
    return isinstance(value.constant, IntegerAttr)


def _merged(
    rw: Rewriter,
    ops: tuple[arith.WrappingBinary, arith.WrappingBinary],
    combine: Callable[[int, int], int],
    first: Value,
    second: Value,
) -> tuple[Value, frozenset[str]]:
    """Two constants combined, and those promises of both `ops` that combining them keeps."""
    a, b, width = first.const, second.const, first.type.width
    assert isinstance(a, int)
    assert isinstance(b, int)
    flags = ops[0].overflow & ops[1].overflow
    for flag in flags:
        read = _PROMISES[flag]
        exact = combine(read(a, width), read(b, width))
        if exact != read(exact, width):
            flags -= {flag}
    return arith.constant(rw, combine(a, b), first.type), flags


@patterns.on(arith.AddI)
def merge_added_constant(op: arith.AddI, rw: Rewriter) -> Replacement:
    """(x + a) + b  ->  x + (a + b), and likewise for x - a and a - x"""
    b = op.rhs
    if not _is_number(b):
        return None
    match inner := op.lhs.producer:
        case arith.AddI(x, a) if _is_number(a):
            return arith.AddI(x, *_merged(rw, (op, inner), operator.add, a, b))
        case arith.SubI(x, a) if _is_number(a):
            return arith.AddI(x, *_merged(rw, (op, inner), operator.sub, b, a))
        case arith.SubI(a, x) if _is_number(a):
            total, flags = _merged(rw, (op, inner), operator.add, a, b)
            return arith.SubI(total, x, flags)
    return None


@patterns.on(arith.AddI)
def subtract_negated(op: arith.AddI, rw: Rewriter) -> Replacement:
    """x + y * -1  ->  x - y"""
    lhs, rhs = op.lhs, op.rhs
    for x, product in (lhs, rhs.producer), (rhs, lhs.producer):
        if isinstance(product, arith.MulI) and is_all_ones(product.rhs):
            return arith.SubI(x, product.lhs)
    return None


@patterns.on(arith.SubI)
def merge_subtracted_constant(op: arith.SubI, rw: Rewriter) -> Replacement:
    """(x + a) - b  ->  x + (a - b), and likewise for x - a and a - x"""
    b = op.rhs
    if not _is_number(b):
        return None
    match inner := op.lhs.producer:
        case arith.AddI(x, a) if _is_number(a):
            return arith.AddI(x, *_merged(rw, (op, inner), operator.sub, a, b))
        case arith.SubI(x, a) if _is_number(a):
            return arith.SubI(x, *_merged(rw, (op, inner), operator.add, a, b))
        case arith.SubI(a, x) if _is_number(a):
            difference, flags = _merged(rw, (op, inner), operator.sub, a, b)
            return arith.SubI(difference, x, flags)
    return None


@patterns.on(arith.SubI)
def merge_constant_minuend(op: arith.SubI, rw: Rewriter) -> Replacement:
    """b - (x + a)  ->  (b - a) - x, and likewise for x - a and a - x"""
    b = op.lhs
    if not _is_number(b):
        return None
    match inner := op.rhs.producer:
        case arith.AddI(x, a) if _is_number(a):
            minuend, flags = _merged(rw, (op, inner), operator.sub, b, a)
            return arith.SubI(minuend, x, flags)
        case arith.SubI(x, a) if _is_number(a):
            minuend, flags = _merged(rw, (op, inner), operator.add, a, b)
            return arith.SubI(minuend, x, flags)
        case arith.SubI(a, x) if _is_number(a):
            return arith.AddI(x, *_merged(rw, (op, inner), operator.sub, b, a))
    return None


@patterns.on(arith.SubI)
def cancel_minuend(op: arith.SubI, rw: Rewriter) -> Replacement:
    """(x - y) - x  ->  0 - y"""
    inner = op.lhs.producer
    if not isinstance(inner, arith.SubI) or inner.lhs is not op.rhs or not op.type.has_static_shape:
        return None
    return arith.SubI(arith.constant(rw, 0, op.type), inner.rhs, op.overflow & inner.overflow)


@patterns.on(arith.MulI)
def merge_factors(op: arith.MulI, rw: Rewriter) -> Replacement:
    """(x * a) * b  ->  x * (a * b)"""
    inner = op.lhs.producer
    if isinstance(inner, arith.MulI) and _is_number(op.rhs) and _is_number(inner.rhs):
        return arith.MulI(inner.lhs, *_merged(rw, (op, inner), operator.mul, inner.rhs, op.rhs))
    return None


_PLAIN: dict[type[Operation], type[arith.IntBinary]] = {
    arith.AddUIExtended: arith.AddI,
    arith.SubUIExtended: arith.SubI,
    arith.MulSIExtended: arith.MulI,
    arith.MulUIExtended: arith.MulI,
}


@patterns.on(*_PLAIN)
def drop_unused_half(op: Operation, rw: Rewriter) -> Replacement:
    """An extended op whose carry or high half is unused is a plain one."""
    if op.results[1].is_used:
        return None
    lhs, rhs = op.operands
    low = rw.emit(_PLAIN[type(op)](lhs, rhs))
    return [low, low]


@patterns.on(arith.MulSIExtended)
def extend_instead_of_multiplying(op: arith.MulSIExtended, rw: Rewriter) -> Replacement:
    """mulsi_extended(x, 1)  ->  x, extsi(x < 0)"""
    x, element = op.lhs, op.lhs.type.element_type
    if op.rhs.const != 1 or element is INDEX or element.width == 1:
        return None
    is_negative = rw.emit(arith.CmpI("slt", x, arith.constant(rw, 0, x.type)))
    return [x, rw.emit(arith.ExtSI(is_negative, type=x.type))]


@patterns.on(arith.MulF, arith.DivF)
def cancel_negations(op: arith.RoundedBinary, rw: Rewriter) -> Replacement:
    """-x * -y  ->  x * y"""
    left, right = op.lhs.producer, op.rhs.producer
    if isinstance(left, arith.NegF) and isinstance(right, arith.NegF):
        return type(op)(left.operand, right.operand, op.fastmath, op.roundingmode)
    return None
