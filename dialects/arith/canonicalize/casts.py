"""Patterns that merge conversions or move them outward."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.arith.folds.casts import float_format
from pyopt.ir import Value
from pyopt.rewrite import Replacement, Rewriter, patterns


def _width(value: Value) -> int:
    return value.type.element_type.width


def common_extension(lhs: Value, rhs: Value) -> tuple[type[arith.Cast], Value, Value] | None:
    """The integer extension that makes both values from one type, and its two inputs."""
    left, right = lhs.producer, rhs.producer
    if not isinstance(left, (arith.ExtUI, arith.ExtSI)) or not isinstance(right, type(left)):
        return None
    return (type(left), left.input, right.input) if left.input.type is right.input.type else None


@patterns.on(arith.AndI, arith.OrI, arith.XOrI)
def extend_after_bitwise(op: arith.IntBinary, rw: Rewriter) -> Replacement:
    """ext(x) & ext(y)  ->  ext(x & y)"""
    found = common_extension(op.lhs, op.rhs)
    if found is None:
        return None
    extension, x, y = found
    return extension(rw.emit(type(op)(x, y)), type=op.type)


@patterns.on(arith.ExtSI)
def extend_with_zeros(op: arith.ExtSI, rw: Rewriter) -> Replacement:
    """extsi(extui(x))  ->  extui(x)"""
    inner = op.input.producer
    return arith.ExtUI(inner.input, type=op.type) if isinstance(inner, arith.ExtUI) else None


@patterns.on(arith.TruncI)
def extend_less(op: arith.TruncI, rw: Rewriter) -> Replacement:
    """trunci(ext(x))  ->  ext(x), if that is still wider than x"""
    inner = op.input.producer
    if isinstance(inner, (arith.ExtUI, arith.ExtSI)) and _width(inner.input) < _width(op.result):
        return type(inner)(inner.input, type=op.type)
    return None


@patterns.on(arith.TruncI)
def shift_in_zeros(op: arith.TruncI, rw: Rewriter) -> Replacement:
    """trunci(shrsi(x, n))  ->  trunci(shrui(x, n)), if just the n new bits are cut off"""
    shift, dropped = op.input.producer, _width(op.input) - _width(op.result)
    if not isinstance(shift, arith.ShRSI) or shift.rhs.const != dropped:
        return None
    count = arith.constant(rw, dropped, shift.type)
    shifted = rw.emit(arith.ShRUI(shift.lhs, count, shift.exact))
    return arith.TruncI(shifted, op.overflow - {"nsw"}, type=op.type)


@patterns.on(arith.TruncF)
def convert_integer_directly(op: arith.TruncF, rw: Rewriter) -> Replacement:
    """truncf(sitofp(x))  ->  sitofp(x), if the first rounds only what the second overflows"""
    inner = op.input.producer
    if not isinstance(inner, arith.IntToFloat) or op.roundingmode is not None:
        return None
    exact_bits = float_format(inner.type).precision
    fits = _width(inner.input) - isinstance(inner, arith.SIToFP) <= exact_bits
    if not fits and not float_format(op.type).from_int(2**exact_bits).is_inf:
        return None
    return type(inner)(inner.input, type=op.type)


@patterns.on(arith.IndexConversion)
def merge_index_casts(op: arith.IndexConversion, rw: Rewriter) -> Replacement:
    """cast(cast(x))  ->  x, if no bits are lost between; cast(ext(x))  ->  cast(x)"""
    kind, inner = type(op), op.input.producer
    if isinstance(inner, kind):
        is_lossless = inner.input.type is op.type and _width(op.input) >= _width(op.result)
        return inner.input if is_lossless else None
    extension = arith.ExtSI if kind is arith.IndexCast else arith.ExtUI
    return kind(inner.input, type=op.type) if isinstance(inner, extension) else None


@patterns.on(arith.Bitcast)
def merge_bitcasts(op: arith.Bitcast, rw: Rewriter) -> Replacement:
    """bitcast(bitcast(x))  ->  bitcast(x)"""
    inner = op.input.producer
    return arith.Bitcast(inner.input, type=op.type) if isinstance(inner, arith.Bitcast) else None
