"""Special functions, from their series and identities. They are computed in f64 and rounded."""

from __future__ import annotations

from math import factorial, inf, log, nan, pi, prod, sqrt

from pyopt.dialects import complex, math
from pyopt.hints import Callable, Sequence
from pyopt.ir import F64, ComplexType
from pyopt.passes.convert.stablehlo.elements import Element

_BERNOULLI = (1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6, -3617 / 510)  # 2, 4, ...
_SHIFT = 10  # from here on, series in those are exact to an f64
_BESSEL_SWITCH = 20  # likewise for the asymptotic series of `bessel_i1e`


def _in_f64(function: Callable[..., Element]) -> Callable[..., Element]:
    def rounded(*xs: Element) -> Element:
        wide = ComplexType(F64) if xs[0].is_complex else F64
        return function(*[x.to(wide) for x in xs]).to(xs[0].element)

    return rounded


def _polynomial(x: Element, coefficients: Sequence[float]) -> Element:
    """The coefficients start with that of x ** 0."""
    total = x.constant(coefficients[-1])
    for coefficient in reversed(coefficients[:-1]):
        total = total * x + coefficient
    return total


def _fraction(x: Element) -> Element:
    """The signed distance from the nearest integer."""
    return x - x.apply(math.RoundEven)


# The gamma function


@_in_f64
def lgamma(x: Element) -> Element:
    """Stirling's series, after gamma(z + 1) = z gamma(z) has made z large enough."""
    size = abs(x)
    is_small = size < _SHIFT
    z = is_small.select(size + _SHIFT, size)
    steps = prod([size + k for k in range(1, _SHIFT)], start=size)
    terms = [b / (2 * k * (2 * k - 1)) for k, b in enumerate(_BERNOULLI, 1)]
    result = (z - 0.5) * (z.apply(math.Log) - 1) + (log(2 * pi) - 1) / 2
    result += _polynomial(1 / (z * z), terms) / z
    result = is_small.select(result - steps.apply(math.Log), result)
    result = (size.equals(1) | size.equals(2)).select(0, result)
    reflection = (size * abs((_fraction(x) * pi).apply(math.Sin)) / pi).apply(math.Log)
    return size.equals(inf).select(inf, (x < 0).select(-reflection - result, result))


@_in_f64
def digamma(x: Element) -> Element:
    """The derivative of the series of `lgamma`."""
    start = (x < 0).select(1 - x, x)
    z = start + _SHIFT
    terms = [0, *[b / (2 * k) for k, b in enumerate(_BERNOULLI, 1)]]
    result = z.apply(math.Log) - 0.5 / z - _polynomial(1 / (z * z), terms)
    for k in range(_SHIFT):
        result -= 1 / (start + k)
    result = (x < 0).select(result - pi / (_fraction(x) * pi).apply(math.Tan), result)
    return (_fraction(x).equals(0) & ~(x > 0)).select(nan, result)


@_in_f64
def zeta(s: Element, q: Element) -> Element:
    """Some terms of the sum, and Euler and Maclaurin's formula for the rest."""
    z = q + _SHIFT
    power = z.apply(math.PowF, -s)
    rest, term = z / (s - 1) + 0.5, s / z
    for k, b in enumerate(_BERNOULLI, 1):
        rest += term * (b / factorial(2 * k))
        term *= (s + (2 * k - 1)) * (s + 2 * k) / (z * z)
    first = power.equals(0).select(0, power * rest)
    result = sum([(q + k).apply(math.PowF, -s) for k in range(_SHIFT)], first)
    is_pole = _fraction(q).equals(0) & ~(q > 0)
    result = is_pole.select(_fraction(s / 2).equals(0).select(inf, s.constant(nan)), result)
    return s.equals(1).select(inf, (s < 1).select(nan, result))


@_in_f64
def polygamma(n: Element, x: Element) -> Element:
    size = lgamma(n + 1).apply(math.Exp) * zeta(n + 1, x)
    result = n.equals(0).select(digamma(x), _fraction(n / 2).equals(0).select(-size, size))
    return ((n < 0) | ~_fraction(n).equals(0)).select(nan, result)


# Others of real numbers


def erf_inv(y: Element) -> Element:
    """Winitzki's estimate, which has three digits, and Halley's steps, which triple them."""
    size = abs(y.to(F64))
    logarithm = (-size).apply(math.Log1p) + size.apply(math.Log1p)
    middle, scaled = logarithm / 2 + 2 / (pi * 0.147), -logarithm / 0.147
    x = (scaled / ((middle * middle + scaled).apply(math.Sqrt) + middle)).apply(math.Sqrt)
    x = (size < 1e-8).select(size, x)  # where the logarithms cancel
    for _ in range(3 if y.element is F64 else 2):
        error = (size < 0.5).select(x.apply(math.Erf) - size, (1 - size) - x.apply(math.Erfc))
        step = error * (x * x).apply(math.Exp) * (sqrt(pi) / 2)
        x -= step / (x * step + 1)
    return size.equals(1).select(inf, x).to(y.element).apply(math.CopySign, y)


@_in_f64
def bessel_i1e(x: Element) -> Element:
    size = abs(x)
    series = [1 / (2 * factorial(k) * factorial(k + 1)) for k in range(40)]
    near = size * _polynomial(x * x / 4, series) * (-size).apply(math.Exp)
    asymptotic = [1 / sqrt(2 * pi)]
    for k in range(1, _BESSEL_SWITCH):
        asymptotic.append(asymptotic[-1] * ((2 * k - 1) ** 2 - 4) / (8 * k))
    far = _polynomial(1 / size, asymptotic) / size.apply(math.Sqrt)
    return (size < _BESSEL_SWITCH).select(near, far).apply(math.CopySign, x)


# Complex numbers. The inverse functions follow Kahan, so that zeros choose the side of a cut.


def _times_i(z: Element) -> Element:
    return (-z.imag).with_imag(z.real)


def _over_i(z: Element) -> Element:
    return z.imag.with_imag(-z.real)


def _root(real: Element, imag: Element) -> tuple[Element, Element]:
    root = real.with_imag(imag).apply(complex.Sqrt)
    return root.real, root.imag.apply(math.CopySign, imag)


@_in_f64
def acos(z: Element) -> Element:
    (a, b), (c, d) = _root(1 - z.real, -z.imag), _root(z.real + 1, z.imag)
    return (a.apply(math.Atan2, c) * 2).with_imag((c * b - d * a).apply(math.Asinh))


@_in_f64
def asin(z: Element) -> Element:
    (a, b), (c, d) = _root(1 - z.real, -z.imag), _root(z.real + 1, z.imag)
    return z.real.apply(math.Atan2, a * c - b * d).with_imag((a * d - b * c).apply(math.Asinh))


@_in_f64
def acosh(z: Element) -> Element:
    (a, b), (c, d) = _root(z.real - 1, z.imag), _root(z.real + 1, z.imag)
    return (a * c + b * d).apply(math.Asinh).with_imag(b.apply(math.Atan2, c) * 2)


@_in_f64
def atanh(z: Element) -> Element:
    x, y = abs(z.real), z.imag
    real = (x * 4 / ((1 - x) * (1 - x) + y * y)).apply(math.Log1p) / 4
    imag = (y * 2).apply(math.Atan2, (1 - x) * (x + 1) - y * y) / 2
    return real.apply(math.CopySign, z.real).with_imag(imag)


def asinh(z: Element) -> Element:
    return _over_i(asin(_times_i(z)))


def atan(z: Element) -> Element:
    return _over_i(atanh(_times_i(z)))


def cosh(z: Element) -> Element:
    return _times_i(z).apply(complex.Cos)


def sinh(z: Element) -> Element:
    return _over_i(_times_i(z).apply(complex.Sin))
