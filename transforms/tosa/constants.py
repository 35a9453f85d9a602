"""Computes ops on constants whose elements differ, and on shapes."""

from __future__ import annotations

from math import prod

from pyopt.dialects import tosa
from pyopt.dialects.tosa.checks import integers
from pyopt.dialects.tosa.folds import can_be_constant
from pyopt.hints import Any, Callable, Sequence
from pyopt.ir import DYNAMIC, DenseElementsAttr, Float, IntegerType, TensorType, Value
from pyopt.ir.attributes import wrap_to_type
from pyopt.ir.elements import DenseResourceAttr, element_size
from pyopt.ir.types import contiguous_strides
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.constants.known import literal_bytes

layerwise = PatternSet()
shared_reductions = PatternSet()
shapes = PatternSet()

_REDUCERS: dict[str, Callable[[list[int]], int]] = {
    "all": all,
    "any": any,
    "max": max,
    "min": min,
    "product": prod,
    "sum": sum,
}
_SIZE_RULES: dict[str, Callable[..., int | None]] = {
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mul": lambda a, b: a * b,
    "div_ceil": lambda a, b: -(-a // b) if b > 0 else None,
    "div_floor": lambda a, b: a // b if b > 0 else None,
    "mod": lambda a, b: a % b if b > 0 else None,
    "max": max,
    "min": min,
    "exp2": lambda a: 1 << a if 0 <= a < 63 else None,
    "log2_ceil": lambda a: (a - 1).bit_length() if a > 0 else None,
    "log2_floor": lambda a: a.bit_length() - 1 if a > 0 else None,
}


def _offsets(shape: Sequence[int], dims: Sequence[int]) -> list[int]:
    """The row-major positions that a loop for each of `dims` visits."""
    offsets, strides = [0], contiguous_strides(shape)
    for dim in dims:
        offsets = [start + i * strides[dim] for start in offsets for i in range(shape[dim])]
    return offsets


def transposed_constant(value: Value, perms: Sequence[int]) -> DenseElementsAttr | None:
    given, shape = value.constant, value.type.shape
    if not isinstance(given, (DenseElementsAttr, DenseResourceAttr)):
        return None
    type = TensorType([shape[dim] for dim in perms], given.type.element_type)
    if isinstance(given, DenseElementsAttr) and given.is_splat:
        return given.reshaped(type)
    data, size = bytes(literal_bytes(value) or b""), element_size(type.element_type)
    if len(data) != size * type.num_elements:
        return None
    rows, step = _offsets(shape, perms[:-1]), contiguous_strides(shape)[perms[-1]]
    moved, reach = bytearray(len(data)), step * type.shape[-1]
    for byte in range(size):
        plane = data[byte::size]
        moved[byte::size] = b"".join([plane[row : row + reach : step] for row in rows])
    return DenseElementsAttr(type, bytes(moved))


@layerwise.on(tosa.Transpose)
def transpose_constant(op: tosa.Transpose, rw: Rewriter) -> Replacement:
    if not can_be_constant(op) or not op.input.has_one_use:
        return None
    dense = transposed_constant(op.input, op.perms)
    return None if dense is None else tosa.Const(dense)


@layerwise.on(tosa.Reciprocal)
def invert_constant(op: tosa.Reciprocal, rw: Rewriter) -> Replacement:
    dense = op.input.constant
    if not isinstance(dense, DenseElementsAttr) or not op.input.has_one_use:
        return None
    inverses = [x.format.from_int(1) / x for x in dense.values() if isinstance(x, Float)]
    if not inverses or not can_be_constant(op):
        return None
    return tosa.Const(DenseElementsAttr.from_values(op.type, inverses))


@layerwise.on(tosa.Reduction)
def reduce_lone_constant(op: tosa.Reduction, rw: Rewriter) -> Replacement:
    return reduce_constant(op, rw) if op.input.has_one_use else None


@shared_reductions.on(tosa.Reduction)
def reduce_constant(op: tosa.Reduction, rw: Rewriter) -> Replacement:
    element, shape = op.type.element_type, op.input.type.shape
    if not (isinstance(element, IntegerType) and isinstance(op.input.producer, tosa.Const)):
        return None
    numbers = integers(op.input)
    if numbers is None or not can_be_constant(op):
        return None
    reduce, line = _REDUCERS[op.name.rpartition("_")[2]], _offsets(shape, [op.axis])
    starts = _offsets(shape, [dim for dim in range(len(shape)) if dim != op.axis])
    totals = [reduce([numbers[start + step] for step in line]) for start in starts]
    dense = DenseElementsAttr.from_values(op.type, [wrap_to_type(int(t), element) for t in totals])
    return tosa.Const(dense)


@shapes.on(tosa.SizeBySize, tosa.ConcatShape, tosa.SliceShape, tosa.Dim)
def evaluate_shape(op: tosa.ShapeOperator, rw: Rewriter) -> Replacement:
    lists: list[Any] = [] if isinstance(op, tosa.Dim) else list(map(integers, op.operands))
    if None in lists:
        return None
    if isinstance(op, tosa.Dim):
        sizes = [op.input.type.shape[op.axis] if op.input.type.has_rank else DYNAMIC]
    elif isinstance(op, tosa.ConcatShape):
        sizes = [size for part in lists for size in part]
    elif isinstance(op, tosa.SliceShape):
        sizes = lists[0][lists[1][0] :][: lists[2][0]]
    else:
        rule = _SIZE_RULES[op.name[5:].removesuffix("_shape")]
        sizes = [DYNAMIC if size is None else size for size in map(rule, *lists)]
    return None if DYNAMIC in sizes else tosa.const_shape(rw, sizes)
