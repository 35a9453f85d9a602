"""Turns a convolution into Winograd's transforms around a batch of matrix products."""

from __future__ import annotations

from pyopt.dialects import arith, linalg, tensor
from pyopt.hints import Sequence
from pyopt.ir import FloatType, Operation, TensorType, Value
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.linalg.winograd.matrices import Algorithm
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.tensor.padding import corner, pad_to

_TILE_GROUPS = [[0, 1], [2, 3, 4], [5]]


def _with_sides(b: Builder, images: Value, sides: Sequence[int]) -> Value:
    """`images` cut down, or padded with zeros, to a height and width."""
    batch, *old, channels = images.type.shape
    if any(size > side for size, side in zip(old, sides)):
        images = corner(b, images, [batch, *map(min, old, sides), channels]).result
    if list(images.type.shape[1:3]) == sides:
        return images
    zero = arith.constant(b, 0, images.type.element_type)
    return pad_to(b, images, [batch, *sides, channels], zero).result


def _multiply(b: Builder, filters: Value, tiles: Value, output: Value) -> Value:
    """Sums over the channels, for each element of a tile."""
    rhs = b.emit(tensor.CollapseShape(filters, [[0, 1], [2], [3]]))
    lhs = b.emit(tensor.CollapseShape(tiles, _TILE_GROUPS))
    element, count = output.type.element_type, output.type.shape[3]
    empty = b.emit(tensor.Empty.of([*lhs.type.shape[:2], count], element))
    zeros = b.emit(linalg.Fill([arith.constant(b, 0, element)], [empty]))
    product, shape = b.emit(linalg.BatchMatmul([lhs, rhs], [zeros])), [*tiles.type.shape[:5], count]
    return b.emit(tensor.ExpandShape.of(product, _TILE_GROUPS, shape, TensorType(shape, element)))


def by_winograd(op: linalg.Convolution, rw: Rewriter, fmr: str) -> Operation | Refusal:
    """Replaces a linalg.conv_2d_nhwc_fhwc, and returns the op that gives its result."""
    image, filter, output = op.operands
    algorithm = Algorithm.of_mlir(*map(int, fmr.split("_")[1:]))
    count, *window, channels = filter.type.shape
    for type in op.operand_types:
        is_real = isinstance(type.element_type, FloatType)
        if not (isinstance(type, TensorType) and type.has_static_shape and is_real):
            return Refusal("its operands are not tensors of floats, of static sizes")
    if set(op.steps) != {(1, 1)}:
        return Refusal("it has strides or dilations")
    if set(window) - {1} != {algorithm.r}:
        return Refusal(f"the sides of its filter are not {algorithm.r}, or that and 1")
    steps = [1 if size == 1 else algorithm.m for size in window]
    tile = [step + size - 1 for step, size in zip(steps, window)]
    counts = [-(-size // step) for size, step in zip(output.type.shape[1:], steps)]
    sides = [number * step for number, step in zip(counts, steps)]

    rw.before(op)
    empty = rw.emit(tensor.Empty.of([*tile, channels, count], filter.type.element_type))
    filters = rw.emit(linalg.WinogradFilterTransform(filter, empty, fmr, type=empty.type))
    image = _with_sides(rw, image, [side + size - 1 for side, size in zip(sides, window)])
    shape = [*tile, *counts, image.type.shape[0], channels]
    empty = rw.emit(tensor.Empty.of(shape, image.type.element_type))
    tiles = rw.emit(linalg.WinogradInputTransform(image, empty, fmr, type=empty.type))
    products, dest = _multiply(rw, filters, tiles, output), _with_sides(rw, output, sides)
    last: Operation = rw.insert(linalg.WinogradOutputTransform(products, dest, fmr, type=dest.type))
    if dest is not output:
        last = corner(rw, last.result, output.type.shape)
    rw.replace(op, last)
    return last
