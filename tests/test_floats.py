"""Float formats, checked against exact fractions, the host's doubles and known literals."""

import ctypes
import decimal
import itertools
import math
import operator
import random
import struct
from fractions import Fraction

import pytest

from pyopt.ir.floats import FORMATS, Float, decimals

F16, F32, F64, F80, F128 = (FORMATS[name] for name in ("f16", "f32", "f64", "f80", "f128"))
ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.truediv]
SPECIAL_DOUBLES = [0.0, -0.0, 1.0, -1.0, 2.5, -3.5, 5e-324, 1.7976931348623157e308, math.inf]

every_format = pytest.mark.parametrize("format", FORMATS.values(), ids=list(FORMATS))


def exact(number):
    significand, exponent = number.format.decode(number.bits)
    return (-1 if number.is_negative else 1) * significand * Fraction(2) ** exponent


def finite_samples(format, count):
    """Every finite number of a narrow format, or random ones of a wide one."""
    if 1 << format.width <= count:
        patterns = range(1 << format.width)
    else:
        rng = random.Random(format.name)
        patterns = [rng.getrandbits(format.width) | format.stored_integer_bit for _ in range(count)]
    numbers = (Float(format, bits) for bits in patterns)
    return [number for number in numbers if number.is_finite]


def moderate_samples(format, count):
    """Numbers of like magnitude, so that sums and remainders mix the bits of both operands."""
    rng = random.Random(format.name)
    return [format.from_decimal(f"{rng.uniform(-4, 4):.30f}") for _ in range(count)]


def assert_is_nearest(result, value):
    """No neighbour of `result` is closer to `value`, and a tie went to the even one."""
    significand, exponent = result.format.decode(result.bits)
    gap = Fraction(2) ** exponent
    at_power_of_two = significand == 1 << result.format.precision - 1
    has_finer_neighbour = exponent + result.format.precision - 1 > result.format.min_exponent
    if at_power_of_two and has_finer_neighbour and abs(value) < abs(exact(result)):
        gap /= 2
    error = abs(exact(result) - value)
    assert error < gap / 2 or (error == gap / 2 and significand % 2 == 0)


@pytest.mark.parametrize(
    ("name", "width", "largest", "smallest", "overflow_bits"),
    [
        ("f16", 16, 65504.0, 2.0**-24, 0x7C00),
        ("bf16", 16, 255 * 2.0**120, 2.0**-133, 0x7F80),
        ("tf32", 19, 2047 * 2.0**117, 2.0**-136, 0x3FC00),
        ("f32", 32, (2**24 - 1) * 2.0**104, 2.0**-149, 0x7F800000),
        ("f8E5M2", 8, 57344.0, 2.0**-16, 0x7C),
        ("f8E4M3", 8, 240.0, 2.0**-9, 0x78),
        ("f8E3M4", 8, 15.5, 2.0**-6, 0x70),
        ("f8E4M3FN", 8, 448.0, 2.0**-9, 0x7F),
        ("f8E5M2FNUZ", 8, 57344.0, 2.0**-17, 0x80),
        ("f8E4M3FNUZ", 8, 240.0, 2.0**-10, 0x80),
        ("f8E4M3B11FNUZ", 8, 30.0, 2.0**-13, 0x80),
        ("f8E8M0FNU", 8, 2.0**127, 2.0**-127, 0xFF),
        ("f6E2M3FN", 6, 7.5, 0.125, 0x1F),
        ("f6E3M2FN", 6, 28.0, 0.0625, 0x1F),
        ("f4E2M1FN", 4, 6.0, 0.5, 0x7),
    ],
)
def test_ranges(name, width, largest, smallest, overflow_bits):
    format = FORMATS[name]
    assert format.width == width
    assert format.largest().equals(largest)
    assert format.smallest().equals(smallest)
    assert format.smallest().is_denormal == format.has_zero
    assert format.from_python(largest * 2).bits == overflow_bits


@pytest.mark.parametrize("name", [name for name in FORMATS if FORMATS[name].signed])
def test_arithmetic_rounds_to_nearest_even(name):
    format = FORMATS[name]
    numbers = finite_samples(format, 16) + moderate_samples(format, 12)
    limit = exact(format.largest())
    for lhs, rhs in itertools.product(numbers, repeat=2):
        for apply in ARITHMETIC[:3] if rhs.is_zero else ARITHMETIC:
            value = apply(exact(lhs), exact(rhs))
            if abs(value) <= limit:
                assert_is_nearest(apply(lhs, rhs), value)
        value = exact(lhs) * exact(rhs) - exact(lhs)
        if abs(value) <= limit:
            assert_is_nearest(lhs.fma(rhs, -lhs), value)


def test_f64_agrees_with_the_host():
    samples = finite_samples(F64, 20) + moderate_samples(F64, 20)
    values = SPECIAL_DOUBLES + [float(number) for number in samples]
    for x, y in itertools.product(values, repeat=2):
        lhs, rhs = F64.from_python(x), F64.from_python(y)
        assert lhs.compare(rhs) == (x > y) - (x < y)
        assert lhs.copysign(rhs).equals(math.copysign(x, y))
        for apply in ARITHMETIC if y else ARITHMETIC[:3]:
            result, expected = apply(lhs, rhs), apply(x, y)
            assert result == F64.nan() if math.isnan(expected) else result.equals(expected)
        if y and math.isfinite(x):
            assert lhs.fmod(rhs).equals(math.fmod(x, y))
            assert lhs.remainder(rhs).equals(math.remainder(x, y))


def test_invalid_operations_give_the_positive_quiet_nan():
    zero, infinity = F32.zero(negative=True), F32.infinity()
    results = [zero / zero, zero * infinity, infinity - infinity, infinity.fmod(infinity)]
    results += [zero.remainder(zero), zero.fma(infinity, Float(F32, 0xFFC00001))]
    assert {result.bits for result in results} == {0x7FC00000}


def test_the_first_nan_operand_propagates_quietly():
    one, signaling, quiet = F32.from_int(1), Float(F32, 0xFF800001), Float(F32, 0x7FC00002)
    for apply in [*ARITHMETIC, Float.fmod, Float.remainder, Float.minimum, Float.maximum]:
        assert apply(one, signaling).bits == apply(signaling, quiet).bits == 0xFFC00001
        assert apply(quiet, signaling) == quiet
    assert one.fma(one, signaling).bits == 0xFFC00001
    assert one.minnum(quiet) == quiet.maxnum(one) == one
    assert one.minnum(signaling).bits == 0xFFC00001
    assert one.compare(quiet) is None
    assert not quiet.equals(float(quiet))


def test_zeros_are_ordered_by_sign_only_in_extrema():
    plus, minus = F32.zero(), F32.zero(negative=True)
    assert plus.compare(minus) == 0
    assert plus.minimum(minus) == minus.minnum(plus) == minus
    assert plus.maximum(minus) == minus.maxnum(plus) == plus
    assert not minus.equals(0.0)


def test_formats_without_negative_zero_keep_zero_and_nan_apart():
    format = FORMATS["f8E4M3FNUZ"]
    assert -format.zero() == format.from_python(-1e-30) == format.zero()
    assert abs(format.nan()).is_nan
    assert F32.zero(negative=True).convert(format) == (format.zero(), True)


def test_the_exponent_only_format_has_no_negative_numbers():
    format = FORMATS["f8E8M0FNU"]
    assert (format.from_int(1) - format.from_int(2)).is_nan
    assert format.from_int(3).equals(4.0)
    assert format.zero() == format.smallest()
    assert format.nan().convert(F32)[0].is_nan


def test_x87_patterns_without_their_integer_bit_are_nans():
    assert F80.from_int(1).bits == 0x3FFF_8000000000000000
    assert Float(F80, 0x3FFF_4000000000000000).is_nan
    assert Float(F80, 0x7FFF_0000000000000000).is_nan


@pytest.mark.parametrize(
    ("mode", "integers", "halves"),
    [
        ("to_nearest_even", [2.0, -2.0, -0.0], [2048.0, -2048.0, math.inf]),
        ("to_nearest_away", [3.0, -3.0, -0.0], [2050.0, -2050.0, math.inf]),
        ("toward_zero", [2.0, -2.0, -0.0], [2048.0, -2048.0, 65504.0]),
        ("upward", [3.0, -2.0, -0.0], [2050.0, -2048.0, math.inf]),
        ("downward", [2.0, -3.0, -1.0], [2048.0, -2050.0, 65504.0]),
    ],
)
def test_rounding_modes(mode, integers, halves):
    for value, expected in zip([2.5, -2.5, -0.25], integers):
        assert F32.from_python(value).round_to_integral(mode).equals(expected)
    for value, expected in zip([2049, -2049, 70000], halves):
        assert F32.from_int(value).convert(F16, mode) == (F16.from_python(expected), True)


@every_format
def test_widening_is_lossless(format):
    for number in finite_samples(format, 256):
        wide, loses_info = number.convert(F128)
        assert not loses_info
        assert exact(wide) == exact(number)
        assert wide.convert(format) == (number, False)


def test_conversion_keeps_the_top_of_a_nan_payload():
    assert Float(F32, 0xFF802000).convert(F16) == (Float(F16, 0xFE01), False)
    assert Float(F32, 0x7F800001).convert(F16) == (F16.nan(), True)
    assert Float(F16, 0x7E01).convert(F80) == (Float(F80, 0x7FFF_C020000000000000), False)


@pytest.mark.parametrize(
    ("value", "signed", "unsigned"),
    [
        (127.9, 127, 127),
        (128.0, None, 128),
        (256.0, None, None),
        (-0.9, 0, 0),
        (-128.9, -128, None),
        (-129.0, None, None),
        (math.inf, None, None),
        (math.nan, None, None),
    ],
)
def test_to_int(value, signed, unsigned):
    assert F32.from_python(value).to_int(8, signed=True) == signed
    assert F32.from_python(value).to_int(8, signed=False) == unsigned


@pytest.mark.parametrize(
    ("name", "literal", "text"),
    [
        ("f32", "-0.0", "-0.000000e+00"),
        ("f32", "0.1", "1.000000e-01"),
        ("f32", "0.01", "0.00999999977"),
        ("f32", "0.7", "0.699999988"),
        ("f32", "1.2345678e-4", "1.23456775E-4"),
        ("f32", "16777216.0", "0x4B800000"),
        ("f32", "1e39", "0x7F800000"),
        ("f64", "1e100", "1.000000e+100"),
        ("f64", "3.141592653589793", "3.1415926535897931"),
        ("f16", "0.1", "9.997550e-02"),
        ("f80", "0.1", "1.000000e-01"),
        ("f128", "1.2345678e4000", "1.23456779999999999999999999999999995E+4000"),
    ],
)
def test_text(name, literal, text):
    assert FORMATS[name].from_decimal(literal).text() == text


@every_format
def test_text_reads_back(format):
    for number in finite_samples(format, 256):
        text = number.text()
        is_hex = text.startswith("0x")
        assert number == (Float(format, int(text, 16)) if is_hex else format.from_decimal(text))


@pytest.mark.parametrize(
    ("name", "bits", "text"),
    [
        ("f32", 0x3F000000, "5.000000e-01"),
        ("f32", 0x3DCCCCCD, "0x3FB99999A0000000"),
        ("f32", 0x7F800001, "0x7FF0000020000000"),
        ("f64", 0x0010000000000000, "0x10000000000000"),
        ("f16", 0x0001, "0xH0001"),
        ("bf16", 0x3F80, "0xR3F80"),
        ("f80", 0x3FFF_8000000000000000, "0xK3FFF8000000000000000"),
        ("f128", 0x3FFF << 112, "0xL00000000000000003FFF000000000000"),
    ],
)
def test_llvm_text(name, bits, text):
    assert Float(FORMATS[name], bits).llvm_text() == text


def short_literals():
    rng = random.Random(0)
    mantissas = [100000, 100001, 524287, 524288, 999999]
    for exponent in [*range(-52, 36), -329, -325, -320, -313, 302]:
        for mantissa in mantissas + [rng.randrange(10**6) for _ in range(20)]:
            yield f"{rng.choice('+-')}{mantissa}e{exponent}"


@pytest.mark.parametrize("format", [F32, F64], ids=["f32", "f64"])
def test_fast_printing_agrees_with_exact_printing(format):
    numbers = finite_samples(format, 1000) + [format.from_decimal(x) for x in short_literals()]
    numbers += [format.from_python(2.0**power) for power in range(-1074, 1024)]
    for number in set(numbers) - {format.infinity(), format.infinity(negative=True)}:
        short = decimals.short_text(format, number.bits)
        if decimals.parse(format, short) == number.bits:
            assert number.text() == short
        else:
            assert number.text() in (decimals.full_text(format, number.bits), f"0x{number.bits:X}")


def test_fast_parsing_agrees_with_exact_parsing():
    for literal in [*short_literals(), "3.4028235e38", "3.4028236e38", "1e400"]:
        double = Float(F64, decimals.parse(F64, literal))
        assert F64.from_decimal(literal) == double
        assert F32.from_decimal(literal) == double.convert(F32)[0]
        assert float(F32.from_decimal(literal)) == ctypes.c_float(float(literal)).value


def test_f16_conversion_agrees_with_the_host():
    for number in moderate_samples(F64, 500):
        assert number.convert(F16)[0].bits.to_bytes(2) == struct.pack(">e", float(number))


def test_only_narrow_formats_are_read_through_a_double():
    assert F32.from_decimal("16777217.0000000000001").equals(16777216.0)
    assert_is_nearest(F80.from_decimal("0.1"), Fraction(1, 10))
    assert_is_nearest(F128.from_decimal("0.1"), Fraction(1, 10))


def test_the_last_of_many_digits_breaks_a_tie():
    exact_context = decimal.Context(prec=20000)
    half_of_smallest = f"{exact_context.power(2, -16495):f}"
    assert F128.from_decimal(half_of_smallest).is_zero
    assert F128.from_decimal(half_of_smallest + "0" * 5000 + "1") == F128.smallest()


@pytest.mark.parametrize("format", [F32, F80, F128], ids=["f32", "f80", "f128"])
def test_absurd_literals(format):
    assert format.from_decimal("1.0e" + "9" * 10000).is_inf
    assert format.from_decimal("-1.0e-" + "9" * 10000) == format.zero(negative=True)
    assert format.from_decimal("0.0e999999999999").is_zero
    assert format.from_decimal("1" + "0" * 100000 + ".0e-100000").equals(1.0)
    assert format.from_decimal("0." + "9" * 100000).equals(1.0)


def test_equality_is_identity_of_format_and_bits():
    numbers = {F16.zero(), F16.zero(negative=True), FORMATS["bf16"].zero(), F16.nan(), F16.nan()}
    assert len(numbers) == 4


def test_misuse_is_refused():
    with pytest.raises(ValueError, match="cannot combine f32 with f64"):
        F32.zero() + F64.zero()
    with pytest.raises(ValueError, match="unknown rounding mode"):
        F32.smallest().round_to_integral("sideways")
    with pytest.raises(ValueError, match="not a decimal number"):
        F128.from_decimal("1.0e")
    with pytest.raises(ValueError, match="no type for tf32"):
        FORMATS["tf32"].zero().llvm_text()
