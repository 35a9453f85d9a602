"""Conversions to and from bf16, f8E8M0FNU and f4E2M1FN as integer ops, and scaled conversions."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.ir import BF16, F32, I16, I32, FloatType, Type, Value
from pyopt.ir.floats.encoding import TO_NEAREST_EVEN
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.building.terms import Term
from pyopt.transforms.numbers.rounding import extended, rounded

F8E8M0 = FloatType("f8E8M0FNU")
F4E2M1 = FloatType("f4E2M1FN")

expansions = PatternSet()


@expansions.on(arith.ExtF)
def expand_extension(op: arith.ExtF, rw: Rewriter) -> Replacement:
    x, target = Term(rw, op.input), op.type.element_type
    if not op.type.has_static_shape:
        return None
    if x.element is BF16:
        return (x.bitcast().resize(I32) << 16).bitcast(F32).value
    if x.element is F4E2M1:
        return _from_f4e2m1(x.bitcast()).resize(target).value
    return extended(x).resize(target, op.fastmath).value


def _from_f4e2m1(bits: Term) -> Term:
    """Sums three fields of the f32: the sign, the high exponent bits, and the bits below those."""
    zero, half, two, four, magnitude_mask = bits.constants(0, 1, 2, 4, 7)
    magnitude, position = bits & magnitude_mask, bits.constant(20, I32)
    shifted = magnitude << two
    low = magnitude.test("eq", half).select(zero, shifted).resize(I32) << position

    nothing, from_two, from_half = low.constants(0, 0x40000000, 0x3F000000)
    high = magnitude.test("uge", four).select(from_two, from_half)
    high = magnitude.test("eq", zero).select(nothing, high)

    sign_bit = low.constant(0x80000000)
    sign = bits.test("uge", 8).select(sign_bit, nothing)
    return (low + high + sign).bitcast(F32)


@expansions.on(arith.TruncF)
def expand_truncation(op: arith.TruncF, rw: Rewriter) -> Replacement:
    x, target = Term(rw, op.input), op.type.element_type
    if not op.type.has_static_shape:
        return None
    if target is BF16 and not op.roundingmode:
        return to_bf16(x).value
    return rounded(x, target, op.roundingmode or TO_NEAREST_EVEN).value


def to_bf16(x: Term) -> Term:
    """Adds just under half a unit, or half if the result is odd, and lets the carry spread."""
    is_nan = x.test("une", x)
    under_half, nan = x.constant(0x7FFF, I32), x.constant(0x7FC0, I16)
    dropped, one = under_half.constants(16, 1)
    bits = x.bitcast()
    bias = (bits >> dropped & one) + under_half
    return is_nan.select(nan, (bits + bias >> dropped).resize(I16)).bitcast(BF16)


def _scale_as(
    op: arith.ScalingExtF | arith.ScalingTruncF, wide: Type, rw: Rewriter
) -> Value | None:
    """The power of two that the scale stands for, as a value of the type `wide`."""
    scale = Term(rw, op.scale)
    if scale.element.width >= 16:
        scale = scale.resize(F8E8M0, op.fastmath)
    if scale.element is not F8E8M0:
        return None
    return rw.emit(arith.ExtF(scale.value, op.fastmath, type=wide))


@expansions.on(arith.ScalingExtF)
def expand_scaling_extension(op: arith.ScalingExtF, rw: Rewriter) -> Replacement:
    scale = _scale_as(op, op.type, rw)
    if scale is None:
        return None
    wide = rw.emit(arith.ExtF(op.input, op.fastmath, type=op.type))
    return arith.MulF(wide, scale, op.fastmath or arith.NO_FLAGS)


@expansions.on(arith.ScalingTruncF)
def expand_scaling_truncation(op: arith.ScalingTruncF, rw: Rewriter) -> Replacement:
    scale = _scale_as(op, op.input.type, rw)
    if scale is None:
        return None
    quotient = rw.emit(arith.DivF(op.input, scale, op.fastmath or arith.NO_FLAGS))
    return arith.TruncF(quotient, op.roundingmode, op.fastmath, type=op.type)
