"""Functions of complex numbers, from the parts of x + yi, or of a + bi and c + di."""

from __future__ import annotations

from math import inf

from pyopt.dialects import arith, complex, math
from pyopt.hints import Sequence, TypeAlias
from pyopt.ir import Value
from pyopt.rewrite import Builder
from pyopt.transforms.building.terms import Term

Parts: TypeAlias = "tuple[Term, Term]"

FINITE = frozenset(("nnan", "ninf"))
"""The flags that may hold for an op and yet not for the steps of its formula."""

_LEAST, _MOST = -1022, 1023  # the exponents of Python's floats

# (cos(y) - 1 + y^2 / 2) / y^4 in y^2, for |y| <= pi / 4, highest coefficient first.
_COSINE = (
    *(4.7377507964246204691685e-14, -1.1470284843425359765671e-11, 2.0876754287081521758361e-9),
    *(-2.7557319214999787979814e-7, 2.4801587301570552304991e-5, -1.3888888888888872993737e-3),
    4.1666666666666666609054e-2,
)


def parts_of(b: Builder, fastmath: frozenset[str], *numbers: Value) -> list[Term]:
    kinds = complex.Re, complex.Im
    return [Term(b, b.emit(kind(number)), fastmath) for number in numbers for kind in kinds]


def joined(b: Builder, parts: Sequence[Term]) -> Value:
    """The complex number of two parts, or the real number of one."""
    real, *imaginary = [part.value for part in parts]
    return b.emit(complex.Create(real, *imaginary)) if imaginary else real


def _select(condition: Term, true: tuple[Term | float, Term | float], false: Parts) -> Parts:
    return condition.select(true[0], false[0]), condition.select(true[1], false[1])


def _scaled(factor: Term, unit: Term) -> Term:
    """Their product, which is zero with `unit` even if `factor` has overflowed."""
    return unit.test("oeq", 0).select(unit, factor * unit)


def _is_zero(x: Term, y: Term) -> Term:
    return x.test("oeq", 0) & y.test("oeq", 0)


def magnitude(x: Term, y: Term) -> Term:
    """Scaled by the larger part, so that no square overflows or vanishes."""
    one, x, y = x.constant(1), abs(x), abs(y)
    large, small = x.apply(arith.MaximumF, y), x.apply(arith.MinimumF, y)
    ratio = small.flagged(x.fastmath - FINITE) / large
    size = large.flagged(ratio.fastmath) * (ratio * ratio + one).apply(math.Sqrt)
    return size.test("uno", size).select(small, size).flagged(x.fastmath)


def hypot(x: Term, y: Term) -> Term:
    """As in C, an infinite part outweighs a NaN."""
    is_infinite = abs(x).test("oeq", inf) | abs(y).test("oeq", inf)
    return is_infinite.select(inf, magnitude(x, y))


def product(a: Term, b: Term, c: Term, d: Term) -> Parts:
    return a * c - b * d, b * c + a * d


def plain_quotient(a: Term, b: Term, c: Term, d: Term) -> Parts:
    norm = c * c + d * d
    real, imaginary = a * c + b * d, b * c - a * d
    return real / norm, imaginary / norm


def _scaled_quotients(a: Term, b: Term, c: Term, d: Term) -> tuple[Parts, Parts]:
    """The quotient for |c| < |d|, and that for the rest."""
    ratio = c / d
    norm = d + ratio * c
    steep = (a * ratio + b) / norm, (b * ratio - a) / norm
    ratio = d / c
    norm = c + ratio * d
    return steep, ((a + b * ratio) / norm, (b - a * ratio) / norm)


def quotient(a: Term, b: Term, c: Term, d: Term) -> Parts:
    """Smith's method, which avoids squares; where that gives NaNs, C's results."""
    steep, flat = _scaled_quotients(a, b, c, d)

    def with_sign(size: Term, part: Term) -> Term:
        return size.strict.apply(math.CopySign, part).flagged(part.fastmath)

    def measure(part: Term, limit: Term) -> Parts:
        size = abs(part).strict
        return size, size.test("oeq", limit)

    zero = a.constant(0)
    (c_size, c_is_zero), (d_size, d_is_zero) = measure(c, zero), measure(d, zero)
    has_number = a.strict.test("ord", zero) | b.strict.test("ord", zero)
    is_by_zero = has_number & (c_is_zero & d_is_zero)
    infinity = a.constant(inf)
    signed_infinity = with_sign(infinity, c)
    by_zero = signed_infinity * a, signed_infinity * b

    divisor_is_finite = c_size.test("one", infinity) & d_size.test("one", infinity)
    (a_size, a_is_infinite), (b_size, b_is_infinite) = measure(a, infinity), measure(b, infinity)
    is_of_infinity = (a_is_infinite | b_is_infinite) & divisor_is_finite
    one = a.constant(1)
    x = with_sign(a_is_infinite.select(one, zero), a)
    y = with_sign(b_is_infinite.select(one, zero), b)
    real, cross = infinity * (x * c + y * d), x * d
    of_infinity = real, infinity * (y * c - cross)

    dividend_is_finite = a_size.test("one", infinity) & b_size.test("one", infinity)
    c_is_infinite, d_is_infinite = c_size.test("oeq", infinity), d_size.test("oeq", infinity)
    is_by_infinity = dividend_is_finite & (c_is_infinite | d_is_infinite)
    x = with_sign(c_is_infinite.select(one, zero), c)
    y = with_sign(d_is_infinite.select(one, zero), d)
    by_infinity = zero * (a * x + b * y), zero * (b * x - a * y)

    usual = _select(c_size.test("olt", d_size), steep, flat)
    special = _select(is_by_infinity, by_infinity, usual)
    special = _select(is_by_zero, by_zero, _select(is_of_infinity, of_infinity, special))
    has_failed = usual[0].strict.test("uno", zero) & usual[1].strict.test("uno", zero)
    return _select(has_failed, special, usual)


def full_quotient(a: Term, b: Term, c: Term, d: Term) -> Parts:
    """Smith's sums overflow near the largest float, and lose digits below the least normal one."""
    top, bottom = _safe_scale(a, b), _safe_scale(c, d)
    real, imaginary = quotient(a * top, b * top, c * bottom, d * bottom)
    scale = bottom / top
    return real * scale, imaginary * scale


CAREFUL_QUOTIENTS = {"full": full_quotient, "improved": quotient}
"""By the value of the option `complex-range`."""


def _safe_scale(x: Term, y: Term) -> Term:
    """A power of two that takes x + yi away from the ends of the range. Most often it is 1."""
    format, size = x.format, abs(x).apply(arith.MaximumF, abs(y))
    least, most = max(format.min_exponent, _LEAST), min(format.max_exponent, _MOST)
    scale = size.test("olt", 2.0**least).select(2.0**format.precision, x.constant(1))
    return size.test("oge", 2.0**most).select(0.5, scale)


def exp(x: Term, y: Term) -> Parts:
    """In two factors where e ** x overflows, since the parts may not."""
    zero, half, infinity = x.constants(0, 0.5, inf)
    size, root = x.apply(math.Exp), (x * half).apply(math.Exp)
    direction = y.apply(math.Cos), y.apply(math.Sin)
    overflows, is_real = size.test("oeq", infinity), y.strict.test("oeq", zero)

    def stretched(unit: Term) -> Term:
        plain = size * unit
        return overflows.select(root * unit * root, plain)

    return stretched(direction[0]), is_real.select(zero, stretched(direction[1]))


def _cosm1(y: Term) -> Term:
    """cos(y) - 1"""
    if y.element.width > 64:  # for which the polynomial is too short
        sine = (y * 0.5).apply(math.Sin)
        return sine * sine * -2
    minus_half, minus_one = y.constants(-0.5, -1)
    far, square = y.apply(math.Cos) + minus_one, y * y
    fourth, series = square * square, y.constant(_COSINE[0])
    for coefficient in _COSINE[1:]:
        series = series.apply(math.Fma, square, coefficient)
    near = (fourth * series).strict + minus_half * square
    return square.test("oge", 0.61685).select(far, near).flagged(y.fastmath)


def expm1(x: Term, y: Term) -> Parts:
    zero, one = x.constants(0, 1)
    excess = x.apply(math.ExpM1)
    size, sine, cosm1 = excess + one, y.apply(math.Sin), _cosm1(y)
    return excess * (cosm1 + one) + cosm1, y.test("oeq", zero).select(zero, size * sine)


def sign(x: Term, y: Term) -> Parts:
    scale = _safe_scale(x, y)
    u, v = x * scale, y * scale
    size = magnitude(u, v)
    return _select(_is_zero(x, y), (x, y), (u / size, v / size))


def log(x: Term, y: Term) -> Parts:
    scale = _safe_scale(x, y)
    real = hypot(x * scale, y * scale).apply(math.Log) - scale.apply(math.Log)
    return real, y.apply(math.Atan2, x)


def log1p(x: Term, y: Term) -> Parts:
    real, imaginary = log(x + 1, y)
    near_zero = (x * (x + 2) + y * y).apply(math.Log1p) * 0.5
    return (abs(x) + abs(y)).test("olt", 0.5).select(near_zero, real), imaginary


def sqrt(x: Term, y: Term) -> Parts:
    """The larger part comes from a sum that cannot cancel, and the smaller from the larger."""
    scale = _safe_scale(x, y)
    u, v = x * scale * scale, y * scale * scale
    large = (abs(u) * 0.5 + magnitude(u, v) * 0.5).apply(math.Sqrt) / scale
    small = abs(y) / (large * 2)
    real, imaginary = _select(x.test("olt", 0), (small, large), (large, small))
    root = _select(_is_zero(x, y), (0, y), (real, imaginary.apply(math.CopySign, y)))
    return _select(abs(y).test("oeq", inf), (inf, y), root)


def rsqrt(x: Term, y: Term) -> Parts:
    return quotient(x.constant(1), x.constant(0), *sqrt(x, y))


def sin(x: Term, y: Term) -> Parts:
    return _scaled(y.apply(math.Cosh), x.apply(math.Sin)), x.apply(math.Cos) * y.apply(math.Sinh)


def cos(x: Term, y: Term) -> Parts:
    return x.apply(math.Cos) * y.apply(math.Cosh), -_scaled(y.apply(math.Sinh), x.apply(math.Sin))


def tanh(x: Term, y: Term) -> Parts:
    """(tanh x + i tan y) / (1 + i tanh x tan y), in which nothing overflows."""
    t, u, cosh = x.apply(math.Tanh), y.apply(math.Tan), x.apply(math.Cosh)
    norm = t * u * (t * u) + 1
    return t * (u * u + 1) / norm, u / cosh / cosh / norm


def tan(x: Term, y: Term) -> Parts:
    imaginary, real = tanh(y, x)
    return real, imaginary


def power(a: Term, b: Term, c: Term, d: Term) -> Parts:
    """With one exponential, since |a + bi| ** c may overflow where the power does not."""
    usual = exp(*product(*log(a, b), c, d))
    usual = _select(_is_zero(a, b) & c.test("ogt", 0), (0, 0), usual)
    return _select(_is_zero(c, d), (1, 0), usual)


def atan2(a: Term, b: Term, c: Term, d: Term) -> Parts:
    """-i log((x + iy) / sqrt(x² + y²)), where y is a + bi and x is c + di."""
    radius = sqrt(*product(c - b, d + a, c + b, d - a))
    real, imaginary = log(*full_quotient(c - b, d + a, *radius))
    return imaginary, -real
