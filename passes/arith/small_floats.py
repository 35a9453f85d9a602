"""Conversions to and from bf16, f8E8M0FNU and f4E2M1FN, as integer ops on the bits of an f32."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.arith import AddI, AndI, Bitcast, ExtUI, OrI, ShLI, ShRUI, SubI, TruncI
from pyopt.hints import Callable
from pyopt.ir import BF16, F32, I8, I16, I32, FloatType, IntegerType, Type, Value
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.building.elementwise import Elementwise

F8E8M0 = FloatType("f8E8M0FNU")
F4E2M1 = FloatType("f4E2M1FN")
_I4 = IntegerType(4)
_FRACTION_WIDTH = 23  # of an f32

expansions = PatternSet()


def _from_bf16(e: Elementwise, op: arith.ExtF) -> Value:
    bits = e.cast(ExtUI, e.cast(Bitcast, op.input, I16), I32)
    return e.cast(Bitcast, e(ShLI, bits, e.constant(I32, 16)), F32)


def _to_bf16(e: Elementwise, op: arith.TruncF) -> Value:
    """Adds just under half a unit, or half if the result is odd, and lets the carry spread."""
    is_nan = e.b.emit(arith.CmpF("une", op.input, op.input))
    under_half, nan = e.constant(I32, 0x7FFF), e.constant(I16, 0x7FC0)
    dropped, one = e.constants(I32, 16, 1)
    bits = e.cast(Bitcast, op.input, I32)
    bias = e(AddI, e(AndI, e(ShRUI, bits, dropped), one), under_half)
    rounded = e.cast(TruncI, e(ShRUI, e(AddI, bits, bias), dropped), I16)
    return e.cast(Bitcast, e.select(is_nan, nan, rounded), BF16)


def from_f8e8m0(e: Elementwise, value: Value) -> Value:
    """The eight bits are the exponent of an f32."""
    exponent = e.cast(Bitcast, value, I8)
    narrow_nan = e.constant(I8, -1)
    nan, position = e.constants(I32, -1, _FRACTION_WIDTH)
    bits = e(ShLI, e.cast(ExtUI, exponent, I32), position)
    return e.cast(Bitcast, e.select(e.compare("eq", exponent, narrow_nan), nan, bits), F32)


def to_f8e8m0(e: Elementwise, single: Value) -> Value:
    exponent = e(ShRUI, e.cast(Bitcast, single, I32), e.constant(I32, _FRACTION_WIDTH))
    return e.cast(Bitcast, e.cast(TruncI, exponent, I8), F8E8M0)


def _from_f4e2m1(e: Elementwise, op: arith.ExtF) -> Value:
    """Sums three fields of the f32: the sign, the high exponent bits, and the bits below those."""
    bits = e.cast(Bitcast, op.input, _I4)
    zero, half, two, four, magnitude_mask = e.constants(_I4, 0, 1, 2, 4, 7)
    magnitude = e(AndI, bits, magnitude_mask)
    position = e.constant(I32, 20)
    shifted = e(ShLI, magnitude, two)
    low = e.select(e.compare("eq", magnitude, half), zero, shifted)
    low = e(ShLI, e.cast(ExtUI, low, I32), position)

    nothing, from_two, from_half = e.constants(I32, 0, 0x40000000, 0x3F000000)
    high = e.select(e.compare("uge", magnitude, four), from_two, from_half)
    high = e.select(e.compare("eq", magnitude, zero), nothing, high)

    sign_bit, narrow_sign_bit = e.constant(I32, 0x80000000), e.constant(_I4, 8)
    sign = e.select(e.compare("uge", bits, narrow_sign_bit), sign_bit, nothing)
    single = e.cast(Bitcast, e(AddI, e(AddI, low, high), sign), F32)
    return e.resize(single, op.type.element_type)


def _to_f4e2m1(e: Elementwise, op: arith.TruncF) -> Value:
    """Clamps to the range, keeps the leading bits, mends the denormals, and rounds."""
    single = e.resize(op.input, F32)
    one, sign_position = e.constants(_I4, 1, 3)
    leading_position = e.constant(I32, _FRACTION_WIDTH - 1)
    zero_byte, minus_one_byte = e.constants(I8, 0, -1)
    no_bits = e.constant(I32, 0)
    greatest, least = e.constants(F32, 6.0, -6.0)
    clamped = e(arith.MaxNumF, e(arith.MinNumF, single, greatest), least)
    bits = e.cast(Bitcast, clamped, I32)

    sign = e(ShLI, e.cast(TruncI, e(ShRUI, bits, e.constant(I32, 31)), _I4), sign_position)
    rebias, exponent_position = e.constants(I32, 126, _FRACTION_WIDTH)
    exponent = e(SubI, e(ShRUI, bits, exponent_position), rebias)
    packed = e(AddI, sign, e(ShLI, e.cast(TruncI, exponent, _I4), one))
    leading = e(ShRUI, e(AndI, bits, e.constant(I32, 0x400000)), leading_position)
    packed = e(AddI, packed, e.cast(TruncI, leading, _I4))

    fraction_mask = e.constant(I32, 0x7FFFFF)
    exponent = e.cast(TruncI, exponent, I8)
    is_denormal = e.compare("sle", exponent, zero_byte)
    is_quarter = e.compare("eq", exponent, minus_one_byte)
    has_fraction = e.compare("ugt", e(AndI, bits, fraction_mask), no_bits)
    rounds_to_half = e(AndI, is_quarter, has_fraction)
    is_half = e.compare("eq", exponent, zero_byte)
    below_zero, zero = e.constants(_I4, -1, 0)  # denormals are all rounded up afterwards
    mended = e.select(rounds_to_half, zero, e.select(is_denormal, below_zero, packed))
    mended = e.select(is_half, packed, mended)

    rest_mask, half_unit = e.constants(I32, 0x3FFFFF, 0x200000)
    rounds_up = e(OrI, e.compare("uge", e(AndI, bits, rest_mask), half_unit), is_denormal)
    return e.cast(Bitcast, e.select(rounds_up, e(AddI, mended, one), mended), F4E2M1)


_EXTENSIONS: dict[Type, Callable[[Elementwise, arith.ExtF], Value]] = {
    BF16: _from_bf16,
    F8E8M0: lambda e, op: e.resize(from_f8e8m0(e, op.input), op.type.element_type, op.fastmath),
    F4E2M1: _from_f4e2m1,
}
_TRUNCATIONS: dict[Type, Callable[[Elementwise, arith.TruncF], Value]] = {
    BF16: _to_bf16,
    F8E8M0: lambda e, op: to_f8e8m0(e, e.resize(op.input, F32, op.fastmath)),
    F4E2M1: _to_f4e2m1,
}


@expansions.on(arith.ExtF)
def expand_extension(op: arith.ExtF, rw: Rewriter) -> Replacement:
    if not op.type.has_static_shape:
        return None
    return _EXTENSIONS[op.input.type.element_type](Elementwise(rw, op.type), op)


@expansions.on(arith.TruncF)
def expand_truncation(op: arith.TruncF, rw: Rewriter) -> Replacement:
    target = op.type.element_type
    if not op.type.has_static_shape or (op.roundingmode and target is not F4E2M1):
        return None
    return _TRUNCATIONS[target](Elementwise(rw, op.type), op)


def _scale_as(
    op: arith.ScalingExtF | arith.ScalingTruncF, wide: Type, rw: Rewriter
) -> Value | None:
    """The power of two that the scale stands for, as a value of the type `wide`."""
    scale = op.scale
    if scale.type.element_type.width >= 16:
        exponent_type = scale.type.with_element_type(F8E8M0)
        scale = rw.emit(arith.TruncF(scale, fastmath=op.fastmath, type=exponent_type))
    if scale.type.element_type is not F8E8M0:
        return None
    return rw.emit(arith.ExtF(scale, op.fastmath, type=wide))


@expansions.on(arith.ScalingExtF)
def expand_scaling_extension(op: arith.ScalingExtF, rw: Rewriter) -> Replacement:
    scale = _scale_as(op, op.type, rw)
    if scale is None:
        return None
    extended = rw.emit(arith.ExtF(op.input, op.fastmath, type=op.type))
    return arith.MulF(extended, scale, op.fastmath or arith.NO_FLAGS)


@expansions.on(arith.ScalingTruncF)
def expand_scaling_truncation(op: arith.ScalingTruncF, rw: Rewriter) -> Replacement:
    scale = _scale_as(op, op.input.type, rw)
    if scale is None:
        return None
    quotient = rw.emit(arith.DivF(op.input, scale, op.fastmath or arith.NO_FLAGS))
    return arith.TruncF(quotient, op.roundingmode, op.fastmath, type=op.type)
