"""The folds of the math dialect."""

from __future__ import annotations

from pyopt.dialects import math
from pyopt.dialects.math import libm
from pyopt.hints import Callable
from pyopt.ir import F32, F64, Float, Operation, declare_dialect
from pyopt.ir.floats.encoding import DOWNWARD, TO_NEAREST_AWAY, TO_NEAREST_EVEN, TOWARD_ZERO, UPWARD
from pyopt.rewrite import Folded, evaluate, folds

declare_dialect("math").constants_from = "arith"

_ROUNDINGS: dict[type[Operation], str] = {
    math.Ceil: UPWARD,
    math.Floor: DOWNWARD,
    math.Round: TO_NEAREST_AWAY,
    math.RoundEven: TO_NEAREST_EVEN,
    math.Trunc: TOWARD_ZERO,
}
_CLASSES: dict[type[Operation], Callable[[Float], bool]] = {
    math.IsFinite: lambda x: x.is_finite,
    math.IsInf: lambda x: x.is_inf,
    math.IsNaN: lambda x: x.is_nan,
    math.IsNormal: lambda x: x.is_finite and not x.is_zero and not x.is_denormal,
}
_BIT_COUNTS: dict[type[Operation], Callable[[int, int], int]] = {
    math.CountLeadingZeros: lambda bits, width: width - bits.bit_length(),
    math.CountTrailingZeros: lambda bits, width: (bits & -bits).bit_length() - 1 if bits else width,
    math.CtPop: lambda bits, width: bits.bit_count(),
}


def _call(op: Operation, *arguments: Float) -> Float | None:
    return libm.call(op.name.removeprefix("math."), *arguments)


@folds.on(math.Sin, math.Cos, math.Tan, math.Asin, math.Acos, math.Atan, math.Atan2)
@folds.on(math.Sinh, math.Cosh, math.Tanh, math.Asinh, math.Acosh, math.Atanh)
@folds.on(math.Exp, math.Exp2, math.ExpM1, math.Erf, math.Erfc)
def fold_library_function(op: Operation) -> Folded:
    return evaluate(op, lambda *arguments: _call(op, *arguments))


@folds.on(math.Log, math.Log2, math.Log10, math.Sqrt)
def fold_unless_negative(op: Operation) -> Folded:
    return evaluate(op, lambda x: None if x.is_negative else _call(op, x))


@folds.on(math.Log1p)
def fold_log1p(op: math.Log1p) -> Folded:
    return evaluate(op, lambda x: None if (x + x.format.from_int(1)).is_negative else _call(op, x))


@folds.on(math.PowF)
def fold_powf(op: math.PowF) -> Folded:
    return evaluate(op, lambda base, power: libm.call("pow", base, power))


@folds.on(*_ROUNDINGS)
def fold_rounding(op: Operation) -> Folded:
    mode = _ROUNDINGS[type(op)]
    applies = mode in (UPWARD, DOWNWARD, TO_NEAREST_EVEN) or op.type.element_type in (F32, F64)
    return evaluate(op, lambda x: x.round_to_integral(mode) if applies else None)


@folds.on(math.AbsF, math.AbsI)
def fold_abs(op: Operation) -> Folded:
    return evaluate(op, abs)


@folds.on(math.CopySign)
def fold_copysign(op: math.CopySign) -> Folded:
    return evaluate(op, Float.copysign)


@folds.on(*_CLASSES)
def fold_classification(op: math.Classification) -> Folded:
    number = op.operand.const
    return int(_CLASSES[type(op)](number)) if isinstance(number, Float) else None


@folds.on(*_BIT_COUNTS)
def fold_bit_count(op: math.IntUnary) -> Folded:
    count, width = _BIT_COUNTS[type(op)], op.type.element_type.width
    return evaluate(op, lambda bits: count(bits, width), as_unsigned=True)


@folds.on(math.IPowI)
def fold_ipowi(op: math.IPowI) -> Folded:
    width = op.type.element_type.width

    def power(base: int, exponent: int) -> int | None:
        if exponent >= 0 or abs(base) == 1:
            return pow(base, abs(exponent), 1 << width)
        return 0 if base else None

    return evaluate(op, power)
