"""A set of integers of one width, bounded both as unsigned and as signed numbers."""

from __future__ import annotations

from pyopt.hints import Iterable, TypeAlias
from pyopt.ir import INDEX, IntegerType, Type, signed, unsigned

Span: TypeAlias = "tuple[int, int]"
"""The least and the greatest, both included."""


def full_span(width: int, is_signed: bool) -> Span:
    low = -(1 << width >> 1) if is_signed else 0
    return low, low + (1 << width) - 1


def width_of(type: Type) -> int:
    """The bits of an integer, or of each in a shaped value; 0 for any other type."""
    element = type.element_type
    return element.width if element is INDEX or isinstance(element, IntegerType) else 0


class Range:
    """The integers that are within both spans."""

    def __init__(self, width: int, as_unsigned: Span, as_signed: Span) -> None:
        self.width = width
        self.unsigned = as_unsigned
        self.signed = as_signed

    @staticmethod
    def full(width: int) -> Range:
        return Range(width, full_span(width, False), full_span(width, True))

    @staticmethod
    def constant(width: int, number: int) -> Range:
        return Range.around(width, [unsigned(number, width)], is_signed=False)

    @staticmethod
    def around(width: int, numbers: Iterable[int], is_signed: bool) -> Range:
        """From the least of `numbers` to the greatest; anything, if one does not fit."""
        ordered = sorted(numbers)
        low, high = ordered[0], ordered[-1]
        least, greatest = full_span(width, is_signed)
        if low < least or high > greatest:
            return Range.full(width)
        reread = unsigned if is_signed else signed
        other = reread(low, width), reread(high, width)
        if other[0] > other[1] or other[1] - other[0] != high - low:
            other = full_span(width, not is_signed)
        return Range(width, other, (low, high)) if is_signed else Range(width, (low, high), other)

    def span(self, is_signed: bool) -> Span:
        return self.signed if is_signed else self.unsigned

    @property
    def number(self) -> int | None:
        """The only member, if there is just one, as an unsigned number."""
        for low, high in self.unsigned, self.signed:
            if low == high and self.width:
                return unsigned(low, self.width)
        return None

    @property
    def is_non_negative(self) -> bool:
        return self.signed[0] >= 0

    def fits(self, width: int, is_signed: bool) -> bool:
        """Whether cutting each member to `width` bits, and extending it again, loses nothing."""
        (low, high), (least, greatest) = self.span(is_signed), full_span(width, is_signed)
        return least <= low and high <= greatest

    def __or__(self, other: Range) -> Range:
        spans = (self.unsigned, other.unsigned), (self.signed, other.signed)
        return Range(self.width, *[(min(a[0], b[0]), max(a[1], b[1])) for a, b in spans])

    def __and__(self, other: Range) -> Range:
        spans = (self.unsigned, other.unsigned), (self.signed, other.signed)
        return Range(self.width, *[(max(a[0], b[0]), min(a[1], b[1])) for a, b in spans])

    def is_same(self, other: Range) -> bool:
        return self.unsigned == other.unsigned and self.signed == other.signed

    def resized(self, width: int, is_signed: bool) -> Range:
        """After a cast, which extends by sign or by zeros."""
        if width > self.width:
            return Range.around(width, self.span(is_signed), is_signed)
        spans = []
        for reread, (low, high) in (unsigned, self.unsigned), (signed, self.signed):
            cut = reread(low, width), reread(high, width)
            spans.append(
                cut if cut[1] - cut[0] == high - low else full_span(width, reread is signed)
            )
        return Range(width, *spans)
