"""Exact conversion between bit patterns and decimal text, in the forms that LLVM writes."""

from __future__ import annotations

from pyopt.hints import Final
from pyopt.ir.floats.encoding import Encoding

# LLVM takes log2(10) to be 196/59. Its printed digits depend on that very ratio.
_BITS: Final = 196
_DIGITS: Final = 59

_SHORT_DIGITS: Final = 6
_MAX_PADDING_ZEROS: Final = 3

# No format has a number beyond 10**±5000, or a rounding boundary of more than 12,000 digits.
_MAX_DECIMAL_EXPONENT: Final = 5000
_MAX_SIGNIFICANT_DIGITS: Final = 12000
_MAX_EXPONENT_DIGITS: Final = 18
_DIGITS_PER_CHUNK: Final = 600  # The limit on the length of `int`'s argument is never lower.


def parse(encoding: Encoding, text: str) -> int:
    """The number nearest to a decimal literal such as `-1.5e+10`."""
    negative = text.startswith("-")
    mantissa, marker, exponent_text = _unsigned(text).lower().partition("e")
    whole, _, fraction = mantissa.partition(".")
    exponent_digits = _unsigned(exponent_text) if marker else "0"
    if not (text.isascii() and (whole + fraction).isdigit() and exponent_digits.isdigit()):
        raise ValueError(f"not a decimal number: '{text}'")

    digits = (whole + fraction).lstrip("0")
    written = int(exponent_digits.lstrip("0")[:_MAX_EXPONENT_DIGITS] or "0")
    # The number is 0.digits * 10**point.
    point = len(digits) - len(fraction) + (-written if exponent_text.startswith("-") else written)
    point = max(-_MAX_DECIMAL_EXPONENT, min(point, _MAX_DECIMAL_EXPONENT))
    digits = digits.rstrip("0")
    if len(digits) > _MAX_SIGNIFICANT_DIGITS:
        digits = digits[:_MAX_SIGNIFICANT_DIGITS] + "1"  # Any tail but zero rounds the same way.

    significand = 0
    for start in range(0, len(digits), _DIGITS_PER_CHUNK):
        chunk = digits[start : start + _DIGITS_PER_CHUNK]
        significand = significand * _power(10, len(chunk)) + int(chunk)
    exponent = point - len(digits)
    if exponent >= 0:
        return encoding.encode(negative, significand * _power(5, exponent), exponent)[0]
    return encoding.encode_ratio(negative, significand, _power(5, -exponent), exponent)


def short_text(encoding: Encoding, bits: int, count: int = _SHORT_DIGITS) -> str:
    """A finite number to `count` digits and a padding zero, as in `1.234570e+08`."""
    sign = "-" if encoding.is_negative(bits) else ""
    digits, exponent = _leading_digits(encoding, bits, count)
    fraction = digits[1:].ljust(count, "0")
    exponent_sign = "-" if exponent < 0 else "+"
    return f"{sign}{digits[0]}.{fraction}e{exponent_sign}{str(abs(exponent)).zfill(2)}"


def is_spared_truncation(nearest: str) -> bool:
    """Whether `short_text` is sure to choose these digits, a number's nearest six, as `d.ddddde+x`.

    It truncates only from 5.24288 (the digits of 2**19) up, which may have rounded to 1.00000.
    """
    return "1.00001" < _unsigned(nearest) < "5.24288"


def full_text(encoding: Encoding, bits: int) -> str:
    """A finite number with enough digits to identify it: `0.00123`, `1230` or `1.23E+7`."""
    sign = "-" if encoding.is_negative(bits) else ""
    count = 2 + encoding.precision * _DIGITS // _BITS
    digits, exponent = _leading_digits(encoding, bits, count)
    point = exponent + 1
    if 0 < point < len(digits):
        return f"{sign}{digits[:point]}.{digits[point:]}"
    if -_MAX_PADDING_ZEROS <= exponent < 0:
        return f"{sign}0.{'0' * -point}{digits}"
    if 0 < point <= min(count, len(digits) + _MAX_PADDING_ZEROS):
        return sign + digits.ljust(point, "0")
    exponent_sign = "-" if exponent < 0 else "+"
    return f"{sign}{digits[0]}.{digits[1:] or '0'}E{exponent_sign}{abs(exponent)}"


def _leading_digits(encoding: Encoding, bits: int, count: int) -> tuple[str, int]:
    """Up to `count` digits without trailing zeros, and the power of ten of the first.

    These are not always the nearest digits. Like LLVM, this first cuts the exact expansion down to
    about `count` digits, judging by its length in bits, and rounds only if there are still more.
    """
    significand, exponent = encoding.decode(bits)
    if significand == 0:
        return "0", 0
    trailing_zeros = (significand & -significand).bit_length() - 1
    significand >>= trailing_zeros
    exponent += trailing_zeros
    if exponent >= 0:
        expansion = significand << exponent
        exponent = 0
    else:
        expansion = significand * _power(5, -exponent)

    spare_bits = expansion.bit_length() - (count * _BITS + _DIGITS - 1) // _DIGITS
    if spare_bits > 0:
        cut = spare_bits * _DIGITS // _BITS
        expansion //= _power(10, cut)
        exponent += cut

    digits = str(expansion)
    if len(digits) > count:
        exponent += len(digits) - count
        digits = str(int(digits[:count]) + 1) if digits[count] >= "5" else digits[:count]
    return digits.rstrip("0"), exponent + len(digits) - 1


def _unsigned(text: str) -> str:
    return text[1:] if text.startswith(("+", "-")) else text


def _power(base: int, exponent: int) -> int:
    result: int = base**exponent  # Typed as Any, since a negative exponent would give a float.
    return result
