"""Two's-complement readings of Python's unbounded integers."""

from __future__ import annotations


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
