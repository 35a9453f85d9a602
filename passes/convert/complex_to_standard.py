"""--convert-complex-to-standard. Only constants, `create`, `re`, `im` and `bitcast` remain."""

from __future__ import annotations

from math import inf

from pyopt.dialects import arith, complex, math
from pyopt.hints import Callable, Sequence
from pyopt.ir import ComplexType, Operation, Value
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Builder, Converter, PatternSet, Replacement, Target, convert
from pyopt.transforms.building.terms import Term
from pyopt.transforms.numbers import complex as formulas
from pyopt.transforms.numbers.complex import joined, parts_of

lowerings = PatternSet()

_AS_IN_MLIR: dict[type[Operation], Callable[..., Sequence[Term]]] = {
    complex.Abs: lambda x, y: [formulas.magnitude(x, y)],
    complex.Angle: lambda x, y: [y.apply(math.Atan2, x)],
    complex.Conj: lambda x, y: (x, -y.strict),
    complex.Equal: lambda a, b, c, d: [a.test("oeq", c) & b.test("oeq", d)],
    complex.Exp: formulas.exp,
    complex.Expm1: formulas.expm1,
    complex.Mul: formulas.product,
    complex.Neg: lambda x, y: (-x.strict, -y.strict),
    complex.NotEqual: lambda a, b, c, d: [a.test("une", c) | b.test("une", d)],
}
# MLIR's formulas for these cancel or overflow on some operands.
_MORE_ACCURATE: dict[type[Operation], Callable[..., Sequence[Term]]] = {
    complex.Atan2: formulas.atan2,
    complex.Cos: formulas.cos,
    complex.Log1p: formulas.log1p,
    complex.Pow: formulas.power,
    complex.Rsqrt: formulas.rsqrt,
    complex.Sin: formulas.sin,
    complex.Sqrt: formulas.sqrt,
    complex.Tan: formulas.tan,
    complex.Tanh: formulas.tanh,
}


class ConvertComplexToStandard(
    Pass,
    name="convert-complex-to-standard",
    consumes="complex.angle complex.atan2 complex.conj complex.cos complex.eq "
    "complex.exp complex.expm1 complex.log1p complex.neg complex.neq complex.pow "
    "complex.powi complex.rsqrt complex.sin complex.sqrt complex.tan complex.tanh",
    produces="arith complex math",
):
    """Lower complex functions to arithmetic on the parts."""

    display_name = "ConvertComplexToStandardPass"
    complex_range: str = option(
        default="full",
        choices=("full", "improved", "basic", "none"),
        help="With 'improved', division handles infinities and squares nothing. "
        "With 'full', it, log and sign also hold at both ends of the range.",
    )

    def run(self, op: Operation) -> None:
        kept = complex.Constant, complex.Create, complex.Re, complex.Im
        target = Target().legal("arith", "math", *kept).illegal("complex")
        convert(op, lowerings, target.optional(complex.Bitcast), options=self)


@lowerings.on(*_AS_IN_MLIR, *_MORE_ACCURATE)
def lower_by_formula(op: Operation, new: Converter) -> Replacement:
    kind, fastmath = type(op), getattr(op, "fastmath", arith.NO_FLAGS)
    if kind in _AS_IN_MLIR:
        return joined(new, _AS_IN_MLIR[kind](*parts_of(new, fastmath, *new.all(op.operands))))
    parts = parts_of(new, fastmath - formulas.FINITE, *new.all(op.operands))
    return joined(new, _MORE_ACCURATE[kind](*parts))


@lowerings.on(complex.Add, complex.Sub)
def lower_sum(op: complex.Binary, new: Converter) -> Replacement:
    combine = arith.AddF if isinstance(op, complex.Add) else arith.SubF
    real, imaginary = [
        new.emit(combine(new.emit(part(new[op.lhs])), new.emit(part(new[op.rhs])), op.fastmath))
        for part in (complex.Re, complex.Im)
    ]
    return complex.Create(real, imaginary)


def _range(new: Converter) -> str:
    assert isinstance(new.options, ConvertComplexToStandard)
    return new.options.complex_range


@lowerings.on(complex.Div)
def lower_division(op: complex.Div, new: Converter) -> Replacement:
    formula = formulas.CAREFUL_QUOTIENTS.get(_range(new), formulas.plain_quotient)
    return joined(new, formula(*parts_of(new, op.fastmath, *new.all(op.operands))))


def _magnitude(b: Builder, fastmath: frozenset[str], number: Value) -> Term:
    return Term(b, b.emit(complex.Abs(number, fastmath)), fastmath)


@lowerings.on(complex.Log)
def lower_log(op: complex.Log, new: Converter) -> Replacement:
    if _range(new) == "full":
        return joined(new, formulas.log(*parts_of(new, op.fastmath, new[op.complex])))
    real = _magnitude(new, op.fastmath, new[op.complex]).apply(math.Log)
    return complex.Create(real.value, new.emit(complex.Angle(new[op.complex], op.fastmath)))


@lowerings.on(complex.Sign)
def lower_sign(op: complex.Sign, new: Converter) -> Replacement:
    number = new[op.complex]
    x, y = parts_of(new, op.fastmath, number)
    if _range(new) == "full":
        return joined(new, formulas.sign(x, y))
    zero = x.constant(0)
    is_zero = x.strict.test("oeq", zero) & y.strict.test("oeq", zero)
    size = _magnitude(new, op.fastmath, number)
    return arith.Select(is_zero.value, number, joined(new, (x / size, y / size)))


@lowerings.on(complex.Powi)
def lower_integer_power(op: complex.Powi, new: Converter) -> Replacement:
    """(x + yi) ** (c + di) in polar form, for d = 0."""
    base, fastmath = new[op.lhs], op.fastmath or arith.NO_FLAGS
    assert isinstance(base.type, ComplexType)
    n = Term(new, new[op.rhs]).cast(arith.SIToFP, base.type.part_type)
    c, d, x, y = parts_of(new, fastmath, joined(new, (n, n.constant(0))), base)
    radius = _magnitude(new, fastmath, base)
    grown, minus_d, angle = radius.apply(math.PowF, c), -d, y.apply(math.Atan2, x)
    size, log_radius = grown * (minus_d * angle).apply(math.Exp), radius.apply(math.Log)
    turned = c * angle + d * log_radius
    cosine, sine = turned.apply(math.Cos), turned.apply(math.Sin)

    infinity, zero, one = x.constants(inf, 0, 1)
    unit, origin, far = [x.of(joined(new, (real, zero))) for real in (one, zero, infinity)]
    at_origin, is_real, is_empty, on_axis = [t.test("oeq", zero) for t in (radius, d, c, y)]
    is_natural, parts = zero.test("ole", c), (size * cosine, size * sine)
    of_origin, result = is_empty.select(unit, origin), x.of(joined(new, parts))
    result = (at_origin & is_real & is_natural).select(of_origin, result)
    result = (is_empty & is_real).select(unit, result)
    result = (x.test("oeq", one) & on_axis).select(unit, result)
    is_infinite = x.test("oeq", infinity) & on_axis
    for predicate, limit in ("ogt", far), ("olt", origin):
        result = (is_infinite & (is_real & c.test(predicate, zero))).select(limit, result)
    return result.value
