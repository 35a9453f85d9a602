"""Folds of conversions."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.ir import Float, FloatType, Type, Value
from pyopt.ir.floats import FloatFormat
from pyopt.ir.floats.encoding import TO_NEAREST_EVEN
from pyopt.rewrite import Folded, evaluate, folds


def float_format(type: Type) -> FloatFormat:
    """The format of the elements of a float-like type."""
    element = type.element_type
    assert isinstance(element, FloatType)
    return element.format


def _cast_directly(op: arith.Cast, source: Value) -> Folded:
    op.input = source
    return op


def _is_narrower(op: arith.Cast, source: Value) -> bool:
    return op.type.element_type.width < source.type.element_type.width


@folds.on(arith.ExtUI, arith.ExtSI)
def fold_integer_extension(op: arith.Extension) -> Folded:
    inner = op.input.producer
    if isinstance(inner, type(op)):
        if isinstance(op, arith.ExtUI) and isinstance(inner, arith.ExtUI):
            op.nneg = inner.nneg
        return _cast_directly(op, inner.input)
    return evaluate(op, int, as_unsigned=isinstance(op, arith.ExtUI))


@folds.on(arith.TruncI)
def fold_trunci(op: arith.TruncI) -> Folded:
    inner = op.input.producer
    if isinstance(inner, (arith.ExtUI, arith.ExtSI)):
        if _is_narrower(op, inner.input):
            return _cast_directly(op, inner.input)
        if inner.input.type is op.type:
            return inner.input
    if isinstance(inner, arith.TruncI):
        op.overflow &= inner.overflow
        return _cast_directly(op, inner.input)
    return evaluate(op, int)


@folds.on(arith.IndexCast, arith.IndexCastUI)
def fold_index_cast(op: arith.IndexConversion) -> Folded:
    return evaluate(op, int, as_unsigned=isinstance(op, arith.IndexCastUI))


def _convert_exactly(op: arith.Cast, mode: str) -> Folded:
    format = float_format(op.type)

    def convert(number: Float) -> Float | None:
        converted, loses_info = number.convert(format, mode)
        return None if loses_info or number.is_signaling else converted

    return evaluate(op, convert)


@folds.on(arith.ExtF)
def fold_extf(op: arith.ExtF) -> Folded:
    inner = op.input.producer
    if isinstance(inner, arith.TruncF) and inner.input.type is op.type:
        may_contract = all("contract" in (cast.fastmath or ()) for cast in (op, inner))
        if may_contract:
            return inner.input
    return _convert_exactly(op, TO_NEAREST_EVEN)


def _holds_all_of(wide: FloatFormat, narrow: FloatFormat) -> bool:
    return (
        wide.precision >= narrow.precision
        and wide.max_exponent >= narrow.max_exponent
        and wide.min_exponent <= narrow.min_exponent
    )


@folds.on(arith.TruncF)
def fold_truncf(op: arith.TruncF) -> Folded:
    inner = op.input.producer
    if isinstance(inner, arith.ExtF):
        source = inner.input
        if _holds_all_of(float_format(inner.type), float_format(source.type)):
            if _is_narrower(op, source):
                return _cast_directly(op, source)
            if source.type is op.type:
                return source
    return _convert_exactly(op, op.roundingmode or TO_NEAREST_EVEN)


@folds.on(arith.ConvertF)
def fold_convertf(op: arith.ConvertF) -> Folded:
    return _convert_exactly(op, TO_NEAREST_EVEN)


@folds.on(arith.UIToFP, arith.SIToFP)
def fold_int_to_float(op: arith.IntToFloat) -> Folded:
    return evaluate(op, float_format(op.type).from_int, as_unsigned=isinstance(op, arith.UIToFP))


@folds.on(arith.FPToUI, arith.FPToSI)
def fold_float_to_int(op: arith.FloatToInt) -> Folded:
    width, is_signed = op.type.element_type.width, isinstance(op, arith.FPToSI)
    return evaluate(op, lambda number: number.to_int(width, is_signed))


@folds.on(arith.Bitcast)
def fold_bitcast(op: arith.Bitcast) -> Folded:
    target = op.type.element_type

    def reinterpret(number: int | Float) -> int | Float:
        bits = number.bits if isinstance(number, Float) else number
        return Float(target.format, bits) if isinstance(target, FloatType) else bits

    return evaluate(op, reinterpret, as_unsigned=True)
