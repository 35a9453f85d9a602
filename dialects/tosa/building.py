"""Shorthands for inserting constants and the ops that take a shape."""

from __future__ import annotations

from pyopt.dialects.tosa.ops import Const, ConstShape, Pad, Reshape, Slice, Transpose
from pyopt.dialects.tosa.types import ShapeType
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.ir import DYNAMIC, INDEX, DenseElementsAttr, FloatType, TensorType, Type, Value

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


def sizes_attr(sizes: Sequence[int]) -> DenseElementsAttr:
    """A shape as tosa writes it, with -1 for an unknown size."""
    numbers = [-1 if size == DYNAMIC else size for size in sizes]
    return DenseElementsAttr.from_values(TensorType([len(sizes)], INDEX), numbers)


def const_shape(b: Builder, sizes: Sequence[int]) -> Value:
    return b.emit(ConstShape(sizes_attr(sizes), type=ShapeType(len(sizes))))


def filled(b: Builder, number: int, type: Type) -> Value:
    element = type.element_type
    value = element.format.from_int(number) if isinstance(element, FloatType) else number
    return b.emit(Const(DenseElementsAttr.splat(type, value)))


def scalar(b: Builder, number: int, element: Type, rank: int = 1) -> Value:
    """A constant tensor with one element."""
    return filled(b, number, TensorType([1] * rank, element))


def reshape(b: Builder, source: Value, sizes: Sequence[int]) -> Value:
    type = TensorType(sizes, source.type.element_type)
    return b.emit(Reshape(source, const_shape(b, sizes), type=type))


def with_rank(b: Builder, source: Value, rank: int) -> Value:
    """`source` with leading dimensions of size 1."""
    missing = rank - source.type.rank
    return reshape(b, source, [1] * missing + list(source.type.shape)) if missing else source


def transpose(b: Builder, source: Value, perms: Sequence[int]) -> Value:
    type = TensorType([source.type.shape[dim] for dim in perms], source.type.element_type)
    return b.emit(Transpose(source, perms, type=type))


def inferred(b: Builder, op: Pad | Slice) -> Value:
    """Inserts an op that was given its input's type, with the shape that it really has."""
    [shape] = op.infer_shapes()
    if shape is not None:
        op.result.type = TensorType(shape, op.type.element_type)
    return b.emit(op)
