"""Arithmetic on bit patterns: each result is computed exactly in integers, then rounded once.

Where IEEE 754 leaves a choice, this follows LLVM: the first NaN operand is the result, made quiet,
and an invalid operation gives the positive NaN without a payload.
"""

from __future__ import annotations

from pyopt.ir.floats.encoding import Encoding, round_off


def add(encoding: Encoding, lhs: int, rhs: int, subtract: bool = False) -> int:
    if encoding.is_nan(lhs) or encoding.is_nan(rhs):
        return _first_nan(encoding, lhs, rhs)
    lhs_negative = encoding.is_negative(lhs)
    rhs_negative = encoding.is_negative(rhs) != subtract
    if encoding.is_inf(lhs):
        cancels = encoding.is_inf(rhs) and lhs_negative != rhs_negative
        return encoding.nan_bits() if cancels else lhs
    if encoding.is_inf(rhs):
        return encoding.infinity_bits(rhs_negative)
    return _sum(encoding, lhs_negative, encoding.decode(lhs), rhs_negative, encoding.decode(rhs))


def multiply(encoding: Encoding, lhs: int, rhs: int) -> int:
    if encoding.is_nan(lhs) or encoding.is_nan(rhs):
        return _first_nan(encoding, lhs, rhs)
    negative = encoding.is_negative(lhs ^ rhs)
    if encoding.is_inf(lhs) or encoding.is_inf(rhs):
        invalid = encoding.is_zero(lhs) or encoding.is_zero(rhs)
        return encoding.nan_bits() if invalid else encoding.infinity_bits(negative)
    significand, exponent = _exact_product(encoding, lhs, rhs)
    return encoding.encode(negative, significand, exponent)[0]


def divide(encoding: Encoding, lhs: int, rhs: int) -> int:
    if encoding.is_nan(lhs) or encoding.is_nan(rhs):
        return _first_nan(encoding, lhs, rhs)
    negative = encoding.is_negative(lhs ^ rhs)
    if encoding.is_inf(lhs):
        return encoding.nan_bits() if encoding.is_inf(rhs) else encoding.infinity_bits(negative)
    if encoding.is_zero(rhs):
        return encoding.nan_bits() if encoding.is_zero(lhs) else encoding.infinity_bits(negative)
    if encoding.is_inf(rhs):
        return encoding.zero_bits(negative)
    numerator, lhs_exponent = encoding.decode(lhs)
    denominator, rhs_exponent = encoding.decode(rhs)
    return encoding.encode_ratio(negative, numerator, denominator, lhs_exponent - rhs_exponent)


def fused_multiply_add(encoding: Encoding, lhs: int, rhs: int, addend: int) -> int:
    if not (encoding.is_finite(lhs) and encoding.is_finite(rhs)):
        return add(encoding, multiply(encoding, lhs, rhs), addend)
    if not encoding.is_finite(addend):
        return addend | encoding.quiet_bit if encoding.is_nan(addend) else addend
    return _sum(
        encoding,
        encoding.is_negative(lhs ^ rhs),
        _exact_product(encoding, lhs, rhs),
        encoding.is_negative(addend),
        encoding.decode(addend),
    )


def remainder(encoding: Encoding, lhs: int, rhs: int, nearest: bool) -> int:
    """`lhs - n * rhs`, where n is the quotient rounded to nearest even or else toward zero."""
    if encoding.is_nan(lhs) or encoding.is_nan(rhs):
        return _first_nan(encoding, lhs, rhs)
    if encoding.is_inf(lhs) or encoding.is_zero(rhs):
        return encoding.nan_bits()
    if encoding.is_inf(rhs):
        return lhs
    dividend, divisor, exponent = _align(encoding.decode(lhs), encoding.decode(rhs))
    quotient, rest = divmod(dividend, divisor)
    negative = encoding.is_negative(lhs)
    if nearest and 2 * rest + (quotient & 1) > divisor:
        return encoding.encode(not negative, divisor - rest, exponent)[0]
    return encoding.encode(negative, rest, exponent)[0]


def compare(encoding: Encoding, lhs: int, rhs: int) -> int | None:
    if encoding.is_nan(lhs) or encoding.is_nan(rhs):
        return None
    difference = _rank(encoding, lhs) - _rank(encoding, rhs)
    return int(difference > 0) - int(difference < 0)


def extremum(encoding: Encoding, lhs: int, rhs: int, greatest: bool, skip_quiet_nan: bool) -> int:
    """The greater or the lesser operand, where -0 is less than +0."""
    order = compare(encoding, lhs, rhs)
    if order is None:
        if not skip_quiet_nan:
            return _first_nan(encoding, lhs, rhs)
        for operand in (lhs, rhs):
            if encoding.is_signaling(operand):
                return operand | encoding.quiet_bit
        return rhs if encoding.is_nan(lhs) else lhs
    lhs_is_less = encoding.is_negative(lhs) if order == 0 else order < 0
    return rhs if lhs_is_less == greatest else lhs


def round_to_integral(encoding: Encoding, bits: int, mode: str) -> int:
    if not encoding.is_finite(bits):
        return bits | encoding.quiet_bit if encoding.is_nan(bits) else bits
    significand, exponent = encoding.decode(bits)
    if exponent >= 0:
        return bits
    negative = encoding.is_negative(bits)
    return encoding.encode(negative, round_off(negative, significand, -exponent, mode), 0)[0]


def convert(source: Encoding, bits: int, target: Encoding, mode: str) -> tuple[int, bool]:
    """The number in another format, and whether information was lost."""
    negative = source.is_negative(bits)
    if source.is_nan(bits):
        return _convert_nan(source, bits, target)
    if source.is_inf(bits):
        return target.infinity_bits(negative), not target.has_infinity
    if source.is_zero(bits):
        return target.zero_bits(negative), negative and not target.has_negative_zero
    significand, exponent = source.decode(bits)
    return target.encode(negative, significand, exponent, mode)


def _convert_nan(source: Encoding, bits: int, target: Encoding) -> tuple[int, bool]:
    """Keeps the sign and the leading bits of the payload, and makes the NaN quiet."""
    nan = target.nan_bits(source.has_negative_zero and source.is_negative(bits))
    if not target.has_infinity:
        return nan, source.has_infinity or not target.has_nan
    payload = bits & source.fraction_mask
    growth = target.precision - source.precision
    if growth >= 0:
        return nan | payload << growth, False
    kept = payload >> -growth
    return nan | kept, kept << -growth != payload


def _first_nan(encoding: Encoding, lhs: int, rhs: int) -> int:
    return (lhs if encoding.is_nan(lhs) else rhs) | encoding.quiet_bit


def _rank(encoding: Encoding, bits: int) -> int:
    """An integer that orders numbers as their values do."""
    magnitude = bits & encoding.magnitude_mask
    return -magnitude if encoding.is_negative(bits) else magnitude


def _exact_product(encoding: Encoding, lhs: int, rhs: int) -> tuple[int, int]:
    lhs_significand, lhs_exponent = encoding.decode(lhs)
    rhs_significand, rhs_exponent = encoding.decode(rhs)
    return lhs_significand * rhs_significand, lhs_exponent + rhs_exponent


def _align(lhs: tuple[int, int], rhs: tuple[int, int]) -> tuple[int, int, int]:
    """The significands of two decoded magnitudes under a common exponent, and that exponent."""
    lhs_significand, lhs_exponent = lhs
    rhs_significand, rhs_exponent = rhs
    common = min(lhs_exponent, rhs_exponent)
    return (
        lhs_significand << lhs_exponent - common,
        rhs_significand << rhs_exponent - common,
        common,
    )


def _sum(
    encoding: Encoding,
    lhs_negative: bool,
    lhs: tuple[int, int],
    rhs_negative: bool,
    rhs: tuple[int, int],
) -> int:
    """The rounded sum of two decoded magnitudes under their signs."""
    left, right, exponent = _align(lhs, rhs)
    total = (-left if lhs_negative else left) + (-right if rhs_negative else right)
    negative = total < 0 or (lhs_negative and rhs_negative)
    return encoding.encode(negative, abs(total), exponent)[0]
