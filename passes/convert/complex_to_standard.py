"""--convert-complex-to-standard. Only constants, `create`, `re`, `im` and `bitcast` remain."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.dialects import arith, complex, math
from pyopt.hints import Callable, TypeAlias
from pyopt.ir import ComplexType, Operation, Value
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter, Target, convert

_INFINITY = float("inf")


class _Real:
    """A float value whose operators insert ops, so that formulas read as formulas."""

    def __init__(self, b: Builder, value: Value) -> None:
        self.b = b
        self.value = value

    def like(self, other: _Real | float) -> _Real:
        if isinstance(other, _Real):
            return other
        return _Real(self.b, arith.constant(self.b, float(other), self.value.type))

    def apply(self, kind: type[Op], *others: _Real | float) -> _Real:
        operands = [self.value, *[self.like(other).value for other in others]]
        return _Real(self.b, self.b.emit(kind.create(operands, [self.value.type])))

    def __add__(self, other: _Real | float) -> _Real:
        return self.apply(arith.AddF, other)

    def __sub__(self, other: _Real | float) -> _Real:
        return self.apply(arith.SubF, other)

    def __mul__(self, other: _Real | float) -> _Real:
        return self.apply(arith.MulF, other)

    def __truediv__(self, other: _Real | float) -> _Real:
        return self.apply(arith.DivF, other)

    def __neg__(self) -> _Real:
        return self.apply(arith.NegF)

    def __abs__(self) -> _Real:
        return self.apply(math.AbsF)

    def test(self, predicate: str, other: _Real | float) -> Value:
        return self.b.emit(arith.CmpF(predicate, self.value, self.like(other).value))

    def unless(self, condition: Value, other: _Real | float) -> _Real:
        return _Real(
            self.b, self.b.emit(arith.Select(condition, self.like(other).value, self.value))
        )


_Parts: TypeAlias = "tuple[_Real, _Real]"


def _unless(usual: _Parts, condition: Value, real: _Real | float, imag: _Real | float) -> _Parts:
    return usual[0].unless(condition, real), usual[1].unless(condition, imag)


def _scaled(factor: _Real, unit: _Real) -> _Real:
    """Their product, which is zero with `unit` even if `factor` has overflowed."""
    return (factor * unit).unless(unit.test("oeq", 0), unit)


# Each formula takes the parts of x + yi, or of a + bi and c + di.


def _extent(x: _Real, y: _Real) -> _Real:
    return abs(x).apply(arith.MaxNumF, abs(y))


def _magnitude(x: _Real, y: _Real) -> _Real:
    """Scaled first, so that no square overflows."""
    scale = _extent(x, y)
    u, v = x / scale, y / scale
    size = scale * (u * u + v * v).apply(math.Sqrt)
    size = size.unless(scale.test("oeq", 0), abs(x) + abs(y))
    return size.unless(scale.test("oeq", _INFINITY), scale)


def _product(a: _Real, b: _Real, c: _Real, d: _Real) -> _Parts:
    return a * c - b * d, b * c + a * d


def _plain_quotient(a: _Real, b: _Real, c: _Real, d: _Real) -> _Parts:
    norm = c * c + d * d
    return (a * c + b * d) / norm, (b * c - a * d) / norm


def _quotient(a: _Real, b: _Real, c: _Real, d: _Real) -> _Parts:
    """Scaled first, and with C's results for a divisor that is zero or infinite."""
    scale = _extent(c, d)
    is_infinite = scale.test("oeq", _INFINITY)
    u, v = [
        (part / scale).unless(
            abs(part).test("oeq", _INFINITY), a.like(1).apply(math.CopySign, part)
        )
        for part in (c, d)
    ]
    norm = u * u + v * v
    u, v = u / norm, v / norm
    real, imaginary = _scaled(a, u) + _scaled(b, v), _scaled(b, u) - _scaled(a, v)
    usual = _unless((real / scale, imaginary / scale), is_infinite, real * 0, imaginary * 0)
    return _unless(usual, _is_zero(c, d), a / c, b / c)


def _is_zero(x: _Real, y: _Real) -> Value:
    return (abs(x) + abs(y)).test("oeq", 0)


def _exp(x: _Real, y: _Real) -> _Parts:
    """In two factors, since e ** x may overflow where the parts do not."""
    root = (x * 0.5).apply(math.Exp)
    return root * y.apply(math.Cos) * root, _scaled(root, _scaled(root, y.apply(math.Sin)))


def _expm1(x: _Real, y: _Real) -> _Parts:
    grown, half_sine = x.apply(math.Exp), (y * 0.5).apply(math.Sin)
    excess = (x * 0.5).apply(math.Tanh) * (grown + 1)  # e ** x - 1, accurate near 0
    real = excess * y.apply(math.Cos) - half_sine * half_sine * 2
    return real, _scaled(grown, y.apply(math.Sin))


def _log(x: _Real, y: _Real) -> _Parts:
    return _magnitude(x, y).apply(math.Log), y.apply(math.Atan2, x)


def _log1p(x: _Real, y: _Real) -> _Parts:
    real, imaginary = _log(x + 1, y)
    near_zero = (x * (x + 2) + y * y).apply(math.Log1p) * 0.5
    return real.unless(_extent(x, y).test("olt", 0.5), near_zero), imaginary


def _sqrt(x: _Real, y: _Real) -> _Parts:
    """The larger part comes from a sum that cannot cancel, and the smaller from the larger."""
    large = (abs(x) * 0.5 + _magnitude(x, y) * 0.5).apply(math.Sqrt)
    small = abs(y) / (large * 2)
    real, imaginary = _unless((large, small), x.test("olt", 0), small, large)
    root = _unless((real, imaginary.apply(math.CopySign, y)), _is_zero(x, y), 0, y)
    return _unless(root, abs(y).test("oeq", _INFINITY), _INFINITY, y)


def _sin(x: _Real, y: _Real) -> _Parts:
    return _scaled(y.apply(math.Cosh), x.apply(math.Sin)), x.apply(math.Cos) * y.apply(math.Sinh)


def _cos(x: _Real, y: _Real) -> _Parts:
    return x.apply(math.Cos) * y.apply(math.Cosh), -_scaled(y.apply(math.Sinh), x.apply(math.Sin))


def _tanh(x: _Real, y: _Real) -> _Parts:
    """(tanh x + i tan y) / (1 + i tanh x tan y), in which nothing overflows."""
    t, u, cosh = x.apply(math.Tanh), y.apply(math.Tan), x.apply(math.Cosh)
    norm = t * u * (t * u) + 1
    return t * (u * u + 1) / norm, u / cosh / cosh / norm


def _tan(x: _Real, y: _Real) -> _Parts:
    imaginary, real = _tanh(y, x)
    return real, imaginary


def _sign(x: _Real, y: _Real) -> _Parts:
    size = _magnitude(x, y)
    return _unless((x / size, y / size), _is_zero(x, y), x, y)


def _power(a: _Real, b: _Real, c: _Real, d: _Real) -> _Parts:
    power = _exp(*_product(*_log(a, b), c, d))
    vanishes = a.b.emit(arith.AndI(_is_zero(a, b), c.test("ogt", 0)))
    return _unless(_unless(power, vanishes, 0, 0), _is_zero(c, d), 1, 0)


def _atan2(a: _Real, b: _Real, c: _Real, d: _Real) -> _Parts:
    """-i log((x + iy) / sqrt(x² + y²)), where y is a + bi and x is c + di."""
    radius = _sqrt(*_product(c - b, d + a, c + b, d - a))
    real, imaginary = _log(*_quotient(c - b, d + a, *radius))
    return imaginary, -real


_FORMULAS: dict[type[Operation], Callable[..., tuple[_Real, ...]]] = {
    complex.Abs: lambda x, y: (_magnitude(x, y),),
    complex.Add: lambda a, b, c, d: (a + c, b + d),
    complex.Angle: lambda x, y: (y.apply(math.Atan2, x),),
    complex.Atan2: _atan2,
    complex.Conj: lambda x, y: (x, -y),
    complex.Cos: _cos,
    complex.Div: _quotient,
    complex.Exp: _exp,
    complex.Expm1: _expm1,
    complex.Log: _log,
    complex.Log1p: _log1p,
    complex.Mul: _product,
    complex.Neg: lambda x, y: (-x, -y),
    complex.Pow: _power,
    complex.Powi: lambda x, y, n: _power(x, y, n, n.like(0)),
    complex.Rsqrt: lambda x, y: _quotient(x.like(1), x.like(0), *_sqrt(x, y)),
    complex.Sign: _sign,
    complex.Sin: _sin,
    complex.Sqrt: _sqrt,
    complex.Sub: lambda a, b, c, d: (a - c, b - d),
    complex.Tan: _tan,
    complex.Tanh: _tanh,
}


def _parts_of_operands(op: Operation, b: Builder) -> list[_Real]:
    values: list[Value] = []
    for operand in op.operands:
        if isinstance(operand.type, ComplexType):
            values += [b.emit(complex.Re(operand)), b.emit(complex.Im(operand))]
        else:
            values.append(b.emit(arith.SIToFP(operand, type=values[0].type)))
    return [_Real(b, value) for value in values]


def lower_comparison(op: complex.Comparison, rw: Rewriter) -> Replacement:
    a, b, c, d = _parts_of_operands(op, rw)
    if isinstance(op, complex.Equal):
        return arith.AndI(a.test("oeq", c), b.test("oeq", d))
    return arith.OrI(a.test("une", c), b.test("une", d))


class ConvertComplexToStandard(
    Pass,
    name="convert-complex-to-standard",
    consumes="complex.abs complex.angle complex.atan2 complex.conj complex.cos complex.eq "
    "complex.exp complex.expm1 complex.log complex.log1p complex.neg complex.neq complex.pow "
    "complex.powi complex.rsqrt complex.sign complex.sin complex.sqrt complex.tan complex.tanh",
    produces="arith complex math",
):
    """Lower complex functions to arithmetic on the parts."""

    display_name = "ConvertComplexToStandardPass"
    complex_range: str = option(
        default="improved",
        choices=("improved", "basic", "none"),
        help="With 'improved', division avoids needless overflow and handles infinities.",
    )

    def run(self, op: Operation) -> None:
        lowerings = PatternSet()
        lowerings.on(*_FORMULAS)(self._lower)
        lowerings.add(complex.Comparison, lower_comparison)
        convert(op, lowerings, Target().legal(Operation).illegal(*_FORMULAS, complex.Comparison))

    def _lower(self, op: Operation, rw: Rewriter) -> Replacement:
        is_plain = isinstance(op, complex.Div) and self.complex_range != "improved"
        formula = _plain_quotient if is_plain else _FORMULAS[type(op)]
        real, *imaginary = formula(*_parts_of_operands(op, rw))
        return complex.Create(real.value, imaginary[0].value) if imaginary else real.value
