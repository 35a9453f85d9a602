"""The folds of the tosa dialect. Only constants that are one number throughout are computed."""

from __future__ import annotations

from pyopt.dialects import tosa
from pyopt.dialects.tosa import numbers
from pyopt.dialects.tosa.checks import integers, zero_point
from pyopt.ir import (
    DYNAMIC,
    I8,
    I16,
    Attribute,
    DenseElementsAttr,
    ElementsAttr,
    Float,
    FloatType,
    IntegerType,
    Operation,
    Type,
    Value,
    declare_dialect,
)
from pyopt.rewrite import Folded, folds


def materialize_constant(value: Attribute, type: Type) -> Operation | None:
    if isinstance(type, tosa.ShapeType) and isinstance(value, DenseElementsAttr):
        return tosa.ConstShape(value, type=type)
    return tosa.Const(value, type=type) if isinstance(value, ElementsAttr) else None


declare_dialect("tosa").materialize_constant = materialize_constant


def can_be_constant(op: Operation) -> bool:
    return op.type.has_static_shape and isinstance(op.type.element_type, (IntegerType, FloatType))


def _filled(op: Operation, number: int | Float | None) -> Folded:
    if number is None or not can_be_constant(op):
        return None
    return DenseElementsAttr.splat(op.type, number)


def _itself(op: Operation, value: Value) -> Value | None:
    return value if value.type is op.type else None


def _is(value: Value, number: int) -> bool:
    """Whether `value` is filled with `number`. The specification leaves the sign of 0 open."""
    known = value.const
    return float(known) == number if isinstance(known, Float) else known == number


def _computed(op: tosa.Binary | tosa.Comparison | tosa.Mul) -> Folded:
    a, b = op.lhs.const, op.rhs.const
    if a is None or b is None or not can_be_constant(op):
        return None
    return _filled(op, numbers.combine(op, a, b))


def _without_neutral(op: Operation, neutral: int, commutes: bool) -> Value | None:
    lhs, rhs = op.operands[:2]
    for kept, other in ((lhs, rhs), (rhs, lhs))[: 1 + commutes]:
        may_stretch = any(
            a == DYNAMIC and b != 1 for a, b in zip(kept.type.shape, other.type.shape)
        )
        if kept.type is op.type and _is(other, neutral) and _is_plain(op) and not may_stretch:
            return kept
    return None


def _is_plain(op: Operation) -> bool:
    return isinstance(op.type.element_type, (IntegerType, FloatType))


@folds.on(tosa.Add, tosa.Sub)
def fold_sum(op: tosa.Add | tosa.Sub) -> Folded:
    return _without_neutral(op, 0, isinstance(op, tosa.Add)) or _computed(op)


@folds.on(tosa.Mul)
def fold_mul(op: tosa.Mul) -> Folded:
    """Not 0 * x for floats, where x may be infinite or a NaN."""
    is_float = isinstance(op.type.element_type, FloatType)
    shift = 0 if is_float else op.shift.const
    if not isinstance(shift, int) or shift < 0:
        return None
    if not is_float and (_is(op.lhs, 0) or _is(op.rhs, 0)):
        return _filled(op, 0)
    return _without_neutral(op, 1 << shift, True) or _computed(op)


@folds.on(tosa.IntDiv)
def fold_division(op: tosa.IntDiv) -> Folded:
    if op.lhs.type is not op.rhs.type:
        return None
    return _filled(op, 0) if _is(op.lhs, 0) else _without_neutral(op, 1, False) or _computed(op)


@folds.on(tosa.Comparison)
def fold_comparison(op: tosa.Comparison) -> Folded:
    is_exact = isinstance(op.lhs.type.element_type, IntegerType)
    if isinstance(op, tosa.Equal) and op.lhs is op.rhs and is_exact:
        return _filled(op, 1)
    return _computed(op)


@folds.on(tosa.Cast)
def fold_cast(op: tosa.Cast) -> Folded:
    number = op.input.const
    if op.input.type is op.type or number is None or not can_be_constant(op):
        return _itself(op, op.input)
    return _filled(op, numbers.converted(number, op.type.element_type))


@folds.on(tosa.Reciprocal)
def fold_reciprocal(op: tosa.Reciprocal) -> Folded:
    number = op.input.const
    return _filled(op, number.format.from_int(1) / number) if isinstance(number, Float) else None


@folds.on(tosa.Abs)
def fold_abs(op: tosa.Abs) -> Folded:
    return _itself(op, op.input) if isinstance(op.input.producer, tosa.Abs) else None


@folds.on(tosa.Negate)
def fold_negate(op: tosa.Negate) -> Folded:
    """Not for narrow integers, of which the least saturates."""
    inner = op.input.producer
    if not isinstance(inner, tosa.Negate) or tosa.stored_element(op.type) in (I8, I16):
        return None
    points = op.input_zp, op.output_zp, inner.input_zp, inner.output_zp
    return _itself(op, inner.input) if all(zero_point(point) == 0 for point in points) else None


@folds.on(tosa.Select)
def fold_select(op: tosa.Select) -> Folded:
    if not all(type.has_static_shape and type.shape == op.type.shape for type in op.operand_types):
        return None
    choice = 1 if op.on_true is op.on_false else op.condition.const
    return None if choice is None else _itself(op, op.on_true if choice else op.on_false)


@folds.on(tosa.ArgMax)
def fold_argmax(op: tosa.ArgMax) -> Folded:
    source = op.input.type
    return _filled(op, 0) if source.has_static_shape and source.shape[op.axis] == 1 else None


@folds.on(tosa.Reduction)
def fold_reduction(op: tosa.Reduction) -> Folded:
    source = op.input.type
    return _itself(op, op.input) if source.has_rank and source.shape[op.axis] == 1 else None


@folds.on(tosa.Reverse)
def fold_reverse(op: tosa.Reverse) -> Folded:
    source = op.input.type
    if op.input.const is not None:
        return _filled(op, op.input.const)
    return _itself(op, op.input) if source.has_rank and source.shape[op.axis] == 1 else None


@folds.on(tosa.Concat)
def fold_concat(op: tosa.Concat) -> Folded:
    parts: list[Value] = []
    for part in op.inputs:
        inner = part.producer
        parts += (
            inner.inputs if isinstance(inner, tosa.Concat) and inner.axis == op.axis else [part]
        )
    if parts == list(op.inputs):
        return None
    op.set_operands(parts)
    return op


@folds.on(tosa.Reshape)
def fold_reshape(op: tosa.Reshape) -> Folded:
    source, inner = op.input, op.input.producer
    if not (source.type.has_rank and op.type.has_rank):
        return None
    if source.type is op.type and op.type.shape.count(DYNAMIC) < 2:
        return source
    if isinstance(inner, tosa.Reshape):
        op.input = inner.input
        return op
    dense = source.constant
    if isinstance(dense, DenseElementsAttr) and can_be_constant(op):
        return dense.reshaped(op.type) if dense.is_splat or source.has_one_use else None
    return None


@folds.on(tosa.Pad)
def fold_pad(op: tosa.Pad) -> Folded:
    return _itself(op, op.input) if op.padding.const == 0 else None


@folds.on(tosa.Tile)
def fold_tile(op: tosa.Tile) -> Folded:
    return _itself(op, op.input) if op.multiples.const == 1 else None


@folds.on(tosa.Resize)
def fold_resize(op: tosa.Resize) -> Folded:
    is_same = all(n == d and not offset and not border for n, d, offset, border in op.axes)
    return _itself(op, op.input) if op.axes and is_same else None


@folds.on(tosa.Slice)
def fold_slice(op: tosa.Slice) -> Folded:
    source, starts = op.input, integers(op.start)
    if source.type is op.type and op.type.has_static_shape:
        return source
    dense = source.constant
    if not isinstance(dense, DenseElementsAttr) or not can_be_constant(op):
        return None
    if dense.is_splat:
        return dense.reshaped(op.type)
    if starts is None or op.type.num_elements != 1:
        return None
    position = 0
    for start, size in zip(starts, source.type.shape):
        if not 0 <= start < size:
            return None
        position = position * size + start
    return DenseElementsAttr.splat(op.type, dense.element(position))


@folds.on(tosa.Transpose)
def fold_transpose(op: tosa.Transpose) -> Folded:
    if op.input.const is not None and can_be_constant(op):
        return _filled(op, op.input.const)
    return _itself(op, op.input) if list(op.perms) == sorted(op.perms) else None
