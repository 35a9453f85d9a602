"""The range of the result of each integer operation, for the dialects that have it."""

from __future__ import annotations

import operator

from pyopt.analysis.ranges.range import Range, full_span
from pyopt.hints import Callable, Collection, TypeAlias

Binary: TypeAlias = "Callable[[int, int], int]"
Transfer: TypeAlias = "Callable[[Range, Range], Range]"


def _corners(function: Binary, lhs: Collection[int], rhs: Collection[int]) -> list[int]:
    """Among which the extremes are, if `function` is monotonic in each argument."""
    return [function(left, right) for left in lhs for right in rhs]


def _wrapping(width: int, results: Callable[[bool], list[int]], flags: Collection[str]) -> Range:
    """Reads the operands both ways. What would overflow against a flag is poison, so never met."""
    found = Range.full(width)
    for is_signed in False, True:
        numbers = results(is_signed)
        if ("nsw" if is_signed else "nuw") in flags:
            least, greatest = full_span(width, is_signed)
            numbers = [min(max(number, least), greatest) for number in numbers]
        found &= Range.around(width, numbers, is_signed)
    return found


def wrapping(function: Binary, lhs: Range, rhs: Range, flags: Collection[str] = ()) -> Range:
    """A sum, difference or product."""
    return _wrapping(lhs.width, lambda s: _corners(function, lhs.span(s), rhs.span(s)), flags)


def shift_left(lhs: Range, rhs: Range, flags: Collection[str] = ()) -> Range:
    amounts = [min(amount, lhs.width) for amount in rhs.unsigned]
    if lhs.width in amounts and not flags:
        return Range.full(lhs.width)
    return _wrapping(lhs.width, lambda s: _corners(operator.lshift, lhs.span(s), amounts), flags)


def _shift_right(is_signed: bool) -> Transfer:
    def transfer(lhs: Range, rhs: Range) -> Range:
        if rhs.unsigned[1] >= lhs.width:
            return Range.full(lhs.width)
        numbers = _corners(operator.rshift, lhs.span(is_signed), rhs.unsigned)
        return Range.around(lhs.width, numbers, is_signed)

    return transfer


def _ceiling(dividend: int, divisor: int) -> int:
    return -(-dividend // divisor)


def _truncated(dividend: int, divisor: int) -> int:
    return dividend // divisor if (dividend < 0) == (divisor < 0) else _ceiling(dividend, divisor)


def _division(divide: Binary, is_signed: bool) -> Transfer:
    def transfer(lhs: Range, rhs: Range) -> Range:
        dividends, (low, high) = lhs.span(is_signed), rhs.span(is_signed)
        if low > 0 or high < 0:
            return Range.around(lhs.width, _corners(divide, dividends, (low, high)), is_signed)
        if is_signed:
            return Range.full(lhs.width)
        return Range.around(lhs.width, [high and dividends[0] // high, dividends[1]], False)

    return transfer


def _remainder(is_signed: bool) -> Transfer:
    def transfer(lhs: Range, rhs: Range) -> Range:
        (least, greatest), (low, high) = lhs.span(is_signed), rhs.span(is_signed)
        if low <= 0 <= high and is_signed:
            return Range.full(lhs.width)
        modulus = max(abs(low), abs(high)) or 1 << lhs.width
        if low == high and _truncated(least, modulus) == _truncated(greatest, modulus):
            ends = [n - _truncated(n, modulus) * modulus for n in (least, greatest)]
        elif is_signed:
            ends = [1 - modulus if least < 0 else 0, modulus - 1 if greatest > 0 else 0]
        else:
            ends = [0, min(modulus - 1, greatest)]
        return Range.around(lhs.width, ends, is_signed)

    return transfer


def _extremum(choose: Binary, is_signed: bool) -> Transfer:
    def transfer(lhs: Range, rhs: Range) -> Range:
        ends = map(choose, lhs.span(is_signed), rhs.span(is_signed))
        return Range.around(lhs.width, ends, is_signed)

    return transfer


def _varying_bits(range: Range) -> int:
    """A mask of the bits after those that all members start with."""
    low, high = range.unsigned
    return (1 << (low ^ high).bit_length()) - 1


def _bitwise(function: Binary) -> Transfer:
    def transfer(lhs: Range, rhs: Range) -> Range:
        masks = [_varying_bits(lhs), _varying_bits(rhs)]
        if function is operator.xor:
            mask, bits = masks[0] | masks[1], lhs.unsigned[0] ^ rhs.unsigned[0]
            return Range.around(lhs.width, [bits & ~mask, bits | mask], False)
        left, right = ((x.unsigned[0] & ~m, x.unsigned[0] | m) for x, m in zip((lhs, rhs), masks))
        return Range.around(lhs.width, _corners(function, left, right), False)

    return transfer


divide_signed = _division(_truncated, True)
divide_unsigned = _division(operator.floordiv, False)
divide_up_signed = _division(_ceiling, True)
divide_up_unsigned = _division(_ceiling, False)
divide_down_signed = _division(operator.floordiv, True)
remainder_signed = _remainder(True)
remainder_unsigned = _remainder(False)
max_signed = _extremum(max, True)
max_unsigned = _extremum(max, False)
min_signed = _extremum(min, True)
min_unsigned = _extremum(min, False)
shift_right_signed = _shift_right(True)
shift_right_unsigned = _shift_right(False)
bit_and = _bitwise(operator.and_)
bit_or = _bitwise(operator.or_)
bit_xor = _bitwise(operator.xor)


def compare(predicate: str, lhs: Range, rhs: Range) -> Range:
    """The `i1` result of a comparison such as "slt"."""
    if predicate in ("eq", "ne"):
        is_same = lhs.number is not None and lhs.number == rhs.number
        spans = (lhs.signed, rhs.signed), (lhs.unsigned, rhs.unsigned)
        is_apart = all(a[1] < b[0] or b[1] < a[0] for a, b in spans)
        always, never = (is_same, is_apart) if predicate == "eq" else (is_apart, is_same)
    else:
        low, high = (rhs, lhs) if predicate[1] == "g" else (lhs, rhs)
        below, above = low.span(predicate[0] == "s"), high.span(predicate[0] == "s")
        margin = predicate[2] == "t"
        always, never = below[1] + margin <= above[0], below[0] + margin > above[1]
    return Range.constant(1, always) if always or never else Range.full(1)
