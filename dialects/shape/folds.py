"""The folds of the shape dialect."""

from __future__ import annotations

from pyopt.dialects import arith, shape
from pyopt.hints import Sequence
from pyopt.ir import (
    DYNAMIC,
    INDEX,
    Attribute,
    DenseElementsAttr,
    IntegerAttr,
    Operation,
    ShapedType,
    Type,
    Value,
    bool_attr,
    declare_dialect,
)
from pyopt.rewrite import Folded, folds


def materialize_constant(value: Attribute, type: Type) -> Operation | None:
    if isinstance(value, DenseElementsAttr) and type in (value.type, shape.ShapeType()):
        return shape.ConstShape(value, type=type)
    if isinstance(value, IntegerAttr) and isinstance(type, shape.SizeType):
        return shape.ConstSize(value.value)
    if isinstance(value, IntegerAttr) and isinstance(type, shape.WitnessType):
        return shape.ConstWitness(bool(value.value))
    return arith.Constant(value) if value.type is type else None


declare_dialect("shape").materialize_constant = materialize_constant


def extents(value: Value) -> list[int] | None:
    return value.constant.integers() if isinstance(value.constant, DenseElementsAttr) else None


def number(value: Value) -> int | None:
    return value.constant.value if isinstance(value.constant, IntegerAttr) else None


def _size(number: int | None) -> Folded:
    return None if number is None else IntegerAttr(number, INDEX)


def _shape(sizes: Sequence[int] | None) -> Attribute | None:
    return None if sizes is None else shape.extents_attribute(sizes)


def broadcast(shapes: Sequence[Sequence[int]]) -> list[int] | None:
    """The shape that all are sure to be broadcast to; DYNAMIC sizes may only meet 1."""
    joined = []
    for position in range(-max(map(len, shapes), default=0), 0):
        sizes = [s[position] for s in shapes if len(s) >= -position and s[position] != 1]
        if len(set(sizes)) > 1 or sizes.count(DYNAMIC) > 1:
            return None
        joined.append(sizes[0] if sizes else 1)
    return joined


def _all_extents(values: Sequence[Value]) -> list[list[int]] | None:
    known = [sizes for sizes in map(extents, values) if sizes is not None]
    return known if len(known) == len(values) else None


@folds.on(shape.Add, shape.Mul, shape.Div)
def fold_arithmetic(op: shape.Add | shape.Mul | shape.Div) -> Folded:
    a, b = number(op.lhs), number(op.rhs)
    if isinstance(op, shape.Add) and b == 0 and op.lhs.type is op.type:
        return op.lhs
    if a is None or b is None:
        return None
    if isinstance(op, shape.Div):
        return _size(a // b if b else None)
    return _size(a + b if isinstance(op, shape.Add) else a * b)


@folds.on(shape.Max, shape.Min)
def fold_extremum(op: shape.Max | shape.Min) -> Folded:
    return op.lhs if op.lhs is op.rhs else None


@folds.on(shape.IndexToSize, shape.SizeToIndex)
def fold_size_cast(op: shape.IndexToSize | shape.SizeToIndex) -> Folded:
    return op.input.constant


@folds.on(shape.Rank)
def fold_rank(op: shape.Rank) -> Folded:
    sizes = extents(op.shape)
    return None if sizes is None else _size(len(sizes))


@folds.on(shape.NumElements)
def fold_num_elements(op: shape.NumElements) -> Folded:
    sizes, product = extents(op.shape), 1
    for size in sizes or ():
        product *= size
    return None if sizes is None else _size(product)


@folds.on(shape.GetExtent, shape.Dim)
def fold_extent(op: shape.GetExtent | shape.Dim) -> Folded:
    type, position = op.operand_types[0], number(op.dim)
    if isinstance(op, shape.GetExtent):
        sizes = extents(op.shape) or []
    else:
        sizes = list(type.shape) if type.has_rank else []
    if position is None or not 0 <= position < len(sizes) or sizes[position] == DYNAMIC:
        return None
    return _size(sizes[position])


@folds.on(shape.FromExtents)
def fold_from_extents(op: shape.FromExtents) -> Folded:
    sizes = [size for size in map(number, op.extents) if size is not None]
    return _shape(sizes) if len(sizes) == len(op.extents) else None


@folds.on(shape.ToExtentTensor)
def fold_to_extent_tensor(op: shape.ToExtentTensor) -> Folded:
    return _shape(extents(op.input))


@folds.on(shape.AnyOf)
def fold_any(op: shape.AnyOf) -> Folded:
    return op.shapes[-1].constant if op.shapes else None


@folds.on(shape.Broadcast)
def fold_broadcast(op: shape.Broadcast) -> Folded:
    if len(op.shapes) == 1:
        return op.shapes[0] if op.shapes[0].type is op.type else None
    shapes = _all_extents(op.shapes)
    return _shape(broadcast(shapes)) if shapes else None


@folds.on(shape.Concat)
def fold_concat(op: shape.Concat) -> Folded:
    shapes = _all_extents(op.operands)
    return _shape(shapes[0] + shapes[1]) if shapes else None


@folds.on(shape.SplitAt)
def fold_split_at(op: shape.SplitAt) -> Folded:
    sizes, at = extents(op.shape), number(op.position)
    if sizes is None or at is None or abs(at) > len(sizes):
        return None
    return [shape.extents_attribute(sizes[:at]), shape.extents_attribute(sizes[at:])]


@folds.on(shape.ShapeEq, shape.CstrEq)
def fold_equality(op: shape.ShapeTest) -> Folded:
    shapes = _all_extents(op.shapes)
    is_equal = shapes is not None and all(sizes == shapes[0] for sizes in shapes)
    if shapes is None or (isinstance(op, shape.CstrEq) and not is_equal):
        return None  # a failing witness would lose its error
    return bool_attr(is_equal)


@folds.on(shape.IsBroadcastable)
def fold_is_broadcastable(op: shape.IsBroadcastable) -> Folded:
    return bool_attr(True) if len(op.shapes) < 2 else None


def _partly_known(value: Value) -> Sequence[int] | None:
    type = value.producer.input.type if isinstance(value.producer, shape.ShapeOf) else None
    return type.shape if isinstance(type, ShapedType) and type.has_rank else extents(value)


@folds.on(shape.CstrBroadcastable)
def fold_cstr_broadcastable(op: shape.CstrBroadcastable) -> Folded:
    others = [value for value in op.shapes if extents(value) != []]
    shapes = [sizes for sizes in map(_partly_known, others) if sizes is not None]
    holds = len(others) <= 1 or (len(shapes) == len(others) and broadcast(shapes) is not None)
    return bool_attr(True) if holds else None


@folds.on(shape.CstrRequire)
def fold_require(op: shape.CstrRequire) -> Folded:
    return op.condition.constant


@folds.on(shape.AssumingAll)
def fold_assuming_all(op: shape.AssumingAll) -> Folded:
    open_inputs = list(op.inputs)
    while open_inputs and open_inputs[-1].constant is not None:
        if not number(open_inputs.pop()):
            return bool_attr(False)
    if 0 < len(open_inputs) < len(op.inputs):
        op.set_operands(open_inputs)
        return op.result
    return None if open_inputs else bool_attr(True)
