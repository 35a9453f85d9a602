"""Float formats and their values."""

from __future__ import annotations

import _struct as struct

from pyopt.hints import Final, final
from pyopt.ir.floats import arithmetic, decimals
from pyopt.ir.floats.encoding import (
    ALL_FINITE,
    NAN_IS_ALL_ONES,
    NAN_IS_NEGATIVE_ZERO,
    TO_NEAREST_EVEN,
    Encoding,
)

_SINGLE: Final = struct.Struct("<f")
_DOUBLE: Final = struct.Struct("<d")
_UINT32: Final = struct.Struct("<I")
_UINT64: Final = struct.Struct("<Q")
_LARGEST_SINGLE: Final = 3.4028234663852886e38

_LLVM_HEX_PREFIXES: Final = {"f16": "0xH", "bf16": "0xR", "f80": "0xK", "f128": "0xL"}


@final
class FloatFormat(Encoding):
    """A float type. There is one instance of each, in `FORMATS`.

    Asked for a value that it lacks, a format gives the substitute that `Encoding` describes.
    """

    def __repr__(self) -> str:
        return f"FORMATS['{self.name}']"

    def zero(self, negative: bool = False) -> Float:
        return Float(self, self.zero_bits(negative))

    def infinity(self, negative: bool = False) -> Float:
        return Float(self, self.infinity_bits(negative))

    def nan(self, negative: bool = False) -> Float:
        """The quiet NaN without a payload."""
        return Float(self, self.nan_bits(negative))

    def largest(self, negative: bool = False) -> Float:
        """The finite number of the greatest magnitude."""
        return Float(self, self.largest_bits(negative))

    def smallest(self) -> Float:
        """The least positive number."""
        return Float(self, 1 if self.has_zero else 0)

    def from_python(self, value: float) -> Float:
        """The nearest number, ties to even."""
        if self is _F32 and abs(value) <= _LARGEST_SINGLE:
            return Float(self, _UINT32.unpack(_SINGLE.pack(value))[0])
        bits: int = _UINT64.unpack(_DOUBLE.pack(value))[0]
        if self is _F64:
            return Float(self, bits)
        return Float(self, arithmetic.convert(_F64, bits, self, TO_NEAREST_EVEN)[0])

    def from_int(self, value: int) -> Float:
        """The nearest number, ties to even."""
        return Float(self, self.encode(value < 0, abs(value), 0)[0])

    def from_decimal(self, text: str) -> Float:
        """The value of a literal such as `-1.5e+10`.

        As in MLIR, it is rounded to f64 first, but not for the formats that are wider than that.
        """
        if self.width <= _F64.width:
            return self.from_python(float(text))
        return Float(self, decimals.parse(self, text))


@final
class Float:
    """An immutable number, held as a bit pattern: `0 <= bits < 2**format.width`.

    `==` compares formats and bits; `compare` compares values. The operands of an operation share
    one format, and its result is rounded to nearest, ties to even.
    """

    __slots__ = ("bits", "format")

    def __init__(self, format: FloatFormat, bits: int) -> None:
        self.format: Final = format
        self.bits: Final = bits

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Float) and self.bits == other.bits and self.format is other.format

    def __hash__(self) -> int:
        return hash(self.bits)

    def __repr__(self) -> str:
        return f"<Float {self.text()} : {self.format.name}>"

    # Classification

    @property
    def is_nan(self) -> bool:
        return self.format.is_nan(self.bits)

    @property
    def is_signaling(self) -> bool:
        return self.format.is_signaling(self.bits)

    @property
    def is_inf(self) -> bool:
        return self.format.is_inf(self.bits)

    @property
    def is_finite(self) -> bool:
        return self.format.is_finite(self.bits)

    @property
    def is_zero(self) -> bool:
        return self.format.is_zero(self.bits)

    @property
    def is_negative(self) -> bool:
        """Whether the sign bit is set, even on a zero or a NaN."""
        return self.format.is_negative(self.bits)

    @property
    def is_denormal(self) -> bool:
        return self.is_finite and 0 < self.format.decode(self.bits)[0] <= self.format.fraction_mask

    def equals(self, value: float) -> bool:
        """Whether this is exactly `value`, sign of zero included. A NaN equals nothing."""
        double, loses_info = self.convert(_F64)
        return not loses_info and not self.is_nan and double == _F64.from_python(value)

    def compare(self, other: Float) -> int | None:
        """-1, 0 or 1 if this is less than, equal to or greater than `other`; None if unordered."""
        return arithmetic.compare(self.format, self.bits, self._operand(other))

    # Arithmetic

    def __neg__(self) -> Float:
        return self._with_bits(self.format.with_sign(self.bits, not self.is_negative))

    def __abs__(self) -> Float:
        return self._with_bits(self.format.with_sign(self.bits, False))

    def copysign(self, other: Float) -> Float:
        return self._with_bits(self.format.with_sign(self.bits, other.is_negative))

    def __add__(self, other: Float) -> Float:
        return self._with_bits(arithmetic.add(self.format, self.bits, self._operand(other)))

    def __sub__(self, other: Float) -> Float:
        rhs = self._operand(other)
        return self._with_bits(arithmetic.add(self.format, self.bits, rhs, subtract=True))

    def __mul__(self, other: Float) -> Float:
        return self._with_bits(arithmetic.multiply(self.format, self.bits, self._operand(other)))

    def __truediv__(self, other: Float) -> Float:
        return self._with_bits(arithmetic.divide(self.format, self.bits, self._operand(other)))

    def fmod(self, other: Float) -> Float:
        """The remainder of the quotient rounded toward zero."""
        rhs = self._operand(other)
        return self._with_bits(arithmetic.remainder(self.format, self.bits, rhs, nearest=False))

    def remainder(self, other: Float) -> Float:
        """The remainder of the quotient rounded to nearest."""
        rhs = self._operand(other)
        return self._with_bits(arithmetic.remainder(self.format, self.bits, rhs, nearest=True))

    def fma(self, factor: Float, addend: Float) -> Float:
        """`self * factor + addend`, rounded once."""
        return self._with_bits(
            arithmetic.fused_multiply_add(
                self.format, self.bits, self._operand(factor), self._operand(addend)
            )
        )

    def minimum(self, other: Float) -> Float:
        """The lesser operand, or NaN if either is."""
        return self._extremum(other, greatest=False, skip_quiet_nan=False)

    def maximum(self, other: Float) -> Float:
        """The greater operand, or NaN if either is."""
        return self._extremum(other, greatest=True, skip_quiet_nan=False)

    def minnum(self, other: Float) -> Float:
        """The lesser operand, where a quiet NaN counts as missing."""
        return self._extremum(other, greatest=False, skip_quiet_nan=True)

    def maxnum(self, other: Float) -> Float:
        """The greater operand, where a quiet NaN counts as missing."""
        return self._extremum(other, greatest=True, skip_quiet_nan=True)

    def round_to_integral(self, mode: str) -> Float:
        """Rounds to a whole number. The modes are spelled as in the arith dialect."""
        return self._with_bits(arithmetic.round_to_integral(self.format, self.bits, mode))

    def _extremum(self, other: Float, greatest: bool, skip_quiet_nan: bool) -> Float:
        rhs = self._operand(other)
        return self._with_bits(
            arithmetic.extremum(self.format, self.bits, rhs, greatest, skip_quiet_nan)
        )

    def _operand(self, other: Float) -> int:
        if other.format is not self.format:
            raise ValueError(f"cannot combine {self.format.name} with {other.format.name}")
        return other.bits

    def _with_bits(self, bits: int) -> Float:
        return Float(self.format, bits)

    # Conversion

    def __float__(self) -> float:
        # The host would be free to drop the payload of an f32 NaN.
        if self.format is _F32 and not self.is_nan:
            return float(_SINGLE.unpack(_UINT32.pack(self.bits))[0])
        bits = self.bits if self.format is _F64 else self.convert(_F64)[0].bits
        return float(_DOUBLE.unpack(_UINT64.pack(bits))[0])

    def convert(self, format: FloatFormat, mode: str = TO_NEAREST_EVEN) -> tuple[Float, bool]:
        """This number in another format, and whether information was lost.

        A signaling NaN that changes format becomes quiet, which does not count as a loss.
        """
        if format is self.format:
            return self, False
        bits, loses_info = arithmetic.convert(self.format, self.bits, format, mode)
        return Float(format, bits), loses_info

    def to_int(self, width: int, signed: bool) -> int | None:
        """The value rounded toward zero, or None if no such integer type holds it."""
        if not self.is_finite:
            return None
        significand, exponent = self.format.decode(self.bits)
        magnitude = significand << exponent if exponent >= 0 else significand >> -exponent
        if magnitude == 0:
            return 0
        if self.is_negative:
            return -magnitude if signed and (magnitude - 1).bit_length() < width else None
        return magnitude if magnitude.bit_length() + int(signed) <= width else None

    # Printing

    def text(self) -> str:
        """The literal that MLIR writes: the first of three forms that reads back unchanged."""
        if self.is_finite:
            short = self._short_text()
            if short is not None:
                return short
            full = decimals.full_text(self.format, self.bits)
            if "." in full:
                return full
        return f"0x{self.bits:X}"

    def _short_text(self) -> str | None:
        """The six-digit form of a finite number, if it reads back unchanged."""
        if self.format is _F32 or self.format is _F64:
            # The host finds the nearest six digits faster. If they do not read back, none do.
            nearest = f"{float(self):.5e}"
            if not self._is_read_from(nearest):
                return None
            if decimals.is_spared_truncation(nearest):
                return nearest.replace("e", "0e")
        short = decimals.short_text(self.format, self.bits)
        return short if self._is_read_from(short) else None

    def _is_read_from(self, text: str) -> bool:
        return self.format.from_decimal(text).bits == self.bits

    def llvm_text(self) -> str:
        """The constant that LLVM IR writes. Only the six formats of LLVM have one."""
        format = self.format
        if format is _F32 or format is _F64:
            double = self.convert(_F64)[0]
            short = double._short_text() if double.is_finite else None
            if short is not None:
                return short
            return f"0x{double.bits & ~_F64.quiet_bit if self.is_signaling else double.bits:X}"
        if format.name not in _LLVM_HEX_PREFIXES:
            raise ValueError(f"LLVM IR has no type for {format.name}")
        digits = f"{self.bits:X}".zfill(format.width // 4)
        if format.name == "f128":
            digits = digits[16:] + digits[:16]  # The low word comes first.
        return _LLVM_HEX_PREFIXES[format.name] + digits


FORMATS: Final[dict[str, FloatFormat]] = {
    format.name: format
    for format in (
        FloatFormat("f16", 5, 10),
        FloatFormat("bf16", 8, 7),
        FloatFormat("tf32", 8, 10),
        FloatFormat("f32", 8, 23),
        FloatFormat("f64", 11, 52),
        FloatFormat("f80", 15, 63, stores_integer_bit=True),
        FloatFormat("f128", 15, 112),
        FloatFormat("f8E5M2", 5, 2),
        FloatFormat("f8E4M3", 4, 3),
        FloatFormat("f8E3M4", 3, 4),
        FloatFormat("f8E4M3FN", 4, 3, NAN_IS_ALL_ONES),
        FloatFormat("f8E5M2FNUZ", 5, 2, NAN_IS_NEGATIVE_ZERO, bias=16),
        FloatFormat("f8E4M3FNUZ", 4, 3, NAN_IS_NEGATIVE_ZERO, bias=8),
        FloatFormat("f8E4M3B11FNUZ", 4, 3, NAN_IS_NEGATIVE_ZERO, bias=11),
        FloatFormat("f8E8M0FNU", 8, 0, NAN_IS_ALL_ONES, signed=False),
        FloatFormat("f8E5M3FNU", 5, 3, NAN_IS_ALL_ONES, signed=False),
        FloatFormat("f6E2M3FN", 2, 3, ALL_FINITE),
        FloatFormat("f6E3M2FN", 3, 2, ALL_FINITE),
        FloatFormat("f4E2M1FN", 2, 1, ALL_FINITE),
    )
}
_F32: Final = FORMATS["f32"]
_F64: Final = FORMATS["f64"]
