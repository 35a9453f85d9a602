"""How a float format lays numbers out in bits, and how exact numbers are rounded into it."""

from __future__ import annotations

from pyopt.hints import Final

# Rounding modes, spelled as in the arith dialect.
TO_NEAREST_EVEN: Final = "to_nearest_even"
TO_NEAREST_AWAY: Final = "to_nearest_away"
TOWARD_ZERO: Final = "toward_zero"
UPWARD: Final = "upward"
DOWNWARD: Final = "downward"

# Which bit patterns a format sets aside for values that are not finite.
IEEE: Final = 0  # The top exponent holds the infinities and the NaNs.
NAN_IS_ALL_ONES: Final = 1
NAN_IS_NEGATIVE_ZERO: Final = 2
ALL_FINITE: Final = 3


class Encoding:
    """The bit-level half of a float format. All methods take and give bit patterns.

    `precision` counts the integer bit. Normal numbers have their leading bit between
    `2**min_exponent` and `2**max_exponent`.

    A result that the format lacks is replaced: an infinity by NaN or else by the largest number,
    NaN by zero, zero by the smallest number, and a negative number by NaN.
    """

    def __init__(
        self,
        name: str,
        exponent_width: int,
        fraction_width: int,
        specials: int = IEEE,
        *,
        bias: int | None = None,
        signed: bool = True,
        stores_integer_bit: bool = False,
    ) -> None:
        if bias is None:
            bias = (1 << exponent_width - 1) - 1
        exponent_shift = fraction_width + int(stores_integer_bit)
        magnitude_width = exponent_width + exponent_shift

        self.name: Final = name
        self.width: Final[int] = magnitude_width + int(signed)
        self.precision: Final[int] = fraction_width + 1
        self.signed: Final = signed
        self.has_infinity: Final[bool] = specials == IEEE
        self.has_nan: Final[bool] = specials != ALL_FINITE
        self.has_zero: Final[bool] = fraction_width > 0  # Zero is a denormal, and needs a fraction.
        self.has_negative_zero: Final[bool] = (
            signed and self.has_zero and specials != NAN_IS_NEGATIVE_ZERO
        )

        self.sign_bit: Final[int] = 1 << magnitude_width if signed else 0
        self.magnitude_mask: Final[int] = (1 << magnitude_width) - 1
        self.fraction_mask: Final[int] = (1 << fraction_width) - 1
        self.quiet_bit: Final[int] = 1 << fraction_width - 1 if specials == IEEE else 0
        self.stored_integer_bit: Final[int] = 1 << fraction_width if stores_integer_bit else 0
        self._specials: Final = specials
        self._exponent_shift: Final = exponent_shift
        self._infinity: Final[int] = self.magnitude_mask ^ self.fraction_mask

        largest = self.magnitude_mask
        if specials == IEEE:
            largest -= 1 << exponent_shift
        elif specials == NAN_IS_ALL_ONES:
            largest -= 1
        self._largest: Final = largest
        self._bias: Final[int] = bias
        self.min_exponent: Final[int] = int(self.has_zero) - bias
        self.max_exponent: Final[int] = (largest >> exponent_shift) - bias

    def is_nan(self, bits: int) -> bool:
        magnitude = bits & self.magnitude_mask
        if self._specials == NAN_IS_NEGATIVE_ZERO:
            return bits == self.sign_bit
        if magnitude > self._largest:
            return not self.is_inf(bits)
        return self.stored_integer_bit != 0 and self._is_unnormal(magnitude)

    def _is_unnormal(self, magnitude: int) -> bool:
        """Whether an x87 number lacks the integer bit that its exponent promises."""
        return magnitude >> self._exponent_shift != 0 and magnitude & self.stored_integer_bit == 0

    def is_signaling(self, bits: int) -> bool:
        return self.quiet_bit != 0 and self.is_nan(bits) and bits & self.quiet_bit == 0

    def is_inf(self, bits: int) -> bool:
        return self.has_infinity and bits & self.magnitude_mask == self._infinity

    def is_finite(self, bits: int) -> bool:
        return not self.is_nan(bits) and not self.is_inf(bits)

    def is_zero(self, bits: int) -> bool:
        return self.has_zero and (bits == 0 or (self.has_negative_zero and bits == self.sign_bit))

    def is_negative(self, bits: int) -> bool:
        return bits & self.sign_bit != 0

    def with_sign(self, bits: int, negative: bool) -> int:
        """The same magnitude under the given sign, where the format tells the two apart."""
        if not self.signed:
            return self.nan_bits() if negative else bits
        magnitude = bits & self.magnitude_mask
        if magnitude == 0 and not self.has_negative_zero:
            return bits
        return magnitude | self.sign_bit if negative else magnitude

    def zero_bits(self, negative: bool = False) -> int:
        return self.sign_bit if negative and self.has_negative_zero else 0

    def largest_bits(self, negative: bool = False) -> int:
        return self.with_sign(self._largest, negative)

    def infinity_bits(self, negative: bool = False) -> int:
        if self.has_infinity:
            return self.with_sign(self._infinity, negative)
        return self.nan_bits(negative) if self.has_nan else self.largest_bits(negative)

    def nan_bits(self, negative: bool = False) -> int:
        """The quiet NaN without a payload."""
        sign = self.sign_bit if negative else 0
        if self._specials == IEEE:
            return sign | self._infinity | self.quiet_bit
        if self._specials == NAN_IS_ALL_ONES:
            return sign | self.magnitude_mask
        return self.sign_bit if self.has_nan else 0

    def decode(self, bits: int) -> tuple[int, int]:
        """The magnitude of a finite number, as `significand * 2**exponent`."""
        field = (bits & self.magnitude_mask) >> self._exponent_shift
        fraction_width = self.precision - 1
        if field == 0 and self.has_zero:
            return bits & self.magnitude_mask, self.min_exponent - fraction_width
        significand = (bits & self.fraction_mask) + self.fraction_mask + 1
        return significand, field - self._bias - fraction_width

    def encode(
        self, negative: bool, significand: int, exponent: int, mode: str = TO_NEAREST_EVEN
    ) -> tuple[int, bool]:
        """Rounds `significand * 2**exponent` into the format; also tells if that changed it."""
        if significand == 0:
            return self.zero_bits(negative), not self.has_zero
        if negative and not self.signed:
            return self.nan_bits(), True

        leading = max(exponent + significand.bit_length() - 1, self.min_exponent)
        excess = leading - (self.precision - 1) - exponent
        if excess > 0:
            rounded = round_off(negative, significand, excess, mode)
            inexact = rounded << excess != significand
        else:
            rounded = significand << -excess
            inexact = False
        if rounded == 0:
            return self.zero_bits(negative), True
        if rounded.bit_length() > self.precision:
            rounded >>= 1
            leading += 1

        magnitude = rounded
        if rounded > self.fraction_mask:
            magnitude &= self.fraction_mask | self.stored_integer_bit
            magnitude |= leading + self._bias << self._exponent_shift
        if magnitude <= self._largest:
            return magnitude | self.sign_bit if negative else magnitude, inexact
        if mode in (TOWARD_ZERO, UPWARD if negative else DOWNWARD):
            return self.largest_bits(negative), True
        return self.infinity_bits(negative), True

    def encode_ratio(self, negative: bool, numerator: int, denominator: int, exponent: int) -> int:
        """The number nearest to `numerator / denominator * 2**exponent`."""
        shift = max(self.precision + 2 + denominator.bit_length() - numerator.bit_length(), 0)
        quotient, remainder = divmod(numerator << shift, denominator)
        # The lowest bit lies below the one that decides ties, so it can stand for the remainder.
        return self.encode(negative, quotient | int(remainder != 0), exponent - shift)[0]


def round_off(negative: bool, magnitude: int, count: int, mode: str) -> int:
    """Drops the `count` (at least one) lowest bits of a magnitude, rounding as `mode` says."""
    kept = magnitude >> count
    dropped = magnitude - (kept << count)
    half = 1 << count - 1
    if mode == TO_NEAREST_EVEN:
        grows = dropped > half or (dropped == half and kept & 1 == 1)
    elif mode == TO_NEAREST_AWAY:
        grows = dropped >= half
    elif mode in (TOWARD_ZERO, UPWARD, DOWNWARD):
        grows = dropped != 0 and mode == (DOWNWARD if negative else UPWARD)
    else:
        raise ValueError(f"unknown rounding mode '{mode}'")
    return kept + 1 if grows else kept
