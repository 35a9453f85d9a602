"""Lowers convolutions, products of matrices and transposes to named linalg ops."""

from __future__ import annotations

from pyopt.dialects import arith, linalg, tensor, tosa
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, AffineMap, TensorType, Type, Value
from pyopt.ir.affine.expr import as_expr
from pyopt.passes.convert.tosa.common import (
    choices,
    has_zero_points,
    is_lowerable,
    is_unsigned,
    named,
    zero_point_term,
)
from pyopt.passes.convert.tosa.windows import padded, sliding_op, window_count
from pyopt.rewrite import Converter, PatternSet, Replacement
from pyopt.transforms.building import elements as e
from pyopt.transforms.building.tensors import Indexed, empty, update
from pyopt.transforms.building.terms import Term

lowerings = PatternSet()


def _zero_points(op: tosa.Convolution | tosa.MatMul, new: Converter) -> list[Value]:
    """The further inputs of a quantized op; none for a plain one."""
    points = op.operands[-2:] if has_zero_points(op) else []
    return [zero_point_term(new, point).value for point in points]


def _result_sizes(op: tosa.Convolution, new: Converter) -> list[Value]:
    """The dynamic sizes, but for that of a depthwise op's channels."""
    is_depthwise, shape = isinstance(op, tosa.DepthwiseConv2D), op.type.shape
    sizes = []
    for dim, window in enumerate(op.windows, 1):
        if shape[dim] == DYNAMIC:
            size = Term(new, e.query_size(new, op.input, dim))
            kernel = Term(new, e.query_size(new, op.weight, dim - is_depthwise))
            sizes.append(window_count(size, kernel, window))
    batch = e.sizes_due(new, op.type, [(op.input, 0)])
    has_filters = shape[-1] == DYNAMIC and not is_depthwise
    return batch + sizes + ([e.query_size(new, op.weight, 0)] if has_filters else [])


def _bias(op: tosa.Convolution) -> Indexed:
    map = AffineMap.minor_identity(op.type.rank, 1)
    return op.bias, map.with_results([as_expr(0)]) if op.bias.type.shape == (1,) else map


def _as(new: Converter, value: Value, element: Type) -> Value:
    if value.type.element_type is element:
        return value
    return new.emit(tosa.Cast(value, type=value.type.with_element_type(element)))


@lowerings.on(tosa.Conv2D, tosa.Conv3D)
def lower_convolution(op: tosa.Convolution, new: Converter) -> Replacement:
    if not is_lowerable(op) or is_unsigned(op.input) or is_unsigned(op.weight):
        return None
    sizes, image, weight = (
        _result_sizes(op, new),
        padded(new, op.input, op.pad, op.input_zp),
        op.weight,
    )
    name = "conv_2d_nhwc_fhwc"
    if isinstance(op, tosa.Conv3D) or choices(new).filters_last:
        name = "conv_3d_ndhwc_dhwcf" if isinstance(op, tosa.Conv3D) else "conv_2d_nhwc_hwcf"
        weight = tosa.transpose(new, weight, [*range(1, op.type.rank), 0])
    blank = e.blank(new, op.type.with_element_type(op.acc_type), sizes)
    init = update(new, [_bias(op)], e.whole(blank), lambda x, out: x.convert(out.element))
    points = _zero_points(op, new)
    sums = new.emit(sliding_op(name + "_q" * bool(points), [image, weight, *points], init, op))
    return _as(new, sums, op.type.element_type)


@lowerings.on(tosa.DepthwiseConv2D)
def lower_depthwise(op: tosa.DepthwiseConv2D, new: Converter) -> Replacement:
    if not is_lowerable(op) or not op.weight.type.has_static_shape or is_unsigned(op.input):
        return None
    sizes, image = _result_sizes(op, new), padded(new, op.input, op.pad, op.input_zp)
    pixels, element = op.type.shape[:3], op.type.element_type
    split = TensorType([*pixels, *op.weight.type.shape[2:]], op.acc_type)
    type = TensorType([*pixels, split.shape[3] * split.shape[4]], element)
    init = e.fill(new, e.blank(new, split, sizes), 0)
    output, points = e.whole(e.blank(new, type, sizes)), _zero_points(op, new)
    name = "depthwise_conv_2d_nhwc_hwcm" + "_q" * bool(points)
    sums = _as(new, new.emit(sliding_op(name, [image, op.weight, *points], init, op)), element)
    sums = new.emit(tensor.CollapseShape.of(sums, [[0], [1], [2], [3, 4]], type))
    inputs: Sequence[Indexed] = [_bias(op), e.whole(sums)]
    result = update(new, inputs, output, lambda bias, x, _: bias.convert(element) + x)
    return tensor.cast_to(new, result, op.type)


@lowerings.on(tosa.MatMul)
def lower_matmul(op: tosa.MatMul, new: Converter) -> Replacement:
    if not is_lowerable(op):
        return None
    sizes = e.sizes_due(new, op.type, [(op.a, 0), (op.a, 1), (op.b, 2)])
    zero = arith.constant(new, 0, op.type.element_type)
    init = new.emit(linalg.Fill([zero], [e.blank(new, op.type, sizes)]))
    points = _zero_points(op, new)
    kind = named("quantized_batch_matmul") if points else linalg.BatchMatmul
    return kind([op.a, op.b, *points], [init])


@lowerings.on(tosa.Transpose)
def lower_transpose(op: tosa.Transpose, new: Converter) -> Replacement:
    if not op.input.type.has_rank:
        return None
    sizes = tensor.mixed_sizes(new, op.input)
    init = empty(new, [sizes[dim] for dim in op.perms], op.type.element_type)
    return tensor.cast_to(new, new.emit(linalg.Transpose(op.input, init, op.perms)), op.type)
