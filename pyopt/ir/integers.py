"""Python's unbounded integers as two's-complement numbers, and as decimal text."""

from __future__ import annotations

from pyopt.hints import Final

MAX_CONSTANT_BITS: Final = 2**17  # division and decimal text take quadratic time
_SAFE_DIGITS: Final = 600  # Python may refuse to convert longer numbers in one go


def unsigned(value: int, width: int) -> int:
    """The low `width` bits of `value`, read as a non-negative number."""
    if value >= 0 and value >> width == 0:
        return value + 0  # a bool becomes an int
    return value & ((1 << width) - 1)


def signed(value: int, width: int) -> int:
    """The low `width` bits of `value`, read as a signed number."""
    if width == 0:
        return 0
    high = value >> (width - 1)
    if high == 0 or high == -1:
        return value + 0
    bits = value & ((1 << width) - 1)
    return bits - (1 << width) if high & 1 else bits


def quotient(dividend: int, divisor: int) -> int:
    """Rounded toward zero, as machines do."""
    size = abs(dividend) // abs(divisor)
    return size if (dividend < 0) == (divisor < 0) else -size


def gcd(left: int, right: int) -> int:
    """As in `math`, which would take longer to load than all uses of this in a run."""
    while right:
        left, right = right, left % right
    return abs(left)


def parse_decimal(digits: bytes) -> int:
    """`int(digits)` for any number of digits."""
    if len(digits) <= _SAFE_DIGITS:
        return int(digits)
    half = len(digits) // 2
    scale: int = 10**half
    return parse_decimal(digits[:-half]) * scale + parse_decimal(digits[-half:])


def decimal_text(value: int) -> str:
    """`str(value)` for any number of digits."""
    digits = value.bit_length() * 3 // 10
    if digits <= _SAFE_DIGITS:
        return str(value)
    high, low = divmod(abs(value), 10 ** (digits // 2))
    return ("-" if value < 0 else "") + decimal_text(high) + decimal_text(low).zfill(digits // 2)
