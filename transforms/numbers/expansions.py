"""Math functions in terms of arithmetic and of commoner ones. No formula cancels or overflows."""

from __future__ import annotations

from math import inf, log, nan

from pyopt.define import Op
from pyopt.dialects import arith, math
from pyopt.ir import F32, I32, INDEX, Float, IntegerType
from pyopt.transforms.building.terms import Formula, Term

_LN2 = log(2)


def _signed(size: Term, sign: Term) -> Term:
    return size.apply(math.CopySign, sign)


# Hyperbolic functions


def _half_exp(size: Term) -> Term:
    """e ** x / 2, also where e ** x overflows."""
    root = (size * 0.5).apply(math.Exp)
    return root * 0.5 * root


def sinh(x: Term) -> Term:
    size = abs(x)
    t = size.apply(math.ExpM1)
    return _signed(t.test("oeq", inf).select(_half_exp(size), (t + t / (t + 1)) * 0.5), x)


def cosh(x: Term) -> Term:
    half = _half_exp(abs(x))
    return half + x.constant(0.25) / half


def tanh(x: Term) -> Term:
    zero, one, minus_two = x.constants(0, 1, -2)
    sign = x.test("olt", zero).cast(arith.UIToFP, x.element) * minus_two + one
    t = (sign * x * minus_two).apply(math.ExpM1)
    return sign * (t / (minus_two - t))


def _is_huge(x: Term) -> Term:
    """Whether 1 is lost beside the square of `x`."""
    return x.test("ogt", 2.0 ** (x.format.precision // 2 + 1))


def asinh(x: Term) -> Term:
    size, square = abs(x), x * x
    near = (size + square / ((square + 1).apply(math.Sqrt) + 1)).apply(math.Log1p)
    return _signed(_is_huge(size).select(size.apply(math.Log) + _LN2, near), x)


def acosh(x: Term) -> Term:
    t = x - 1
    near = (t + t.apply(math.Sqrt) * (x + 1).apply(math.Sqrt)).apply(math.Log1p)
    return _is_huge(x).select(x.apply(math.Log) + _LN2, near)


def atanh(x: Term) -> Term:
    size = abs(x)
    return _signed((size * 2 / (x.constant(1) - size)).apply(math.Log1p) * 0.5, x)


# Powers


def _square(x: Term) -> Term:
    return x * x


def _root(x: Term) -> Term:
    """x ** 0.5, which unlike a square root is positive at -0 and at -inf."""
    return x.test("oeq", -inf).select(inf, abs(x.apply(math.Sqrt)))


_SIMPLE_POWERS: dict[float, Formula] = {
    0: lambda x: x.constant(1),
    1: lambda x: x,
    -1: lambda x: x.constant(1) / x,
    0.5: _root,
    -0.5: lambda x: x.constant(1) / _root(x),
    2: _square,
    -2: lambda x: x.constant(1) / _square(x),
    3: lambda x: _square(x) * x,
}


def powf(x: Term, y: Term) -> Term | None:
    base, exponent = x.value.const, y.value.const
    if isinstance(exponent, Float):
        known = [number for number in _SIMPLE_POWERS if exponent.equals(number)]
        if known or exponent.is_zero:
            return _SIMPLE_POWERS[known[0] if known else 0](x)
    if isinstance(base, Float) and 0 < float(base) < inf and float(base) != 1:
        return (y * x.apply(math.Log)).apply(math.Exp)
    size = abs(x)
    is_one = size.test("oeq", 1) | y.test("oeq", 0)
    power = is_one.select(1, (y * size.apply(math.Log)).apply(math.Exp))
    half = y * 0.5
    is_whole = y.apply(math.Floor).test("oeq", y)
    is_odd = is_whole & half.apply(math.Floor).test("one", half)
    is_undefined = x.test("olt", 0) & x.test("one", -inf) & (is_whole ^ 1)
    return is_undefined.select(nan, is_odd.select(_signed(power, x), power))


def fpowi(x: Term, n: Term) -> Term:
    count = n.value.const
    if not isinstance(count, int):  # as a float, a large count is always even
        power = abs(x).apply(math.PowF, n.convert(x.element))
        return (n & 1).test("ne", 0).select(_signed(power, x), power)
    count = -count if n.element.width == 1 else count
    power, square, bits = x.constant(1), x, abs(count)
    while bits:
        power = square * power if bits & 1 else power
        square, bits = _square(square), bits >> 1
    return x.constant(1) / power if count < 0 else power


# Rounding


def ceil(x: Term) -> Term:
    truncated = _signed(abs(x).apply(math.Floor), x)
    zero, one = x.constants(0, 1)
    return _signed(truncated + x.test("ogt", truncated).select(one, zero), x)


def round(x: Term) -> Term | None:
    """Adds a half and truncates, but not below a half, where the sum may round up to 1."""
    if x.element is not F32:
        return None
    half = x.constant(0.5)
    width, bias, exponents = x.constants(23, 127, 255, element=I32)
    moved = abs(x).test("olt", half).select(x, x + _signed(half, x))
    is_whole = ((x.bitcast() >> width & exponents) - bias).test("sge", width)
    return is_whole.select(x, _signed(moved.convert(I32).convert(F32), x))


def roundeven(x: Term) -> Term | None:
    """Steps back toward zero where `math.round` has taken a half to an odd number."""
    format, integer = x.format, IntegerType(x.element.width)
    if format.stored_integer_bit or not format.has_infinity:
        return None
    unit, fraction_width = x.constant(1), format.precision - 1
    zero, one, minus_one, width, last, bias, half, fraction, exponents = x.constants(
        *(0, 1, -1, fraction_width, format.width - 1, format.max_exponent, format.quiet_bit),
        *(format.fraction_mask, format.infinity_bits() >> fraction_width),
        element=integer,
    )

    def shifted(mask: Term, count: Term) -> Term:
        return mask >> count.apply(arith.MaxSI, zero).apply(arith.MinSI, last)

    bits, away = x.bitcast(), x.apply(math.Round)
    away_bits = away.bitcast()
    exponent, away_exponent = [(each >> width & exponents) - bias for each in (bits, away_bits)]
    is_one = away_exponent.test("eq", zero)
    is_odd = (away_bits & shifted(fraction, away_exponent - one)).test("ne", zero) | is_one
    tie = exponent.test("eq", minus_one).select(zero, shifted(half, exponent))
    is_tie = (bits & shifted(fraction, exponent)).test("eq", tie)
    is_from_half, has_fraction = exponent.test("sge", minus_one), exponent.test("slt", width)
    is_tie = is_tie & has_fraction & is_from_half
    nearer = away - _signed(unit, x)
    return _signed((is_odd & is_tie).select(nearer, away), x)


# The rest


def ctlz(x: Term) -> Term | None:
    """A binary search, which shifts out the zeros that it has counted."""
    width = x.element.width
    if x.element is INDEX or not width:
        return None
    rest, count = x, x.constant(0)
    for step in [1 << power for power in reversed(range((width - 1).bit_length()))]:
        amount, limit = x.constants(step, (1 << width - step) - 1)
        is_clear = rest.test("ule", limit)
        more, shifted = count + amount, rest << amount
        rest, count = is_clear.select(shifted, rest), is_clear.select(more, count)
    return x.test("eq", 0).select(width, count)


EXPANSIONS: dict[type[Op], Formula] = {
    math.Acosh: acosh,
    math.Asinh: asinh,
    math.Atanh: atanh,
    math.Ceil: ceil,
    math.ClampF: lambda x, low, high: x.apply(arith.MinimumF, high).apply(arith.MaximumF, low),
    math.Cosh: cosh,
    math.CountLeadingZeros: ctlz,
    math.Exp2: lambda x: (x * _LN2).apply(math.Exp),
    math.Fma: lambda a, b, c: a * b + c,
    math.FPowI: fpowi,
    math.PowF: powf,
    math.Round: round,
    math.RoundEven: roundeven,
    math.Rsqrt: lambda x: x.constant(1) / x.apply(math.Sqrt),
    math.Sinh: sinh,
    math.Tan: lambda x: x.apply(math.Sin) / x.apply(math.Cos),
    math.Tanh: tanh,
}
