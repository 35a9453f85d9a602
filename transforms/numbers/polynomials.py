"""Approximations of math functions on f32, with the steps and coefficients that MLIR's have.

Constants are made early, and in an order of their own, because that decides how they print.
"""

from __future__ import annotations

from math import inf, nan, pi

from pyopt.define import Op
from pyopt.dialects import arith, math
from pyopt.hints import Sequence
from pyopt.ir import F16, F32, I1, I32
from pyopt.transforms.building.terms import Formula, Term

_LN2, _LOG2_E = 0.693147182, 1.44269502

# fmt: off
_ATAN_OVER = (-0.875060856, -16.1575375, -75.0085601, -122.886665, -64.8502197)
_ATAN_UNDER = (24.8584652, 165.027008, 432.881073, 485.390411, 194.550659)
_ASIN = (
    0.055579748, -0.0620279125, 0.054224465, -0.0113269929, 0.0152688725, 0.0104937982,
    0.0141060455, 0.0173397772, 0.022372961, 0.0303819124, 0.0446428582, 0.075,
)
_EXP = (1.98756912e-4, 0.00139819994, 0.00833345205, 0.0416657962, 0.166666657)
_ERFC = (
    -4.01139259e-4, -0.0012307521, 0.00131355342, 0.00863227434, -8.05992e-3, -0.0542046614,
    0.164055392, -0.166031361, -0.0927639827, 0.276978403,
)
_LOG = (
    0.0703768358, -0.115146101, 0.116769984, -0.12420141, 0.142493233, -0.166680574, 0.200007141,
    -0.24999994, 0.333333313,
)
# Those above start with the highest coefficient, and those below with the lowest.
_SIN = (-0.166666672, 0.00833334774, -1.98426045e-4, 2.76001265e-6, -2.50293279e-8)
_COS = (-0.5, 0.0416666418, -0.00138883304, 2.47562348e-5, -2.59630184e-7)
_TANH_OVER = (
    0.00489352457, 6.37261954e-4, 1.48572235e-5, 5.12229725e-8, -8.60467184e-11, 2.00018794e-13,
    -2.76076837e-16,
)
_TANH_UNDER = (0.00489352504, 0.00226843474, 1.18534706e-4, 1.19825836e-6)
# A fraction for each of three intervals.
_ERF_OVER = (
    (0, 1.12837911, -0.523018539, 0.209741712, 0.0258146804),
    (0, 1.12750685, -0.364721417, 0.118407398, 0.0370645523),
    (-0.00330093061, 0.00351961935, -0.00141373626, 2.53447099e-4, -1.71048032e-5),
)
_ERF_UNDER = (
    (1, -0.463513821, 0.519230127, -0.131808966, 0.0739796459),
    (1, -0.327607, 0.448369086, -0.0883462652, 0.0572442785),
    (1, -2.0606916, 1.62705934, -0.583389878, 0.0821908935),
)
# fmt: on


def _fma(a: Term, b: Term | float, c: Term | float) -> Term:
    return a.apply(math.Fma, b, c)


def _horner(x: Term, coefficients: Sequence[Term]) -> Term:
    """The polynomial whose highest coefficient comes first."""
    total, *rest = coefficients
    for coefficient in rest:
        total = _fma(x, total, coefficient)
    return total


def _chain(total: Term, x: Term, coefficients: Sequence[Term | float]) -> Term:
    """The same steps from `total` on, with the factors swapped."""
    for coefficient in coefficients:
        total = _fma(total, x, coefficient)
    return total


def _limited(x: Term, predicate: str, limit: Term | float) -> Term:
    """`x` where the predicate holds, and `limit` elsewhere."""
    limit = x.of(x.operand(limit))
    return x.test(predicate, limit).select(x, limit)


def exp(x: Term) -> Term:
    """e ** x = 2 ** n * e ** r, where ln(2) is taken from x in two parts."""
    half, one, log2_e, high, low = x.constants(0.5, 1, _LOG2_E, -0.693359375, 2.12194442e-4)
    first, second, *rest = x.constants(*_EXP)
    x = _limited(_limited(x, "uge", -87.8), "ule", 88.8)
    n = _limited(_limited(_fma(x, log2_e, half).apply(math.Floor), "uge", -127), "ule", 127)
    r = _fma(low, n, _fma(high, n, x))
    near = _fma(_chain(_fma(r, first, second), r, [*rest, half]), r * r, r) + one
    position, bias = x.constants(23, 127, element=I32)
    return near * (n.cast(arith.FPToSI, I32) + bias << position).bitcast(F32)


def log(x: Term, is_binary: bool = False) -> Term:
    """x = 2 ** n * (1 + f), where 1 + f is between the roots of 1/2 and 2."""
    zero, one, minus_half, least = x.constants(0, 1, -0.5, 2.0**-126)
    minus_infinity, infinity, undefined, root = x.constants(-inf, inf, nan, 0.5**0.5)
    p = x.constants(*_LOG)
    normal = _limited(x, "ugt", least)
    if x.value.type.rank:
        not_exponent, half_bits, position = x.constants(~0x7F800000, 0x3F000000, 23, element=I32)
        bias = x.constant(126)
    else:
        bias = x.constant(126)
        half_bits, not_exponent, position = x.constants(0x3F000000, ~0x7F800000, 23, element=I32)
    m = (normal.bitcast() & not_exponent | half_bits).bitcast(F32)
    n = (normal.bitcast() >> position).cast(arith.SIToFP, F32) - bias
    is_low = m.test("olt", root)
    again, f = is_low.select(m, zero), m - one
    n, f = n - is_low.select(one, zero), f + again
    square = f * f
    cube = square * f
    thirds = [_fma(p[i], f, p[i + 1]) for i in (0, 3, 6)]
    first, *rest = [_fma(third, f, last) for third, last in zip(thirds, p[2::3])]
    near = f + _fma(minus_half, square, _chain(first, cube, rest) * cube)
    result = _fma(near, _LOG2_E, n) if is_binary else _fma(n, _LN2, near)
    is_invalid, is_zero = x.test("ult", zero), x.test("oeq", zero)
    result = is_invalid.select(undefined, x.test("oeq", infinity).select(infinity, result))
    return is_zero.select(minus_infinity, result)


def log1p(x: Term) -> Term:
    """Corrects for the rounding of 1 + x."""
    one = x.constant(1)
    u = x + one
    is_tiny, logarithm = u.test("oeq", one), log(u)
    is_infinite, result = u.test("oeq", logarithm), x * (logarithm / (u - one))
    return (is_tiny | is_infinite).select(x, result)


def expm1(x: Term) -> Term:
    """Corrects for the rounding of e ** x."""
    one, minus_one = x.constants(1, -1)
    u = exp(x)
    is_tiny, excess = u.test("ueq", one), u - one
    vanishes, logarithm = excess.test("oeq", minus_one), log(u)
    result = logarithm.test("oeq", u).select(u, excess * (x / logarithm))
    return is_tiny.select(x, vanishes.select(minus_one, result))


def tanh(x: Term) -> Term:
    least, greatest = x.constants(-7.99881172, 7.99881172)
    t = _limited(_limited(x, "ult", greatest), "ugt", least)
    tiny = x.constant(4e-4)
    is_tiny = abs(x).test("olt", tiny)
    over, under, square = x.constants(*_TANH_OVER), x.constants(*_TANH_UNDER), t * t
    return is_tiny.select(t, t * _horner(square, over[::-1]) / _horner(square, under[::-1]))


def erf(x: Term) -> Term:
    zero, one = x.constants(0, 1)
    overs, unders = [[x.constants(*row) for row in rows] for rows in (_ERF_OVER, _ERF_UNDER)]
    offsets, (*limits, last) = (zero, zero, one), x.constants(0.8, 2, 3.75)
    is_negative = x.test("olt", zero)
    size = is_negative.select(-x, x)
    # Each list alternates between numerator and denominator, and ends with the offset.
    chosen, *others = [
        [*[term for pair in zip(over, under) for term in pair], offset]
        for over, under, offset in zip(overs, unders, offsets)
    ]
    for limit, beyond in zip(limits, others):
        is_below = size.test("olt", limit)
        chosen = [is_below.select(below, above) for below, above in zip(chosen, beyond)]
    is_inside, fraction = size.test("ult", last), chosen[-2::-1]
    result = chosen[-1] + _horner(size, fraction[1::2]) / _horner(size, fraction[::2])
    result = is_inside.select(result, one)
    return is_negative.select(-result, result)


def erfc(x: Term) -> Term:
    """A polynomial in (a - 2) / (a + 2) gives (1 + 2a) exp(a²) erfc(a), for a = |x|."""
    true = x.constant(1, I1)
    zero, one, half, minus_four, minus_two, two = x.constants(0, 1, 0.5, -4, -2, 2)
    infinity, limit = x.constants(inf, 10.0546875)
    a = abs(x)
    inverse = one / (a + two)
    q = _fma(minus_four, inverse, one)
    rest = _fma(q + one, minus_two, a)
    q = _fma(inverse, _fma(-a, q, rest), q)
    p = _chain(x.constant(_ERFC[0]), q, _ERFC[1:])
    inverse = one / _fma(two, a, one)
    q = _fma(p, inverse, inverse)
    r = _fma(_fma(_fma(q, -a, half), two, p - q), inverse, q)
    square = a * a
    decay, error = exp(-square), _fma(-a, a, square)
    r = _fma(r, decay, r * decay * error)
    r = (a.test("olt", infinity) ^ true).select(x + x, r)
    r = a.test("ogt", limit).select(zero, r)
    return x.test("olt", zero).select(two - r, r)


def cbrt(x: Term) -> Term:
    """Two of Newton's steps from a guess whose bits are a third of those of `x`."""
    two, four, eight, bias = x.constants(2, 4, 8, 0x2A5137A0, element=I32)
    third, double, zero = x.constants(1 / 3, 2, 0)
    size = abs(x)
    bits = size.bitcast()
    bits = bits.apply(arith.ShRSI, two) + bits.apply(arith.ShRSI, four)
    for count in four, eight:
        bits += bits.apply(arith.ShRSI, count)
    root = (bits + bias).bitcast(F32)
    for _ in range(2):
        square = root * root
        root = (root * double + size / square) * third
    return size.test("oeq", zero).select(zero, root).apply(math.CopySign, x)


def _wave(x: Term, is_sine: bool) -> Term:
    """The quadrant chooses the sign, and between the polynomials for sine and cosine."""
    frequency, quarter = x.constants(2 / pi, pi / 2)
    turns = (x * frequency).apply(math.Floor)
    y = x - turns * quarter
    one, minus_one = x.constants(1, -1)
    sines, cosines = x.constants(*_SIN), x.constants(*_COS)
    quadrant = turns.cast(arith.FPToSI, I32) & 3
    first, second, third, fourth = [quadrant.test("eq", number) for number in range(4)]
    takes_cosine = second | fourth if is_sine else first | third
    is_negative = quadrant.test("sgt", 1) if is_sine else second | third
    square, factor = y * y, takes_cosine.select(one, y)
    chosen = [takes_cosine.select(cosine, sine) for cosine, sine in zip(cosines, sines)]
    size = factor * _horner(square, [*chosen[::-1], one])
    return is_negative.select(size * minus_one, size)


def atan(x: Term) -> Term:
    """Beyond 0.66 from atan((x - 1) / (x + 1)), and beyond tan(3 pi / 8) from atan(1 / x)."""
    size, one = abs(x), x.constant(1)
    is_middle = size.test("ogt", 0.66)
    more, less = size + one, size - one
    over, under = is_middle.select(less, size), is_middle.select(more, one)
    is_large = size.test("ogt", 2.41421366)
    t = is_large.select(one, over) / is_large.select(size, under)
    square, p, q = t * t, x.constants(*_ATAN_OVER), x.constants(*_ATAN_UNDER)
    near = _fma(_horner(square, p) * square / _horner(square, q), t, t)
    angle = is_middle.select(near + pi / 4, near)
    return is_large.select(x.constant(pi / 2) - near, angle).apply(math.CopySign, x)


def atan2(y: Term, x: Term) -> Term:
    angle = atan(y / x)
    zero, half_turn = x.constants(0, pi)
    ahead, behind = angle + half_turn, angle - half_turn
    opposite = angle.test("ogt", zero).select(behind, ahead)
    angle = x.test("ogt", zero).select(angle, opposite)
    is_upright = x.test("oeq", zero)
    for predicate, upright in ("ogt", pi / 2), ("olt", -pi / 2), ("oeq", nan):
        angle = (is_upright & y.test(predicate, zero)).select(upright, angle)
    return angle


def asin(x: Term) -> Term:
    """Near 1 from the cosine. The even and the odd coefficients make two chains."""
    size, square = abs(x), x * x
    cosine = (x.constant(1) - square).apply(math.Sqrt)
    is_steep = square.test("ogt", 0.5)
    t = is_steep.select(cosine, size)
    square = t * t
    fourth, chains = square * square, x.constants(*_ASIN[:2])
    for position, coefficient in enumerate(_ASIN[2:]):
        chains[position % 2] = _fma(chains[position % 2], fourth, coefficient)
    near = _fma(_chain(chains[0], square, [chains[1], 1 / 6]), t * square, t)
    return is_steep.select(x.constant(pi / 2) - near, near).apply(math.CopySign, x)


def acos(x: Term) -> Term:
    """From asin(-|x|). Two products stand for pi / 2 and pi, with more bits than one f32 has."""
    negated = -x
    zero, half, minus_one = x.constants(0, 0.5, -1)
    t = x.test("ogt", zero).select(negated, x)
    is_flat = t.test("ogt", -0.5625)
    scale, factor = x.constants(0.932821869, 1.68391883)
    flat = _fma(scale, factor, asin(t))
    angle = is_flat.select(flat, asin(_fma(half, t, half).apply(math.Sqrt)) * 2)
    is_negative = x.test("oge", minus_one) & x.test("olt", zero)
    return is_negative.select(_fma(x.constant(1.86564374), factor, -angle), angle)


def in_f32(formula: Formula) -> Formula:
    def extended(*terms: Term) -> Term | None:
        element = terms[0].element
        result = formula(*[term.resize(F32) for term in terms]) if element.width <= 32 else None
        return None if result is None else result.resize(element)

    return extended


APPROXIMATIONS: dict[type[Op], Formula] = {
    math.Acos: lambda x: acos(x) if x.element in (F16, F32) else None,
    math.Asin: lambda x: asin(x) if x.element in (F16, F32) else None,
    math.Atan: in_f32(atan),
    math.Atan2: in_f32(atan2),
    math.Cbrt: in_f32(cbrt),
    math.Cos: in_f32(lambda x: _wave(x, is_sine=False)),
    math.Erf: in_f32(erf),
    math.Erfc: in_f32(erfc),
    math.Exp: in_f32(exp),
    math.ExpM1: in_f32(expm1),
    math.Log: in_f32(log),
    math.Log1p: in_f32(log1p),
    math.Log2: in_f32(lambda x: log(x, is_binary=True)),
    math.Sin: in_f32(lambda x: _wave(x, is_sine=True)),
    math.Tanh: in_f32(tanh),
}
