"""--emulate-small-floats."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.arith import AddI, AndI, Bitcast, ExtUI, OrI, ShLI, ShRUI, SubI, TruncI
from pyopt.ir import F32, I1, I32, FloatType, IntegerType, Operation, Type, Value
from pyopt.ir.floats import FloatFormat
from pyopt.ir.floats.encoding import DOWNWARD, TO_NEAREST_AWAY, TO_NEAREST_EVEN, TOWARD_ZERO
from pyopt.passes.arith.small_floats import F8E8M0, from_f8e8m0, to_f8e8m0
from pyopt.passes.decompose import apply_to_form
from pyopt.passes.decompose.forms import SMALL_FLOATS, is_small_float, special_form
from pyopt.pipeline import Pass
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.building.elementwise import Elementwise

_SINGLE = F32.format
_F128 = FloatType("f128")


class EmulateSmallFloats(
    Pass, name="emulate-small-floats", consumes="small-floats", produces="arith math"
):
    """Compute in f32 for floats of 8 bits or fewer."""

    def run(self, op: Operation) -> None:
        emulations = PatternSet()
        for kind in {type(each) for each in op.walk() if special_form(each) == SMALL_FLOATS}:
            emulations.add(kind, emulate)
        apply_to_form(op, SMALL_FLOATS, emulations)


def emulate(op: Operation, rw: Rewriter) -> Replacement:
    e, mode = Elementwise(rw, op.types[0]), TO_NEAREST_EVEN
    values = [_extended(e, each) if is_small_float(each.type) else each for each in op.operands]
    if isinstance(op, arith.TruncF):
        mode = op.roundingmode or mode
    elif not isinstance(op, arith.ExtF):
        types = [type.with_element_type(F32) if is_small_float(type) else type for type in op.types]
        values = list(rw.insert_like(op, values, types).results)
    return [_converted(e, value, type.element_type, mode) for value, type in zip(values, op.types)]


def _converted(e: Elementwise, value: Value, target: Type, mode: str) -> Value:
    if not is_small_float(target):
        return e.resize(value, target)
    if target is F8E8M0:
        return to_f8e8m0(e, e.resize(value, F32))
    assert isinstance(target, FloatType)
    width = value.type.element_type.width
    if width not in (32, 64):  # these leave room to round in, and f80 has a layout of its own
        value = e.resize(value, F32 if width < 32 else _F128)
    bits = _truncated(e, value, target.format, mode)
    return e.cast(Bitcast, e.cast(TruncI, bits, IntegerType(target.width)), target)


def _extended(e: Elementwise, value: Value) -> Value:
    """An f32 with the same fields is too small by a power of two, even if they are denormal."""
    source = value.type.element_type
    if source is F8E8M0:
        return from_f8e8m0(e, value)
    assert isinstance(source, FloatType)
    small = source.format

    def number(bits: int) -> Value:
        return e.constant(I32, bits)

    bits = e.cast(ExtUI, e.cast(Bitcast, value, IntegerType(small.width)), I32)
    magnitude = e(AndI, bits, number(small.magnitude_mask))
    fields = e.cast(Bitcast, e(ShLI, magnitude, number(_SINGLE.precision - small.precision)), F32)
    scale = e.constant(F32, 2.0 ** (small.min_exponent - _SINGLE.min_exponent))
    single = e(arith.MulF, fields, scale)
    if small.has_nan:
        is_nan = e.compare("ugt", magnitude, number(small.largest_bits()))
        if not small.has_negative_zero:
            is_nan = e.compare("eq", bits, number(small.nan_bits()))
        single = e.select(is_nan, e.constant(F32, float("nan")), single)
    if small.has_infinity:
        is_infinite = e.compare("eq", magnitude, number(small.infinity_bits()))
        single = e.select(is_infinite, e.constant(F32, float("inf")), single)
    return e.select(e.compare("eq", bits, magnitude), single, e.b.emit(arith.NegF(single)))


def _truncated(e: Elementwise, value: Value, small: FloatFormat, mode: str) -> Value:
    """The bits of `value` in the format `small`, in an integer that is as wide as `value`."""
    source = value.type.element_type
    assert isinstance(source, FloatType)
    wide, integer = source.format, IntegerType(source.width)

    def number(bits: int) -> Value:
        return e.constant(integer, bits)

    bits = e.cast(Bitcast, value, integer)
    magnitude = e(AndI, bits, number(wide.magnitude_mask))
    is_negative = e.compare("ne", bits, magnitude)

    # Below the least normal exponent, one more bit is dropped for each step.
    exponent = e(ShRUI, magnitude, number(wide.precision - 1))
    least = number(small.min_exponent - wide.min_exponent + 1)
    normal_exponent = e(arith.MaxUI, exponent, least)
    count = e(AddI, e(SubI, normal_exponent, exponent), number(wide.precision - small.precision))
    count = e(arith.MinUI, count, number(wide.precision + 1))
    leading = e(ShLI, e(arith.MinUI, exponent, number(1)), number(wide.precision - 1))
    significand = e(OrI, e(AndI, bits, number(wide.fraction_mask)), leading)

    unit = e(ShLI, number(1), count)
    if mode in (TO_NEAREST_EVEN, TO_NEAREST_AWAY):
        may_grow, bias = e.constant(I1, 1), e(ShRUI, unit, number(1))
        if mode == TO_NEAREST_EVEN:
            is_even = e.compare("eq", e(AndI, significand, unit), number(0))
            bias = e(SubI, bias, e.cast(ExtUI, is_even, integer))
    else:
        may_grow = e.compare("eq", is_negative, e.constant(I1, mode == DOWNWARD))
        may_grow = e.constant(I1, 0) if mode == TOWARD_ZERO else may_grow
        bias = e.select(may_grow, e(SubI, unit, number(1)), number(0))
    # The leading bit, and any carry from rounding, add to the exponent.
    field = e(ShLI, e(SubI, normal_exponent, least), number(small.precision - 1))
    result = e(AddI, field, e(ShRUI, e(AddI, significand, bias), count))

    largest, infinity = number(small.largest_bits()), number(wide.infinity_bits())
    is_unbounded = e(OrI, may_grow, e.compare("eq", magnitude, infinity))
    too_big = e.select(is_unbounded, number(small.infinity_bits()), largest)
    result = e.select(e.compare("ugt", result, largest), too_big, result)
    is_nan = e.compare("ugt", magnitude, infinity)
    result = e.select(is_nan, number(small.nan_bits()), result)
    if not small.has_negative_zero:
        is_negative = e(AndI, is_negative, e.compare("ne", result, number(0)))
    return e.select(is_negative, e(OrI, result, number(small.sign_bit)), result)
