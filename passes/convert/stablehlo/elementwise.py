"""A formula for each elementwise op."""

from __future__ import annotations

from pyopt.dialects import arith, chlo, complex, math, stablehlo
from pyopt.hints import Callable
from pyopt.ir import Operation, OpTable, Value
from pyopt.passes.convert.stablehlo import special
from pyopt.passes.convert.stablehlo.elements import Element
from pyopt.passes.convert.stablehlo.lowering import Lowering, Rule, refusal

elementwise: OpTable[Rule] = OpTable()

_Kind = Callable[..., Operation]


def _either(
    real: _Kind, on_complex: _Kind | Callable[[Element], Element]
) -> Callable[..., Element]:
    """An op for real numbers; for complex ones an op, or a formula."""

    def formula(x: Element, *others: Element) -> Element:
        if x.is_complex and not isinstance(on_complex, type):
            return on_complex(x)  # type: ignore[return-value]
        return x.apply(on_complex if x.is_complex else real, *others)  # type: ignore[arg-type]

    return formula


def _just(kind: _Kind) -> Callable[..., Element]:
    return lambda x, *others: x.apply(kind, *others)


def _sign(x: Element) -> Element:
    if x.is_integer:
        return x.min(1) if x.is_unsigned else x.min(1).max(-1)
    if x.is_complex:
        return x.apply(complex.Sign)
    return x.test("ueq", 0).select(x, x.constant(1).apply(math.CopySign, x))


def _safe_divisor(x: Element, y: Element) -> Element:
    """1 where the division would trap, which gives the results that are due for an overflow."""
    traps = y.equals(0)
    if not x.is_unsigned:
        traps |= x.equals(-1 << x.element.width - 1) & y.equals(-1)
    return traps.select(1, y)


def _divide(x: Element, y: Element) -> Element:
    if not x.is_integer:
        return x / y
    quotient = x.apply(arith.DivUI if x.is_unsigned else arith.DivSI, _safe_divisor(x, y))
    return y.equals(0).select(-1, quotient)


def _remainder(x: Element, y: Element) -> Element:
    if not x.is_integer:
        return x.apply(arith.RemF, y)
    rest = x.apply(arith.RemUI if x.is_unsigned else arith.RemSI, _safe_divisor(x, y))
    return y.equals(0).select(x, rest)


def _power(x: Element, y: Element) -> Element:
    if not x.is_integer:
        return x.apply(complex.Pow if x.is_complex else math.PowF, y)
    result, square = x.constant(1), x
    for bit in range(x.element.width):
        result = (y & 1 << bit).equals(0).select(result, result * square)
        square *= square
    return result if x.is_unsigned else ((y < 0) & ~abs(x).equals(1)).select(0, result)


def _shift(kind: _Kind) -> Callable[..., Element]:
    return lambda x, y: y.test("uge", x.element.width).select(0, x.apply(kind, y))


def _upper_product(x: Element, y: Element) -> Element:
    kind = arith.MulUIExtended if x.is_unsigned else arith.MulSIExtended
    return x.of(x.b.insert(kind(x.value, y.value)).results[1])


def _next_after(x: Element, y: Element) -> Element:
    bits = x.bitcast()
    moved = ((x < y) ^ (x > 0)).select(bits - 1, bits + 1).bitcast(x.element)
    least = bits.constant(1).bitcast(x.element).apply(math.CopySign, y)
    return x.test("uno", y).select(x + y, x.equals(y).select(y, x.equals(0).select(least, moved)))


_FORMULAS: dict[type, Callable[..., Element]] = {
    stablehlo.Abs: abs,
    stablehlo.Add: lambda x, y: x + y,
    stablehlo.And: _just(arith.AndI),
    stablehlo.Atan2: _either(math.Atan2, complex.Atan2),
    stablehlo.Cbrt: _either(math.Cbrt, lambda z: z.apply(complex.Pow, 1 / 3)),
    stablehlo.Ceil: _just(math.Ceil),
    stablehlo.Clamp: lambda low, x, high: x.max(low).min(high),
    stablehlo.Complex: Element.with_imag,
    stablehlo.Cosine: _either(math.Cos, complex.Cos),
    stablehlo.CountLeadingZeros: _just(math.CountLeadingZeros),
    stablehlo.Divide: _divide,
    stablehlo.Exp: _either(math.Exp, complex.Exp),
    stablehlo.Expm1: _either(math.ExpM1, complex.Expm1),
    stablehlo.Floor: _just(math.Floor),
    stablehlo.Imag: lambda x: x.imag,
    stablehlo.IsFinite: lambda x: (x - x).equals(0),
    stablehlo.Log: _either(math.Log, complex.Log),
    stablehlo.Log1p: _either(math.Log1p, complex.Log1p),
    stablehlo.Logistic: lambda x: 1 / (_FORMULAS[stablehlo.Exp](-x) + 1),
    stablehlo.Maximum: Element.max,
    stablehlo.Minimum: Element.min,
    stablehlo.Multiply: lambda x, y: x * y,
    stablehlo.Negate: lambda x: -x,
    stablehlo.Not: lambda x: ~x,
    stablehlo.Or: _just(arith.OrI),
    stablehlo.Popcnt: _just(math.CtPop),
    stablehlo.Power: _power,
    stablehlo.Real: lambda x: x.real,
    stablehlo.Remainder: _remainder,
    stablehlo.Round: _just(math.Round),
    stablehlo.RoundEven: _just(math.RoundEven),
    stablehlo.Rsqrt: _either(math.Rsqrt, complex.Rsqrt),
    stablehlo.Select: _just(arith.Select),
    stablehlo.ShiftLeft: _shift(arith.ShLI),
    stablehlo.ShiftRightArithmetic: lambda x, y: x.apply(
        arith.ShRSI, y.apply(arith.MinUI, x.element.width - 1)
    ),
    stablehlo.ShiftRightLogical: _shift(arith.ShRUI),
    stablehlo.Sign: _sign,
    stablehlo.Sine: _either(math.Sin, complex.Sin),
    stablehlo.Sqrt: _either(math.Sqrt, complex.Sqrt),
    stablehlo.Subtract: lambda x, y: x - y,
    stablehlo.Tan: _either(math.Tan, complex.Tan),
    stablehlo.Tanh: _either(math.Tanh, complex.Tanh),
    stablehlo.Xor: _just(arith.XOrI),
    chlo.Acos: _either(math.Acos, special.acos),
    chlo.Acosh: _either(math.Acosh, special.acosh),
    chlo.Asin: _either(math.Asin, special.asin),
    chlo.Asinh: _either(math.Asinh, special.asinh),
    chlo.Atan: _either(math.Atan, special.atan),
    chlo.Atanh: _either(math.Atanh, special.atanh),
    chlo.BesselI1e: special.bessel_i1e,
    chlo.Conj: Element.conjugate,
    chlo.Cosh: _either(math.Cosh, special.cosh),
    chlo.Digamma: special.digamma,
    chlo.Erf: _just(math.Erf),
    chlo.Erfc: _just(math.Erfc),
    chlo.ErfInv: special.erf_inv,
    chlo.Lgamma: special.lgamma,
    chlo.MulHi: _upper_product,
    chlo.NextAfter: _next_after,
    chlo.Polygamma: special.polygamma,
    chlo.Sinh: _either(math.Sinh, special.sinh),
    chlo.Square: lambda x: x * x,
    chlo.Tan: _either(math.Tan, complex.Tan),
    chlo.Zeta: special.zeta,
}


@elementwise.on(stablehlo.Elementwise)
def lower_formula(op: stablehlo.Elementwise, new: Lowering) -> Value:
    if isinstance(op, stablehlo.Remainder) and stablehlo.real_type(op.type) != op.type.element_type:
        raise refusal(op, "complex numbers have no remainder")
    return new.mapped(op.operands, op.type, lambda *xs: _FORMULAS[type(op)](*xs).value)


@elementwise.on(stablehlo.Convert)
def lower_convert(op: stablehlo.Convert, new: Lowering) -> Value:
    return new.converted(op.input, op.type.element_type)


@elementwise.on(stablehlo.Compare)
def lower_compare(op: stablehlo.Compare, new: Lowering) -> Value:
    def compare(x: Element, y: Element) -> Value:
        if op.compare_type == "TOTALORDER":
            x, y = x.totally_ordered(), y.totally_ordered()
        return x.compare(op.direction.lower(), y).value

    return new.mapped(op.operands, op.type, compare)


@elementwise.on(stablehlo.ReducePrecision)
def lower_reduce_precision(op: stablehlo.ReducePrecision, new: Lowering) -> Value:
    def reduce(x: Element) -> Value:
        bits, fraction = x.bitcast(), x.format.precision - 1
        if (dropped := fraction - op.mantissa_bits) > 0:  # to the nearest, and ties to even
            bits = bits + (bits >> dropped & 1) + ((1 << dropped - 1) - 1) & -1 << dropped
        if op.exponent_bits < x.element.width - 1 - fraction:
            bias, reach = 1 - x.format.min_exponent, (1 << op.exponent_bits - 1) - 1
            exponent, sign = (bits & x.format.magnitude_mask) >> fraction, bits & x.format.sign_bit
            infinite = sign | x.constant(float("inf")).bitcast()
            bits = (exponent > bias + reach).select(infinite, bits)
            bits = (exponent > bias - reach).select(bits, sign)
        return x.is_nan.select(x, bits.bitcast(x.element)).value

    return new.mapped(op.operands, op.type, reduce)


@elementwise.on(stablehlo.Map)
def lower_map(op: stablehlo.Map, new: Lowering) -> Value:
    return new.mapped(op.inputs, op.type, lambda *xs: new.apply(op.body, [x.value for x in xs])[0])
