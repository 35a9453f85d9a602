"""Lowers the elementwise ops to generics."""

from __future__ import annotations

from pyopt.dialects import arith, math, tosa
from pyopt.dialects.tosa.checks import zero_point
from pyopt.hints import Any, Callable
from pyopt.ir import I1, I8, I32, I64, FloatType, IntegerType, Operation, OpTable, Type
from pyopt.passes.convert.tosa.common import is_lowerable, is_unsigned, scale, widen
from pyopt.rewrite import Converter, PatternSet, Replacement
from pyopt.transforms.building.elements import clamp, signed_range
from pyopt.transforms.building.terms import Term
from pyopt.transforms.linalg.broadcasting import map_broadcasting

lowerings = PatternSet()
_formulas: OpTable[Callable[..., Term]] = OpTable()

# The op that does the whole job: on floats, on signed integers, and on unsigned ones.
_COUNTERPARTS: dict[str, tuple[Any, Any, Any]] = {
    "add": (arith.AddF, arith.AddI, arith.AddI),
    "sub": (arith.SubF, arith.SubI, arith.SubI),
    "intdiv": (None, arith.DivSI, arith.DivUI),
    "maximum": (arith.MaximumF, arith.MaxSI, arith.MaxUI),
    "minimum": (arith.MinimumF, arith.MinSI, arith.MinUI),
    "bitwise_and": (None, arith.AndI, arith.AndI),
    "bitwise_or": (None, arith.OrI, arith.OrI),
    "bitwise_xor": (None, arith.XOrI, arith.XOrI),
    "logical_and": (None, arith.AndI, None),
    "logical_or": (None, arith.OrI, None),
    "logical_xor": (None, arith.XOrI, None),
    "logical_left_shift": (None, arith.ShLI, arith.ShLI),
    "logical_right_shift": (None, arith.ShRUI, arith.ShRUI),
    "clz": (None, math.CountLeadingZeros, math.CountLeadingZeros),
    "ceil": (math.Ceil, None, None),
    "cos": (math.Cos, None, None),
    "erf": (math.Erf, None, None),
    "exp": (math.Exp, None, None),
    "floor": (math.Floor, None, None),
    "log": (math.Log, None, None),
    "pow": (math.PowF, None, None),
    "rsqrt": (math.Rsqrt, None, None),
    "sin": (math.Sin, None, None),
    "tanh": (math.Tanh, None, None),
}


def _counterpart(op: Operation) -> Any:
    is_float = isinstance(op.type.element_type, FloatType)
    return _COUNTERPARTS[op.name[5:]][0 if is_float else 1 + is_unsigned(op.result)]


def _is_defined(op: tosa.Elementwise) -> bool:
    """Whether `op` means something for its elements, which its verifier leaves open."""
    if isinstance(op.type.element_type, FloatType):
        if isinstance(op, (tosa.BitwiseNot, tosa.ArithmeticRightShift)):
            return False
    elif isinstance(op, (tosa.Reciprocal, tosa.Sigmoid)):
        return False
    return _formulas.get(op) is not None or _counterpart(op) is not None


@lowerings.on(tosa.Elementwise)
def lower_elementwise(op: tosa.Elementwise, new: Converter) -> Replacement:
    if not is_lowerable(op) or not _is_defined(op):
        return None
    formula = _formulas.get(op) or _apply_counterpart
    others = op.operands[len(op.data) :]
    singles = others if any(value.const is None for value in others) else []
    data, type = new.all(op.data), new.type(op.type)
    return map_broadcasting(new, data, type, lambda *x: formula(op, *x), new.all(singles))


def _apply_counterpart(op: Operation, x: Term, *others: Term) -> Term:
    result = x.apply(_counterpart(op), *others)
    if not (isinstance(op, tosa.MeetsNaNs) and op.nan_mode == "IGNORE" and x.is_float):
        return result
    [y] = others
    x_is_nan, y_is_nan = x.test("uno", x), y.test("uno", y)
    return y_is_nan.select(x, x_is_nan.select(y, result))


@_formulas.on(tosa.Abs)
def _abs(op: tosa.Abs, x: Term) -> Term:
    if x.is_float:
        return abs(x)
    return x if is_unsigned(op.input) else x.apply(arith.MaxSI, x.constant(0) - x)


@_formulas.on(tosa.BitwiseNot, tosa.LogicalNot)
def _not(op: Operation, x: Term) -> Term:
    return x ^ -1


@_formulas.on(tosa.Reciprocal)
def _reciprocal(op: tosa.Reciprocal, x: Term) -> Term:
    return x.constant(1) / x


@_formulas.on(tosa.Sigmoid)
def _sigmoid(op: tosa.Sigmoid, x: Term) -> Term:
    one = x.constant(1)
    return one / ((-x).apply(math.Exp) + one)


@_formulas.on(tosa.Select)
def _select(op: tosa.Select, condition: Term, x: Term, y: Term) -> Term:
    return condition.select(x, y)


@_formulas.on(tosa.Comparison)
def _compare(op: tosa.Comparison, x: Term, y: Term) -> Term:
    kind = "o" if x.is_float else "u" if is_unsigned(op.lhs) else "s"
    if isinstance(op, tosa.Equal):
        return x.test("oeq" if x.is_float else "eq", y)
    return x.test(kind + ("gt" if isinstance(op, tosa.Greater) else "ge"), y)


@_formulas.on(tosa.Mul)
def _multiply(op: tosa.Mul, x: Term, y: Term, shift: Term | None = None) -> Term:
    type, amount = arith.signless(op.type.element_type), op.shift.const
    if x.is_float:
        return x * y
    if isinstance(amount, int) and amount > 0:
        shift = x.constant(amount, I8)
    wide = type if shift is None else I32
    x, y = (widen(factor, wide, is_unsigned(op.lhs)) for factor in (x, y))
    if shift is None:
        return x * y
    return scale(x, y, shift, I64 if type is I64 else I32).convert(type)


@_formulas.on(tosa.Negate)
def _negate(op: tosa.Negate, x: Term, *points: Term) -> Term:
    if x.is_float:
        return -x
    low, high = signed_range(x.element)
    if points:
        total = widen(points[0], I64) + widen(points[1], I64)
    else:
        offset = (zero_point(op.input_zp) or 0) + (zero_point(op.output_zp) or 0)
        needed = (high + abs(offset) + 1).bit_length()
        total = x.constant(offset, IntegerType(min(64, max(16, needed // 16 * 16 + 16))))
    negated = total - widen(x, total.element)
    return clamp(negated, *negated.constants(low, high)).resize(x.element)


@_formulas.on(tosa.ArithmeticRightShift)
def _shift_right(op: tosa.ArithmeticRightShift, x: Term, count: Term) -> Term:
    shifted = x.apply(arith.ShRSI, count)
    if not op.round:
        return shifted
    one, zero = x.constants(1, 0)
    false, true = x.constants(0, 1, element=I1)
    loses_bits = count.test("sgt", zero)
    last_lost = x.apply(arith.ShRSI, count - one).resize(I1) & true
    return shifted + loses_bits.select(last_lost, false).resize(x.element)


@_formulas.on(tosa.Clamp)
def _clamp(op: tosa.Clamp, x: Term) -> Term:
    low, high = (x.constant(bound.value) for bound in op.bounds)
    result = clamp(x, low, high, is_unsigned=is_unsigned(op.input))
    return (
        x.test("uno", x).select(low, result) if x.is_float and op.nan_mode == "IGNORE" else result
    )


@_formulas.on(tosa.Cast)
def _cast(op: tosa.Cast, x: Term) -> Term:
    type = arith.signless(op.type.element_type)
    has_no_sign = x.element is I1 or is_unsigned(op.input)
    if x.element is type:
        return x
    if type is I1:
        return x.test("une" if x.is_float else "ne", 0)
    if x.is_float and isinstance(type, IntegerType):
        return _round(x, type, is_unsigned(op.result))
    if has_no_sign:
        return x.cast(arith.UIToFP, type) if isinstance(type, FloatType) else x.resize(type)
    return x.convert(type)


def _round(x: Term, type: Type, is_unsigned: bool) -> Term:
    """The nearest integer of `type`, whose limits the float may be unable to hold."""
    low, high = (0, (1 << type.width) - 1) if is_unsigned else signed_range(type)
    convert = arith.FPToUI if is_unsigned else arith.FPToSI
    x = x.apply(math.RoundEven)
    if float(x.format.largest()) <= high and not is_unsigned:
        converted = x.cast(convert, type)
        above, below = x.constants(float("inf"), float("-inf"))
        overflows, underflows = x.test("ueq", above), x.test("ueq", below)
        least, greatest = x.constants(low, high, element=type)
        return underflows.select(least, overflows.select(greatest, converted))
    least = x.constant(low)
    if float(x.format.from_int(high)) == high:
        return clamp(x, least, x.constant(high)).cast(convert, type)
    beyond, greatest = x.constant(high + 1), x.constant(high, type)
    converted = x.apply(arith.MaximumF, least).cast(convert, type)
    return x.test("uge", beyond).select(greatest, converted)
