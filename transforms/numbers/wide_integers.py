"""Arithmetic on integers of twice the width that a target has.

Each becomes a vector of its low and its high half, and a vector of them gains a last dimension.
"""

from __future__ import annotations

from pyopt.dialects import arith, math, vector
from pyopt.hints import TypeAlias
from pyopt.ir import (
    INDEX,
    DenseElementsAttr,
    IntegerType,
    MemRefType,
    Type,
    Value,
    VectorType,
    signed,
)
from pyopt.rewrite import Builder, Converter, PatternSet, Replacement, TypeConverter
from pyopt.transforms.building.terms import Term
from pyopt.transforms.building.vectors import extract, insert, reshape, zeros

Halves: TypeAlias = "tuple[Term, Term]"

emulations = PatternSet()


class HalvedTypes(TypeConverter):
    """With `in_memrefs`, the elements of memrefs are halved too."""

    def __init__(self, widest: int, in_memrefs: bool = False) -> None:
        super().__init__()
        self.half = IntegerType(widest)
        self.in_memrefs = in_memrefs

    def rule(self, type: Type) -> Type | None:
        element = type.element_type
        if not isinstance(element, IntegerType) or element.width <= self.half.width:
            return type
        if isinstance(type, MemRefType) and self.in_memrefs:
            halves = self.convert(element)
            return halves and type.with_element_type(halves)
        if type is not element and not isinstance(type, VectorType):
            return type
        if element.width != 2 * self.half.width or any(flag for _, flag in vector.dims_of(type)):
            return None
        return VectorType([*type.shape, 2], self.half)

    def materialize_source(self, b: Builder, type: Type, inputs: list[Value]) -> Value | None:
        assert b.anchor is not None
        raise b.anchor.plain_error(
            f"failed to legalize unresolved materialization from ('{inputs[0].type}') to "
            f"('{type}') that remained live after conversion"
        ).note("an op that is not emulated makes or uses a wide integer")

    def materialize_target(
        self, b: Builder, type: Type, inputs: list[Value], original: Type
    ) -> Value | None:
        return self.materialize_source(b, type, inputs)


# A half of a scalar is a scalar. A half of a vector keeps the last dimension, as a unit.


def _half(b: Builder, pair: Value, position: int) -> Term:
    *shape, _ = pair.type.shape
    if not shape:
        return Term(b, extract(b, pair, position))
    offsets = [0] * len(shape) + [position]
    return Term(b, b.emit(vector.ExtractStridedSlice.at(pair, offsets, [*shape, 1])))


def _halves(b: Builder, pair: Value) -> Halves:
    return _half(b, pair, 0), _half(b, pair, 1)


def _pair(*halves: Term) -> Value:
    """A high half that is not given is zero."""
    b, shape = halves[0].b, halves[0].value.type.shape[:-1]
    pair = zeros(b, VectorType([*shape, 2], halves[0].element))
    for position, half in enumerate(halves):
        if shape:
            offsets = [0] * len(shape) + [position]
            pair = b.emit(vector.InsertStridedSlice.at(half.value, pair, offsets))
        else:
            pair = insert(b, half.value, pair, position)
    return pair


def _as_half(x: Term) -> Term:
    dims = vector.dims_of(x.value.type)
    return x.of(reshape(x.b, x.value, [*dims, vector.UNIT_DIM])) if dims else x


def _as_plain(half: Term) -> Term:
    dims = vector.dims_of(half.value.type)
    return half.of(reshape(half.b, half.value, dims[:-1])) if dims else half


# Arithmetic


@emulations.on(arith.Constant)
def halve_constant(op: arith.Constant, new: Converter) -> Replacement:
    type, dense = new.type(op.type), op.value
    width = type.element_type.width
    numbers = dense.integers() if isinstance(dense, DenseElementsAttr) else [op.result.const]
    halves = [signed(n >> at, width) for n in numbers if isinstance(n, int) for at in (0, width)]
    if not halves:
        return None
    repeated = halves * (type.num_elements // len(halves))
    return arith.Constant(DenseElementsAttr.from_values(type, repeated))


@emulations.on(arith.AddI)
def add_halves(op: arith.AddI, new: Converter) -> Replacement:
    (a, b), (c, d) = _halves(new, new[op.lhs]), _halves(new, new[op.rhs])
    low, carry = map(a.of, new.insert(arith.AddUIExtended(a.value, c.value)).results)
    return _pair(low, carry.resize(a.element) + b + d)


def _difference(builder: Builder, lhs: Value, rhs: Value) -> Value:
    (a, b), (c, d) = _halves(builder, lhs), _halves(builder, rhs)
    return _pair(a - c, b - a.test("ult", c).resize(a.element) - d)


@emulations.on(arith.SubI)
def subtract_halves(op: arith.SubI, new: Converter) -> Replacement:
    return _difference(new, new[op.lhs], new[op.rhs])


@emulations.on(arith.MulI)
def multiply_halves(op: arith.MulI, new: Converter) -> Replacement:
    (a, b), (c, d) = _halves(new, new[op.lhs]), _halves(new, new[op.rhs])
    low, high = map(a.of, new.insert(arith.MulUIExtended(a.value, c.value)).results)
    first, second = a * d, b * c
    return _pair(low, high + first + second)


def _bitwise(builder: Builder, kind: type[arith.IntBinary], lhs: Value, rhs: Value) -> Value:
    (a, b), (c, d) = _halves(builder, lhs), _halves(builder, rhs)
    return _pair(a.apply(kind, c), b.apply(kind, d))


@emulations.on(arith.AndI, arith.OrI, arith.XOrI)
def combine_halves(op: arith.IntBinary, new: Converter) -> Replacement:
    return _bitwise(new, type(op), new[op.lhs], new[op.rhs])


# Comparisons


def _compared(builder: Builder, predicate: str, lhs: Value, rhs: Value) -> Term:
    (a, b), (c, d) = _halves(builder, lhs), _halves(builder, rhs)
    low, high = a.test(predicate.replace("s", "u"), c), b.test(predicate, d)
    if predicate in ("eq", "ne"):
        return _as_plain(low & high if predicate == "eq" else low | high)
    return _as_plain(b.test("eq", d).select(low, high))


@emulations.on(arith.CmpI)
def compare_halves(op: arith.CmpI, new: Converter) -> Replacement:
    return _compared(new, op.predicate, new[op.lhs], new[op.rhs]).value


def _selected(condition: Term, true: Value, false: Value) -> Value:
    (a, b), (c, d) = _halves(condition.b, true), _halves(condition.b, false)
    condition = _as_half(condition)
    return _pair(condition.select(a, c), condition.select(b, d))


@emulations.on(arith.Select)
def select_halves(op: arith.Select, new: Converter) -> Replacement:
    if isinstance(op.type, MemRefType):
        return arith.Select(*new.all(op.operands))
    return _selected(Term(new, op.condition), new[op.true_value], new[op.false_value])


@emulations.on(arith.MaxSI, arith.MaxUI, arith.MinSI, arith.MinUI)
def choose_extremum(op: arith.IntBinary, new: Converter) -> Replacement:
    predicate = op.name[-2] + ("gt" if isinstance(op, (arith.MaxSI, arith.MaxUI)) else "lt")
    return arith.Select(new.emit(arith.CmpI(predicate, op.lhs, op.rhs)), op.lhs, op.rhs)


# Shifts


def _shifted(b: Builder, pair: Value, counts: Value, is_left: bool, may_be_zero: bool) -> Value:
    """The bits that leave the `near` half enter the `far` one."""
    (low, high), count = _halves(b, pair), _half(b, counts, 0)
    zero, width = count.constants(0, count.element.width)
    is_long = count.test("uge", width)
    onward, back = (arith.ShLI, arith.ShRUI) if is_left else (arith.ShRUI, arith.ShLI)
    near = low if is_left else high
    kept = [is_long.select(zero, half.apply(onward, count)) for half in (low, high)[: 2 - is_left]]
    spilled = near.apply(back, width - is_long.select(width, count))
    if may_be_zero:  # a shift by the whole width is poison
        spilled = count.test("eq", zero).select(zero, spilled)
    moved = near.apply(onward, count - width)
    if is_left:
        far = is_long.select(zero, high << count)
        return _pair(kept[0], is_long.select(moved, spilled) | far)
    return _pair(kept[0] | is_long.select(moved, spilled), kept[1])


@emulations.on(arith.ShLI, arith.ShRUI)
def shift_halves(op: arith.IntBinary, new: Converter) -> Replacement:
    return _shifted(new, new[op.lhs], new[op.rhs], isinstance(op, arith.ShLI), not op.rhs.const)


@emulations.on(arith.ShRSI)
def shift_in_sign(op: arith.ShRSI, new: Converter) -> Replacement:
    """The logical shift, with copies of the sign shifted left into the gap."""
    pair, counts = new[op.lhs], new[op.rhs]
    high, count = _half(new, pair, 1), _half(new, counts, 0)
    zero = count.constant(0)
    signs = _extended(_as_plain(high.test("slt", zero)), high.element, is_signed=True)
    gap = _extended(_as_plain(count.constant(2 * high.element.width) - count), high.element, False)
    filling = _shifted(new, signs, gap, is_left=True, may_be_zero=False)
    logical = _shifted(new, pair, counts, is_left=False, may_be_zero=False)
    shifted = _bitwise(new, arith.OrI, logical, filling)
    return _selected(_as_plain(count.test("eq", zero)), pair, shifted)


# Conversions


def _extended(x: Term, half: Type, is_signed: bool) -> Value:
    low = _as_half(x)
    if low.element is not half:
        kind, type = arith.ExtSI if is_signed else arith.ExtUI, low.value.type
        low = low.of(x.b.fold(kind(low.value, type=type.with_element_type(half))))
    return _pair(low, low.test("slt", 0).cast(arith.ExtSI, half)) if is_signed else _pair(low)


@emulations.on(arith.ExtSI, arith.ExtUI)
def extend_to_halves(op: arith.Extension, new: Converter) -> Replacement:
    half = new.type(op.type).element_type
    return _extended(Term(new, new[op.input]), half, isinstance(op, arith.ExtSI))


@emulations.on(arith.TruncI)
def truncate_low_half(op: arith.TruncI, new: Converter) -> Replacement:
    low, type = _as_plain(_half(new, new[op.input], 0)).value, new.type(op.type)
    return low if low.type is type else new.fold(arith.TruncI(low, type=type))


@emulations.on(arith.IndexConversion)
def cast_low_half(op: arith.IndexConversion, new: Converter) -> Replacement:
    """An index is no wider than the widest integer of its target."""
    if isinstance(op.type, MemRefType):
        return None
    if op.type.element_type is INDEX:
        return _as_plain(_half(new, new[op.input], 0)).cast(type(op), INDEX).value
    half = new.type(op.type).element_type
    low = Term(new, new[op.input]).cast(type(op), half)
    return _extended(low, half, isinstance(op, arith.IndexCast))


def _to_float(b: Builder, pair: Value, element: Type) -> Term:
    low, high = [_as_plain(half) for half in _halves(b, pair)]
    is_short, width = high.test("eq", 0), high.element.width
    short = low.cast(arith.UIToFP, element)
    unit = short.format.from_int(1 << width)
    if short.format.precision >= width or unit.is_inf:  # then only the sum is rounded
        return is_short.select(
            short, short + high.cast(arith.UIToFP, element) * short.constant(unit)
        )
    # The leading bits, of which the last also stands for all that follow.
    count = (high | 1).apply(math.CountLeadingZeros)
    rest = high.constant(width - 1) - count
    leading = high << count | low >> 1 >> rest | (low << count).apply(arith.MinUI, 1)
    scale = (high.constant(1) << rest).cast(arith.UIToFP, element)
    return is_short.select(short, leading.cast(arith.UIToFP, element) * scale * 2)


@emulations.on(arith.IntToFloat)
def convert_halves(op: arith.IntToFloat, new: Converter) -> Replacement:
    pair, element = new[op.input], op.type.element_type
    if isinstance(op, arith.UIToFP):
        return _to_float(new, pair, element).value
    zero = zeros(new, pair.type)
    is_negative = _compared(new, "slt", pair, zero)
    size = _to_float(new, _selected(is_negative, _difference(new, zero, pair), pair), element)
    return is_negative.select(-size, size).value


def _from_float(x: Term, half: Type) -> Value:
    unit = x.constant(x.format.from_int(1 << half.width))
    high = (x / unit).cast(arith.FPToUI, half)
    low = x.apply(arith.RemF, unit).cast(arith.FPToUI, half)
    high, low = _as_half(high), _as_half(low)
    return _pair(low, high)


@emulations.on(arith.FloatToInt)
def convert_to_halves(op: arith.FloatToInt, new: Converter) -> Replacement:
    x, type = Term(new, new[op.input]), new.type(op.type)
    if isinstance(op, arith.FPToUI):
        return _from_float(x, type.element_type)
    origin, zero = x.constant(0), zeros(new, type)
    is_negative = x.test("olt", origin)
    size = _from_float(is_negative.select(-x, x), type.element_type)
    return _selected(is_negative, _difference(new, zero, size), size)
