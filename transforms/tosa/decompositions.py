"""Writes some convolutions with simpler ops."""

from __future__ import annotations

from pyopt.dialects import tosa
from pyopt.dialects.tosa.checks import zero_point
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, I8, FloatType, IntegerType, TensorType, Type, Value
from pyopt.rewrite import PatternSet, Replacement, Rewriter

transposed_convolutions = PatternSet()
pointwise_convolutions = PatternSet()


def _is_static(op: tosa.Weighted) -> bool:
    """Whether all sizes but that of the batch are."""
    images = op.input.type, op.type
    return all(type.has_rank and DYNAMIC not in type.shape[1:] for type in images) and all(
        value.type.has_static_shape for value in (op.weight, op.bias)
    )


def _mirrored(rw: Rewriter, weight: Value) -> Value:
    for axis in (1, 2):
        weight = rw.emit(tosa.Reverse(weight, axis, type=weight.type))
    return weight


def _padded(rw: Rewriter, source: Value, padding: Value, value: Value) -> Value:
    return tosa.inferred(rw, tosa.Pad(source, padding, value, type=source.type))


def _around_image(rw: Rewriter, pad: Sequence[int], rank: int = 4) -> Value:
    return tosa.const_shape(rw, [0, 0, *pad] + [0, 0] * (rank - 3))


def _zero(rw: Rewriter, like: Value) -> Value:
    return tosa.scalar(rw, 0, tosa.stored_element(like.type))


@transposed_convolutions.on(tosa.TransposeConv2D)
def transposed_to_plain(op: tosa.TransposeConv2D, rw: Rewriter) -> Replacement:
    """Without strides, it is a convolution with the mirrored kernel."""
    if max(op.stride) > 1 or not _is_static(op):
        return None
    pad = [op.kernel[side // 2] - 1 + extra for side, extra in enumerate(op.out_pad)]
    operands = op.input, _mirrored(rw, op.weight), *op.operands[2:]
    return _convolution(op, operands, pad, op.type)


def _convolution(
    op: tosa.Weighted, operands: Sequence[Value], pad: Sequence[int], type: Type
) -> tosa.Conv2D:
    image, weight, bias, input_zp, weight_zp = operands
    return tosa.Conv2D(
        image,
        weight,
        bias,
        input_zp,
        weight_zp,
        pad=pad,
        stride=[1, 1],
        dilation=[1, 1],
        acc_type=op.acc_type,
        type=type,
    )


@transposed_convolutions.on(tosa.TransposeConv2D)
def transposed_to_phases(op: tosa.TransposeConv2D, rw: Rewriter) -> Replacement:
    """Gives each position within a stride filters of its own, and interleaves their results."""
    if max(op.stride) == 1 or not _is_static(op):
        return None
    (sy, sx), (filters, kh, kw, channels) = op.stride, op.weight.type.shape
    height, width = -(-kh // sy), -(-kw // sx)
    padding = _around_image(rw, [0, -kh % sy, 0, -kw % sx])
    input_zp, weight_zp = (_copied(rw, point) for point in (op.input_zp, op.weight_zp))
    weight = _padded(rw, op.weight, padding, weight_zp)
    weight = tosa.reshape(rw, weight, [filters, height, sy, width, sx, channels])
    weight = tosa.transpose(rw, weight, [2, 4, 0, 1, 3, 5])
    weight = _mirrored(rw, tosa.reshape(rw, weight, [filters * sy * sx, height, width, channels]))

    margins = _around_image(rw, [height - 1, height - 1, width - 1, width - 1])
    image = _padded(rw, op.input, margins, input_zp)
    batch, rows, columns, _ = op.input.type.shape
    rows, columns = rows + height - 1, columns + width - 1
    bias = TensorType([filters * sy * sx], tosa.stored_element(op.bias.type))
    no_bias = tosa.filled(rw, 0, bias)
    type = TensorType([batch, rows, columns, *bias.shape], op.type.element_type)
    sums = rw.emit(_convolution(op, [image, weight, no_bias, input_zp, weight_zp], [0] * 4, type))
    sums = tosa.reshape(rw, sums, [batch, rows, columns, sy, sx, filters])
    sums = tosa.transpose(rw, sums, [0, 1, 3, 2, 4, 5])
    sums = _fitted(rw, tosa.reshape(rw, sums, [batch, rows * sy, columns * sx, filters]), op)
    return tosa.Add(sums, tosa.with_rank(rw, op.bias, 4), type=op.type)


def _copied(rw: Rewriter, point: Value) -> Value:
    """A constant is made anew, since that decides its place in the output."""
    number = zero_point(point)
    return point if number is None else tosa.scalar(rw, number, point.type.element_type)


def _fitted(rw: Rewriter, sums: Value, op: tosa.TransposeConv2D) -> Value:
    """Cuts and pads `sums` as `out_pad` says."""
    starts, sizes, pad = [0] * 4, list(sums.type.shape), []
    for dim, window in enumerate(op.windows, 1):
        starts[dim], before = max(0, -window.low), max(0, window.low)
        sizes[dim] = min(sizes[dim] - starts[dim], op.type.shape[dim] - before)
        pad += [before, op.type.shape[dim] - before - sizes[dim]]
    box = tosa.const_shape(rw, starts), tosa.const_shape(rw, sizes)
    sums = tosa.inferred(rw, tosa.Slice(sums, *box, type=sums.type))
    return _padded(rw, sums, _around_image(rw, pad), _zero(rw, sums))


@pointwise_convolutions.on(tosa.DepthwiseConv2D)
def depthwise_to_product(op: tosa.DepthwiseConv2D, rw: Rewriter) -> Replacement:
    """A kernel of one pixel multiplies each channel by its weights."""
    types, element = [*op.operand_types[:2], op.type], op.type.element_type
    points = [zero_point(op.input_zp), zero_point(op.weight_zp)]
    if max(op.stride) > 1 or tuple(op.kernel) != (1, 1) or None in points:
        return None
    if not all(
        t.has_static_shape and isinstance(t.element_type, (IntegerType, FloatType)) for t in types
    ):
        return None
    factors = [tosa.reshape(rw, op.input, [*types[0].shape, 1]), op.weight]
    for index, factor in enumerate(factors):
        if factor.type.element_type is not element:
            factors[index] = rw.emit(tosa.Cast(factor, type=factor.type.with_element_type(element)))
    for index, (factor, point) in enumerate(zip(factors, points)):
        if point:
            offset = tosa.scalar(rw, point, element, factor.type.rank)
            factors[index] = rw.emit(tosa.Sub(factor, offset, type=factor.type))
    image, weight = factors
    if any(op.pad):
        image = _padded(rw, image, _around_image(rw, op.pad, 5), _zero(rw, image))
    type = TensorType([*image.type.shape[:4], types[1].shape[3]], element)
    product = tosa.Mul(image, tosa.with_rank(rw, weight, 5), tosa.scalar(rw, 0, I8), type=type)
    sums = tosa.reshape(rw, rw.emit(product), op.type.shape)
    return tosa.Add(sums, tosa.with_rank(rw, op.bias, 4), type=op.type)
