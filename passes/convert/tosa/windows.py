"""Lowers the poolings, and what convolutions share with them."""

from __future__ import annotations

from pyopt.dialects import arith, linalg, math, tensor, tosa
from pyopt.dialects.tosa.checks import zero_point
from pyopt.hints import Sequence
from pyopt.ir import (
    DYNAMIC,
    I8,
    I32,
    I64,
    INDEX,
    DenseElementsAttr,
    Float,
    FloatType,
    Operation,
    TensorType,
    Type,
    Value,
    VectorType,
)
from pyopt.passes.convert.tosa.common import (
    extreme,
    is_lowerable,
    is_unsigned,
    named,
    scale,
    zero_point_term,
)
from pyopt.rewrite import Builder, Converter, PatternSet, Replacement
from pyopt.transforms.building import elements as e
from pyopt.transforms.building.tensors import empty, update
from pyopt.transforms.building.terms import Term

lowerings = PatternSet()


def padded(b: Builder, image: Value, pad: Sequence[int], number: int | Float | Value) -> Value:
    """`number` may be a zero point."""
    if not any(pad):
        return image
    element = image.type.element_type
    if isinstance(number, Value):
        value = zero_point_term(b, number, element).value
    else:
        value = arith.constant(b, number, element)
    return b.emit(tensor.Pad.of(image, [0, *pad[::2], 0], [0, *pad[1::2], 0], value))


def window_count(size: Term, kernel: Term, window: tosa.Window) -> Value:
    one = size.constant(1)
    size = size + window.low + window.high
    gaps = kernel - one
    travel = size - (one.constant(window.dilation) * gaps + one)
    return (travel.apply(arith.DivUI, window.stride) + one).value


def sliding_op(
    name: str, inputs: Sequence[Value], init: Value, op: tosa.Pooling | tosa.Convolution
) -> Operation:
    """The linalg op called `name`, with the strides and dilations of `op`."""
    kind = VectorType if isinstance(op, tosa.Pooling) else TensorType
    type = kind([len(op.stride)], I64)
    steps = {"strides": op.stride, "dilations": [window.dilation for window in op.windows]}
    attrs = {key: DenseElementsAttr.from_values(type, value) for key, value in steps.items()}
    return named(name)(inputs, [init], attrs=attrs)


def _pooled_sizes(op: tosa.Pooling, new: Converter) -> list[Value]:
    sizes = []
    for dim in [dim for dim, size in enumerate(op.type.shape) if size == DYNAMIC]:
        size = e.query_size(new, new[op.input], dim)
        if dim in (1, 2):
            window = op.windows[dim - 1]
            size = window_count(Term(new, size), e.number(new, window.kernel, INDEX), window)
        sizes.append(size)
    return sizes


def _pool_operands(
    op: tosa.Pooling, new: Converter, sizes: Sequence[Value], start: int | Float, element: Type
) -> tuple[list[Value], Value]:
    image = padded(new, new[op.input], op.pad, start)
    value = arith.constant(new, start, element)
    blank = e.blank(new, op.type.with_element_type(element), sizes)
    init = new.emit(linalg.Fill([value], [blank]))
    return [image, empty(new, op.kernel, element)], init


@lowerings.on(tosa.MaxPool2D)
def lower_max_pool(op: tosa.MaxPool2D, new: Converter) -> Replacement:
    def skip_nan(x: Term, _: Term, best: Term) -> Term:
        greater = best.apply(arith.MaximumF, x)
        return x.test("uno", x).select(best, greater)

    if not is_lowerable(op):
        return None
    element, start = new.type(op.type).element_type, extreme(new, op.input, True)
    inputs, init = _pool_operands(op, new, _pooled_sizes(op, new), start, element)
    name = "pooling_nhwc_max_unsigned" if is_unsigned(op.input) else "pooling_nhwc_max"
    pool = new.insert(sliding_op(name, inputs, init, op))
    if op.nan_mode != "IGNORE" or not isinstance(element, FloatType):
        return pool.result
    assert isinstance(pool, linalg.Structured)
    *indexed, output = zip(pool.operands, pool.maps)
    new.erase(pool)
    return update(new, indexed, output, skip_nan)


@lowerings.on(tosa.AvgPool2D)
def lower_average_pool(op: tosa.AvgPool2D, new: Converter) -> Replacement:
    def covered(dim: int, zero: Term) -> Term:
        """How many pixels of the window are not padding."""
        window = op.windows[dim - 1]
        stride, count = zero.constants(window.stride, window.kernel)
        before = e.position(new, dim)
        after = lasts[dim - 1] - before
        for room, pad in ((before * stride, window.low), (after * stride, window.high)):
            if pad:
                count += (room - pad).apply(arith.MinSI, zero)
        return one.apply(arith.MaxSI, count)

    def average(total: Term, out: Term) -> Term:
        zero = one.constant(0)
        count = (covered(1, zero) * covered(2, zero)).convert(I32)
        if total.is_float:
            return (total / count.convert(total.element)).convert(out.element)
        if zero_point(op.input_zp) != 0:
            total -= count * zero_point_term(new, op.input_zp)
        mean = _divide(total, count)
        if zero_point(op.output_zp) != 0:
            mean += zero_point_term(new, op.output_zp)
        return e.clamp(mean, *mean.constants(*e.signed_range(out.element))).resize(out.element)

    if not is_lowerable(op) or is_unsigned(op.input):
        return None
    sizes = _pooled_sizes(op, new)
    sums = new.emit(
        sliding_op("pooling_nhwc_sum", *_pool_operands(op, new, sizes, 0, op.acc_type), op)
    )
    counts = [Term(new, e.query_size(new, sums, dim)) for dim in (1, 2)]
    one = e.number(new, 1, INDEX)
    lasts = [count - one for count in counts]
    return update(new, [e.whole(sums)], e.whole(e.blank(new, op.type, sizes)), average)


def _divide(total: Term, count: Term) -> Term:
    """Scales by the reciprocal that the specification prescribes."""
    one, word = count.constants(1, 32)
    bits = word - (count - one).apply(math.CountLeadingZeros)
    wide = bits.resize(I64)
    numerator = wide.constant((1 << 30) + 1) << wide
    multiplier = numerator.apply(arith.DivUI, count.resize(I64)).resize(I32)
    return scale(total, multiplier, bits.resize(I8) + 30, I32)
