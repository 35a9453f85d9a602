"""--approximate-vector-math: math functions as polynomials.

benchmarks/math_accuracy.py measures their errors.
"""

from __future__ import annotations

import math as exact
import struct
from dataclasses import dataclass
from fractions import Fraction

from pyopt.dialects import arith, math, vector
from pyopt.hints import Callable, Sequence, TypeAlias
from pyopt.ir import F32, F64, I1, IntegerType, Operation, Type, Value, VectorType
from pyopt.passes.optimize.targets import TargetedPass
from pyopt.rewrite import Rewriter
from pyopt.transforms.building.emitter import Emitter, Number
from pyopt.transforms.building.terms import Term


@dataclass(frozen=True)
class _Format:
    """The constants for one type. Each polynomial is a minimax fit, lowest coefficient first."""

    code: str  # for `struct`
    fraction_bits: int
    bias: int
    ln2: tuple[float, float]  # the first is so short that its product with an exponent is exact
    exp_range: tuple[float, float]  # beyond which exp rounds to 0 or overflows
    erf_limit: float  # beyond which erf rounds to 1
    exp: Sequence[float]  # (exp(r) - 1 - r) / r^2, for |r| <= ln(2) / 2
    atanh: Sequence[float]  # (2 atanh(s) / s - 2) / s^2 in s^2, for |s| <= 0.172
    log_erfc: Sequence[float]  # log(erfc(x)) / x + 1, up to the limit
    sin: Sequence[float]  # (sin(r) - r) / r^3 in r^2, for |r| <= pi / 4 and a little more
    cos: Sequence[float]  # (cos(r) - 1 + r^2 / 2) / r^4, likewise

    def bits(self, number: float) -> int:
        return int.from_bytes(struct.pack(f"<{self.code}", number), "little")


# fmt: off
_FORMATS: dict[Type, _Format] = {
    F32: _Format(
        "f", 23, 127, (0.693359375, -2.1219444005469057e-4), (-104.0, 89.0), 4.0,
        exp=(0.49999997, 0.16666543, 0.041667506, 0.008366545, 0.0013864235),
        atanh=(0.66666776, 0.39977583, 0.29870808),
        log_erfc=(
            -0.12837917, -0.63661945, -0.10277723, 0.0191509, 0.00016427318, -0.0016707936,
            0.00063484395, -0.000118190415, 9.316304e-06,
        ),
        sin=(-0.16666667, 0.0083333313, -0.00019839795, 2.7214239e-06),
        cos=(0.041666664, -0.0013888159, 2.4518489e-05),
    ),
    F64: _Format(
        "d", 52, 1023, (0.6931471803691238, 1.9082149292705877e-10), (-746.0, 710.0), 6.0,
        exp=(
            0.5000000000000006, 0.16666666666666605, 0.04166666666657368, 0.008333333333379015,
            0.0013888888932364757, 0.00019841269742962859, 2.4801504448905538e-05,
            2.755738531578871e-06, 2.7626331558252025e-07, 2.506103197821947e-08,
        ),
        atanh=(
            0.6666666666666734, 0.39999999999416647, 0.2857142874203317, 0.2222219860371634,
            0.18183562965259698, 0.1531408081562988, 0.14795684274671558,
        ),
        log_erfc=(
            -0.12837916709551256, -0.6366197723675849, -0.10277260330173639, 0.019128447004106684,
            0.0002091947049604406, -0.0016962064535977165, 0.0005901258649785422,
            -2.587963764231762e-05, -6.448931102388944e-05, 2.9719237254001548e-05,
            -3.400201822745675e-06, -2.8433346102443384e-06, 1.749131010895604e-06,
            -3.420015820761067e-07, -1.3380385258147082e-07, 1.4012798212502281e-07,
            -6.509695744265233e-08, 2.076400456557303e-08, -4.94851235176015e-09,
            8.987013589149266e-10, -1.2343360028667538e-10, 1.245780389607975e-11,
            -8.729984048577971e-13, 3.79658938232784e-14, -7.717058395714857e-16,
        ),
        sin=(
            -0.16666666666666666, 0.008333333333333331, -0.00019841269841265027,
            2.7557319219310648e-06, -2.5052106222548625e-08, 1.60585300511693e-10,
            -7.586604768695539e-13,
        ),
        cos=(
            0.041666666666666664, -0.0013888888888887387, 2.480158729874837e-05,
            -2.7557317262753467e-07, 2.0876144399012594e-09, -1.1382497845488686e-11,
        ),
    ),
}
# fmt: on
_TANH_LIMIT = 20.0  # beyond which tanh rounds to 1
_EXPM1_LIMIT = -40.0  # below which expm1 rounds to -1
_TINY = 1e-20  # below which expm1(x) rounds to x
_LONGEST_CHAIN = 8
_HALF_PI = "1.57079632679489661923132169163975144209858469968755291"
_ANGLE_BITS, _ANGLE_BITS_WITHOUT_FMA = 20, 11  # of the largest angle that is reduced here

_Term: TypeAlias = "Value | float"
"""An `int` stands for a vector of integers as wide as the floats."""


class _Approximations:
    """The functions on vectors of one type. A NaN passes through each as through any sum."""

    def __init__(self, e: Emitter, type: VectorType, has_fma: bool) -> None:
        self.e = e
        self.floats = type
        self.integers = type.with_element_type(IntegerType(type.element_type.width))
        self.format = _FORMATS[type.element_type]
        self.has_fma = has_fma

    def exp(self, x: Value) -> Value:
        low, high = self.format.exp_range
        x = self._at_most(self._select("olt", x, low, low, x), high)
        # 2^n is applied in two halves, so that the result may overflow or be subnormal.
        exponents, rest = self._split_exp(x, 2 * self.format.bias)
        half = self._op(arith.ShRUI, exponents, 1)
        first = self._power_of_two(half)
        second = self._power_of_two(self._op(arith.SubI, exponents, half))
        return self._op(arith.MulF, self._fma(rest, first, first), second)

    def expm1(self, x: Value) -> Value:
        """Half of it is computed, whose scale cannot overflow. A subnormal x has no half."""
        _, high = self.format.exp_range
        bounded = self._at_most(self._select("olt", x, _EXPM1_LIMIT, _EXPM1_LIMIT, x), high)
        exponent, rest = self._split_exp(bounded, self.format.bias - 1)
        scale = self._power_of_two(exponent)
        half = self._fma(rest, scale, self._op(arith.SubF, scale, 0.5))
        return self._select("olt", self.e(math.AbsF(x)), _TINY, x, self._op(arith.AddF, half, half))

    def tanh(self, x: Value) -> Value:
        """tanh(x) = t / (t + 2), where t = exp(2x) - 1"""
        size = self._at_most(self.e(math.AbsF(x)), _TANH_LIMIT)
        t = self._exp_less_one(self._op(arith.AddF, size, size))
        return self._op(math.CopySign, self._op(arith.DivF, t, self._op(arith.AddF, t, 2.0)), x)

    def erf(self, x: Value) -> Value:
        """erf(x) = -(exp(u) - 1), where u = log(erfc(x)) is close to a polynomial"""
        size = self._at_most(self.e(math.AbsF(x)), self.format.erf_limit)
        rest = self._polynomial(self.format.log_erfc, size)
        u = self._fma(size, rest, self._op(arith.NegF, size))
        return self._op(math.CopySign, self._exp_less_one(u), x)

    def log(self, x: Value) -> Value:
        """log(2^n (1 + f)) = n ln(2) + 2 atanh(s), where s = f / (2 + f) and so 2s = f - sf"""
        n, f = self._split_log(x)
        s = self._op(arith.DivF, f, self._op(arith.AddF, f, 2.0))
        square = self._op(arith.MulF, s, s)
        atanh = self._polynomial(self.format.atanh, square)
        series = self._fma(square, atanh, self._op(arith.NegF, f))
        high, low = self.format.ln2
        small = self._fma(s, series, self._op(arith.MulF, n, low))
        result = self._fma(n, high, self._op(arith.AddF, small, f))
        result = self._select("olt", x, exact.inf, result, x)
        result = self._select("oeq", x, 0.0, -exact.inf, result)
        return self._select("olt", x, 0.0, exact.nan, result)

    def log1p(self, x: Value) -> Value:
        """log(u) + (x - (u - 1)) / u, where u = 1 + x is rounded"""
        u = self._op(arith.AddF, x, 1.0)
        lost = self._op(arith.DivF, self._op(arith.SubF, x, self._op(arith.SubF, u, 1.0)), u)
        lost = self._select("ord", lost, 0.0, lost, 0.0)  # if u is 0 or infinite
        return self._op(math.CopySign, self._op(arith.AddF, self.log(u), lost), x)

    def sin(self, x: Value) -> Value:
        sign = self._op(math.CopySign, 1.0, x)
        return self._for_any_angle(math.Sin, x, self._op(arith.MulF, self._wave(x, 0), sign))

    def cos(self, x: Value) -> Value:
        return self._for_any_angle(math.Cos, x, self._wave(x, 1))

    def _wave(self, x: Value, quarters: int) -> Value:
        """sin(|x| + quarters pi / 2), which is the sine or the cosine of a rest, or minus that"""
        n, r = self._split_angle(self.e(math.AbsF(x)), quarters)
        square, width = self._op(arith.MulF, r, r), self.floats.element_type.width
        odd = self._polynomial(self.format.sin, square)
        sine = self._fma(self._op(arith.MulF, r, square), odd, r)
        even = self._fma(self._polynomial(self.format.cos, square), square, -0.5)
        is_sine = self.e(arith.CmpI("eq", self._op(arith.AndI, n, 1), self._value(0)))
        size = self._op(arith.Select, is_sine, sine, self._fma(even, square, 1.0))
        sign = self._op(arith.ShLI, self._op(arith.AndI, n, 2), width - 2)
        return self._cast(self._op(arith.XOrI, self._cast(size, self.integers), sign), self.floats)

    def _for_any_angle(self, kind: Callable[[Value], Operation], x: Value, usual: Value) -> Value:
        """A huge angle takes many more digits of pi, so it is left to the C library."""
        e = self.e
        is_huge = self._op(_comparison("ogt"), e(math.AbsF(x)), 2.0**self._angle_bits)

        def call(lane: Number, results: list[Value]) -> list[Value]:
            where = [e.value(lane)]
            return [e(vector.Insert.at(e(kind(e(vector.Extract.at(x, where)))), results[0], where))]

        def with_calls() -> list[Value]:
            (called,) = e.carry(0, e.lanes(self.floats), 1, [x], call)
            return [e(arith.Select(is_huge, called, usual))]

        has_huge = e(vector.Reduction("or", is_huge, type=I1))
        return e.branch(has_huge, with_calls, lambda: [usual], [self.floats])[0]

    # Reductions of the argument

    @property
    def _angle_bits(self) -> int:
        return _ANGLE_BITS if self.has_fma else _ANGLE_BITS_WITHOUT_FMA

    def _split_angle(self, x: Value, offset: int) -> tuple[Value, Value]:
        """For x = n pi / 2 + rest: integers whose low bits are n + `offset`, and the rest."""
        rounder = 1.5 * 2.0**self.format.fraction_bits
        rounded = self._fma(x, 2 / exact.pi, rounder + offset)
        n, left = self._op(arith.SubF, rounded, rounder + offset), Fraction(_HALF_PI)
        # Pi is taken off in parts. Without FMA they are so short that their products are exact.
        digits = self.format.fraction_bits + 1
        short = [digits] * 2 if self.has_fma else [digits - self._angle_bits] * 3
        for length in *short, digits:
            unit = Fraction(2) ** (exact.frexp(left)[1] - length)
            part = round(left / unit) * unit
            x, left = self._fma(n, float(-part), x), left - part
        return self._cast(rounded, self.integers), x

    def _split_exp(self, x: Value, offset: int) -> tuple[Value, Value]:
        """For exp(x) = 2^n (1 + rest): integers whose low bits are n + `offset`, and the rest."""
        rounder = 1.5 * 2.0**self.format.fraction_bits + offset  # a sum with it has no fraction
        rounded = self._fma(x, 1 / exact.log(2), rounder)
        n = self._op(arith.SubF, rounded, rounder)
        high, low = self.format.ln2
        r = self._fma(n, -low, self._fma(n, -high, x))
        rest = self._fma(self._op(arith.MulF, r, r), self._polynomial(self.format.exp, r), r)
        return self._cast(rounded, self.integers), rest

    def _exp_less_one(self, x: Value) -> Value:
        exponent, rest = self._split_exp(x, self.format.bias)
        scale = self._power_of_two(exponent)
        return self._fma(rest, scale, self._op(arith.SubF, scale, 1.0))

    def _split_log(self, x: Value) -> tuple[Value, Value]:
        """n and f such that x = 2^n (1 + f), with 1 + f between sqrt(1/2) and sqrt(2)."""
        format, width = self.format, self.format.fraction_bits
        unit, root = 2.0**width, format.bits(exact.sqrt(0.5))
        is_subnormal = self._op(_comparison("olt"), x, 2.0 ** (1 - format.bias))
        normal = self._op(arith.Select, is_subnormal, self._op(arith.MulF, x, unit), x)
        bits = self._op(arith.AddI, self._cast(normal, self.integers), format.bits(1.0) - root)
        fraction = self._op(arith.AddI, self._op(arith.AndI, bits, 2**width - 1), root)
        # The exponent becomes the fraction of `unit`, as few CPUs convert 64-bit integers.
        exponent = self._op(arith.OrI, self._op(arith.ShRUI, bits, width), format.bits(unit))
        zero = self._op(arith.Select, is_subnormal, unit + format.bias + width, unit + format.bias)
        n = self._op(arith.SubF, self._cast(exponent, self.floats), zero)
        return n, self._op(arith.SubF, self._cast(fraction, self.floats), 1.0)

    # Shorthands

    def _op(self, kind: Callable[..., Operation], *terms: _Term) -> Value:
        return self.e(kind(*map(self._value, terms)))

    def _value(self, term: _Term) -> Value:
        if isinstance(term, Value):
            return term
        return self.e.constant(term, self.integers if isinstance(term, int) else self.floats)

    def _cast(self, value: Value, type: VectorType) -> Value:
        return self.e(arith.Bitcast(value, type=type))

    def _fma(self, a: _Term, b: _Term, c: _Term) -> Value:
        if self.has_fma:
            return self._op(math.Fma, a, b, c)
        return self._op(arith.AddF, self._op(arith.MulF, a, b), c)

    def _polynomial(self, coefficients: Sequence[float], x: Value) -> Value:
        """By Horner's rule. The small terms of a long one go in pairs, which wait less."""
        result, first = self._value(coefficients[-1]), coefficients[:-1]
        if len(coefficients) > _LONGEST_CHAIN and len(coefficients) % 2:
            square = self._op(arith.MulF, x, x)
            while len(first) > 2:
                *first, low, high = first
                result = self._fma(result, square, self._fma(x, high, low))
        for coefficient in reversed(first):
            result = self._fma(result, x, coefficient)
        return result

    def _select(self, predicate: str, a: Value, b: float, true: _Term, false: _Term) -> Value:
        return self._op(arith.Select, self._op(_comparison(predicate), a, b), true, false)

    def _at_most(self, x: Value, limit: float) -> Value:
        """Unlike `arith.minimumf`, this is one instruction on x86."""
        return self._select("ogt", x, limit, limit, x)

    def _power_of_two(self, biased: Value) -> Value:
        return self._cast(self._op(arith.ShLI, biased, self.format.fraction_bits), self.floats)


def _comparison(predicate: str) -> Callable[[Value, Value], Operation]:
    return lambda a, b: arith.CmpF(predicate, a, b)


APPROXIMATED: dict[type[Operation], Callable[[_Approximations, Value], Value]] = {
    math.Cos: _Approximations.cos,
    math.Erf: _Approximations.erf,
    math.Exp: _Approximations.exp,
    math.ExpM1: _Approximations.expm1,
    math.Log: _Approximations.log,
    math.Log1p: _Approximations.log1p,
    math.Sin: _Approximations.sin,
    math.Tanh: _Approximations.tanh,
}


class ApproximateVectorMath(TargetedPass, name="approximate-vector-math"):
    """Expand exp, expm1, log, log1p, tanh, erf, sin and cos on vectors into polynomials."""

    def run(self, op: Operation) -> None:
        for call in op.walk():
            function = APPROXIMATED.get(type(call))
            if function is None or not isinstance(call.type, VectorType):
                continue
            may_branch = isinstance(call, math.Sin | math.Cos)  # on the lanes of one row
            if call.type.element_type in _FORMATS and (call.type.rank == 1 or not may_branch):
                rw = Rewriter(call)
                approximations = _Approximations(Emitter(rw), call.type, self.target.has_fma)
                rw.replace(call, function(approximations, _argument(rw, call)))


def _argument(rw: Rewriter, call: Operation) -> Value:
    """erf(x / c)  ->  erf(x * (1 / c)), as in GELU; the slope of erf keeps the error as small"""
    quotient = call.operands[0].producer
    if not isinstance(call, math.Erf) or not isinstance(quotient, arith.DivF):
        return call.operands[0]
    divisor = quotient.rhs.producer
    number = (divisor.operands[0] if isinstance(divisor, vector.Broadcast) else quotient.rhs).const
    if number is None or not 1e-30 < abs(float(number)) < 1e30 or arith.other_rounding(quotient):
        return call.operands[0]
    return (Term(rw, quotient.lhs) * (1 / float(number))).value
