"""Converts between any float formats, in any rounding mode, with integer ops on the bits.

The results are those of constant folding.
"""

from __future__ import annotations

from math import inf, nan

from pyopt.dialects import arith
from pyopt.ir import F32, F64, I1, I32, FloatType, IntegerType, Type
from pyopt.ir.floats import FloatFormat
from pyopt.ir.floats.encoding import DOWNWARD, TO_NEAREST_AWAY, TO_NEAREST_EVEN, TOWARD_ZERO
from pyopt.transforms.building.terms import Term

_SINGLE = F32.format
_F128 = FloatType("f128")


def extended(x: Term) -> Term:
    """A float of 8 bits or fewer as an f32."""
    small, bits = x.format, x.bitcast().resize(I32)
    magnitude = bits & small.magnitude_mask
    fields = magnitude << _SINGLE.precision - small.precision
    if small.has_zero:  # an f32 with these fields is too small by a power of two, even a denormal
        single = fields.bitcast(F32) * 2.0 ** (small.min_exponent - _SINGLE.min_exponent)
    else:  # only exponents, the least of which is denormal in an f32
        single = fields.apply(arith.MaxUI, _SINGLE.quiet_bit).bitcast(F32)
    if small.nan_bits() > small.magnitude_mask:
        single = bits.test("eq", small.nan_bits()).select(nan, single)
    elif small.has_nan:
        single = magnitude.test("ugt", small.largest_bits()).select(nan, single)
    if small.has_infinity:
        single = magnitude.test("eq", small.infinity_bits()).select(inf, single)
    return bits.test("ne", magnitude).select(-single, single) if small.signed else single


def rounded(x: Term, target: Type, mode: str) -> Term:
    """`x` in the float type `target`, which is no wider."""
    assert isinstance(target, FloatType)
    small = target.format
    # These have room to round in, and no stored integer bit.
    roomy = [wide for wide in (F32, F64, _F128) if wide.format.min_exponent <= small.min_exponent]
    x = x.resize(next(wide for wide in roomy if wide.width >= x.element.width))
    wide, bits = x.format, x.bitcast()
    magnitude = bits & wide.magnitude_mask
    is_negative = bits.test("ne", magnitude)
    if mode in (TO_NEAREST_EVEN, TO_NEAREST_AWAY, TOWARD_ZERO):
        may_grow = x.constant(mode != TOWARD_ZERO, I1)
    else:
        may_grow = is_negative.test("eq", mode == DOWNWARD)
    result = _rounded_magnitude(magnitude, wide, small, mode, may_grow)

    largest, infinity = bits.constants(small.largest_bits(), wide.infinity_bits())
    too_big = (may_grow | magnitude.test("eq", infinity)).select(small.infinity_bits(), largest)
    result = result.test("ugt", largest).select(too_big, result)
    result = magnitude.test("ugt", infinity).select(small.nan_bits(), result)
    if not small.has_negative_zero:
        is_negative &= (result if small.signed else magnitude).test("ne", 0)
    result = is_negative.select(result | (small.sign_bit or small.nan_bits()), result)
    return result.resize(IntegerType(small.width)).bitcast(target)


def _rounded_magnitude(
    magnitude: Term, wide: FloatFormat, small: FloatFormat, mode: str, may_grow: Term
) -> Term:
    """The fields of a finite number in the format `small`, with an exponent that may overflow."""
    field = magnitude >> wide.precision - 1
    leading = field.apply(arith.MinUI, 1) << wide.precision - 1
    significand = magnitude & wide.fraction_mask | leading

    # Below the least normal exponent, one more bit is dropped for each step.
    least = small.min_exponent - wide.min_exponent + 1
    exponent = field.apply(arith.MaxUI, least)
    count = exponent - field.apply(arith.MaxUI, 1) + (wide.precision - small.precision)
    count = count.apply(arith.MinUI, wide.precision + 1)
    unit = magnitude.constant(1) << count
    if mode == TO_NEAREST_EVEN:
        bias = (unit >> 1) - (significand & unit).test("eq", 0).resize(unit.element)
    elif mode == TO_NEAREST_AWAY:
        bias = unit >> 1
    else:
        bias = may_grow.select(unit - 1, unit.constant(0))

    # The leading bit, and any carry from rounding, add to the exponent.
    result = (exponent - least << small.precision - 1) + (significand + bias >> count)
    if not small.has_zero:
        return result.apply(arith.MaxUI, 1) - 1
    if small.stored_integer_bit:
        field = result >> small.precision - 1
        high = (field << 1 | field.apply(arith.MinUI, 1)) << small.precision - 1
        return high | result & small.fraction_mask
    return result
