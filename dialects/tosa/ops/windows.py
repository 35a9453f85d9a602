"""Convolutions and poolings. Images have their batch first and their channels last."""

from __future__ import annotations

from pyopt.define import AttrConstraint, attribute, attrs, operand, optional_attribute, result
from pyopt.define.types import any_of, exactly, f32, i32
from pyopt.dialects.tosa import checks, types
from pyopt.dialects.tosa.checks import Shape, differ, known, listed, sizes
from pyopt.dialects.tosa.ops.base import Functional, MeetsNaNs, Operator
from pyopt.dialects.tosa.types import stored_element
from pyopt.hints import Sequence
from pyopt.ir import BF16, DYNAMIC, F16, F32, I32, FloatType, IntegerType, Type, Value

_I48 = IntegerType(48)
_accumulator = attrs.type_of(
    any_of(i32, exactly(_I48, "48-bit signless integer"), exactly(F16, "16-bit float"), f32)
)
# What diagnostics call a dimension, its coordinate and its two sides.
_AXES = (
    ("depth", "d", "front", "back"),
    ("height", "y", "top", "bottom"),
    ("width", "x", "left", "right"),
)


def _numbers(count: int) -> AttrConstraint:
    return attrs.dense_i64_array.where(f"with exactly {count} elements", lambda v: len(v) == count)


def _verify_at_least(op: Operator, minimum: int, **lists: Sequence[int]) -> None:
    for name, numbers in lists.items():
        if min(numbers) < minimum:
            raise op.error(f"expect all {name} values to be >= {minimum}, got {listed(numbers)}")


def _verify_accumulator(op: Operator, given: Type) -> None:
    element = stored_element(op.operand_types[0])
    due: Sequence[Type] = ()
    if isinstance(element, IntegerType):
        name = "integer" if isinstance(op, Pooling) else f"i{element.width}"
        due = {"integer": [I32], "i8": [I32], "i16": [_I48]}.get(name, ())
    else:
        name = "f8" if str(element) in ("f8E5M2", "f8E4M3FN") else str(element)
        due = {"f8": [F16], str(F16): [F16, F32], str(BF16): [F32], str(F32): [F32]}.get(name, ())
    if due and given not in due and not (name == "f8" and isinstance(op, Pooling)):
        raise op.error(f"accumulator type for {name} tensor is not {'/'.join(map(str, due))}")


class Window:
    """How a kernel slides along one dimension."""

    def __init__(self, size: int, kernel: int, low: int, high: int, stride: int, dilation: int = 1):
        self.size, self.kernel, self.low, self.high = size, kernel, low, high
        self.stride, self.dilation = stride, dilation

    @property
    def travel(self) -> int:
        """How far the kernel can move."""
        if DYNAMIC in (self.size, self.kernel):
            return DYNAMIC
        return self.size + self.low + self.high - (self.kernel - 1) * self.dilation - 1

    @property
    def count(self) -> int:
        return DYNAMIC if self.travel == DYNAMIC else self.travel // self.stride + 1


class Sliding(Operator):
    """An op that computes a pixel from each position of a window."""

    @property
    def windows(self) -> list[Window]:
        raise NotImplementedError

    def verify_windows(self) -> None:
        if not self.type.has_rank:
            return
        windows = self.windows
        for w, given, (name, y, low, high) in zip(
            windows, self.type.shape[1:], _AXES[-len(windows) :]
        ):
            if w.travel != DYNAMIC and w.travel % w.stride:
                pads, numbers = f"pad_{low} + pad_{high}", f"{w.low} + {w.high}"
                if isinstance(self, Pooling):
                    due, got = f"+ {pads} - kernel_{y}", f"+ {numbers} - {w.kernel}"
                else:
                    due = f"- 1 + {pads} - (kernel_{name} - 1) * dilation_{y}"
                    got = f"- 1 + {numbers} - ({w.kernel} - 1) * {w.dilation}"
                raise self.error(
                    f"expected input_{name} {due} to be wholly divisible by stride_{y}, got "
                    f"({w.size} {got}) / {w.stride}"
                )
            if differ(w.count, given):
                raise self.error(
                    f"calculated output {name} did not match expected: calculated={w.count}, "
                    f"expected={given}"
                )


class Pooling(Sliding):
    """Reduces each window of each channel."""

    input: Value = operand(types.array4d)
    kernel: Sequence[int] = attribute(_numbers(2), kw_only=True)
    stride: Sequence[int] = attribute(_numbers(2), kw_only=True)
    pad: Sequence[int] = attribute(_numbers(4), kw_only=True)
    result: Value = result(types.array4d, name="output")

    @property
    def windows(self) -> list[Window]:
        image, pad = sizes(self.input, 4)[1:], self.pad
        return list(map(Window, image, self.kernel, pad[::2], pad[1::2], self.stride))

    def infer_shapes(self) -> Sequence[Shape]:
        batch, *_, channels = sizes(self.input, 4)
        return [[batch, *[window.count for window in self.windows], channels]]

    def verify_types(self) -> None:
        _verify_at_least(self, 1, kernel=self.kernel, stride=self.stride)
        _verify_at_least(self, 0, padding=self.pad)
        for w, (name, y, low, high) in zip(self.windows[::-1], _AXES[::-1]):
            if max(w.low, w.high) >= w.kernel:
                raise self.error(
                    f"expected {low}/{high} padding to be less than the {name} of the kernel, got "
                    f"pad_{low}={w.low}, pad_{high}={w.high}, kernel_{y}={w.kernel}"
                )
        self.verify_windows()


class MaxPool2D(MeetsNaNs, Pooling, name="tosa.max_pool2d"):
    """The greatest element of each window."""

    def verify_types(self) -> None:
        checks.verify_same_elements(self, self.input.type, self.type)


class AvgPool2D(Functional, Pooling, name="tosa.avg_pool2d"):
    """The mean of each window, in which padding does not count."""

    input_zp: Value = operand(types.one_zero_point)
    output_zp: Value = operand(types.one_zero_point)
    acc_type: Type = attribute(_accumulator)

    def verify(self) -> None:
        _verify_accumulator(self, self.acc_type)
        checks.verify_zero_point_type(self, "input", self.input, self.input_zp)
        checks.verify_zero_point_type(self, "output", self.result, self.output_zp)
        checks.verify_zero_points(self, input=self.input_zp, output=self.output_zp)


class Weighted(Functional):
    """Sums of products of `input - input_zp` and `weight - weight_zp`, plus a bias by channel."""

    input: Value = operand(types.array4d)
    weight: Value = operand(types.array4d)
    bias: Value = operand(types.array1d)
    input_zp: Value = operand(types.one_zero_point)
    weight_zp: Value = operand(types.one_zero_point)
    stride: Sequence[int] = attribute(_numbers(2), kw_only=True)
    acc_type: Type = attribute(_accumulator, kw_only=True)
    result: Value = result(types.array4d, name="output")

    @property
    def kernel(self) -> Sequence[int]:
        return sizes(self.weight, len(self.stride) + 2)[1:-1]

    @property
    def filter_count(self) -> int:
        return sizes(self.weight, 1)[0]

    def shape_with(self, image: Sequence[int]) -> Sequence[Shape]:
        [bias] = sizes(self.bias, 1)
        channels = known(self.filter_count, DYNAMIC if bias == 1 else bias)
        return [[sizes(self.input, 1)[0], *image, channels]]

    def verify(self) -> None:
        data, weight, bias, total = (
            stored_element(value.type) for value in (*self.operands[:3], self.result)
        )
        if isinstance(bias, FloatType) and isinstance(total, FloatType) and bias is not total:
            raise self.error(
                f"expect both bias and result to have same element type, got '{bias}' and '{total}'"
            )
        got = f"got '{data}' and '{weight}'"
        if data is not weight and {str(data), str(weight)} & {"f8E5M2", "f8E4M3FN"}:
            raise self.error(f"expect both input and weight to have same element type, {got}")
        if isinstance(data, FloatType) != isinstance(weight, FloatType):
            raise self.error(f"expect both input and weight to be float or not together, {got}")
        checks.verify_zero_point_type(self, "input", self.input, self.input_zp)
        checks.verify_zero_point_type(self, "weight", self.weight, self.weight_zp)
        checks.verify_zero_points(self, input=self.input_zp, weight=self.weight_zp)
        _verify_accumulator(self, self.acc_type)

    def verify_bias(self) -> None:
        [bias], channels = sizes(self.bias, 1), sizes(self.result, 1)[-1]
        if bias != 1 and differ(bias, channels):
            raise self.error(
                f"bias channels expected to be equal to output channels ({channels}) or 1, got "
                f"{bias}"
            )


class Convolution(Sliding, Weighted):
    """A weighted sum of each window."""

    pad: Sequence[int] = attribute(_numbers(4), kw_only=True)
    dilation: Sequence[int] = attribute(_numbers(2), kw_only=True)
    local_bound: bool = optional_attribute(attrs.boolean, default=False)

    @property
    def windows(self) -> list[Window]:
        image, pad = sizes(self.input, 5)[1:], self.pad
        return list(
            map(Window, image, self.kernel, pad[::2], pad[1::2], self.stride, self.dilation)
        )

    def infer_shapes(self) -> Sequence[Shape]:
        return self.shape_with([window.count for window in self.windows])

    def verify(self) -> None:
        _verify_at_least(self, 0, padding=self.pad)
        _verify_at_least(self, 1, stride=self.stride, dilation=self.dilation)
        self.verify_windows()
        self.verify_bias()


class Conv2D(Convolution, name="tosa.conv2d"):
    """The weights are by output channel, height, width and input channel."""


class Conv3D(Convolution, name="tosa.conv3d"):
    """The weights are by output channel, depth, height, width and input channel."""

    input: Value = operand(types.array5d)
    weight: Value = operand(types.array5d)
    stride: Sequence[int] = attribute(_numbers(3), kw_only=True)
    pad: Sequence[int] = attribute(_numbers(6), kw_only=True)
    dilation: Sequence[int] = attribute(_numbers(3), kw_only=True)
    result: Value = result(types.array5d, name="output")


class DepthwiseConv2D(Convolution, name="tosa.depthwise_conv2d"):
    """Filters each channel alone. The weights are by height, width, channel and filter."""

    @property
    def kernel(self) -> Sequence[int]:
        return sizes(self.weight, 4)[:2]

    @property
    def filter_count(self) -> int:
        *_, channels, each = sizes(self.weight, 4)
        channels = known(sizes(self.input, 4)[3], channels)
        return DYNAMIC if DYNAMIC in (channels, each) else channels * each


class TransposeConv2D(Weighted, name="tosa.transpose_conv2d"):
    """Adds a weighted copy of the kernel to the result for each pixel, `stride` apart."""

    out_pad: Sequence[int] = attribute(_numbers(4), kw_only=True)
    local_bound: bool = optional_attribute(attrs.boolean, default=False)

    @property
    def windows(self) -> list[Window]:
        image, pad = sizes(self.input, 4)[1:], self.out_pad
        return list(map(Window, image, self.kernel, pad[::2], pad[1::2], self.stride))

    def infer_shapes(self) -> Sequence[Shape]:
        return self.shape_with([_spread(window) for window in self.windows])

    def verify(self) -> None:
        if min(self.stride) < 1:
            raise self.error(f"expect all stride values to be >= 1, got [{listed(self.stride)}]")
        for w, given, (name, y, low, high) in zip(
            self.windows, sizes(self.result, 4)[1:], _AXES[1:]
        ):
            h = name[0].upper()
            for side, pad in ((low, w.low), (high, w.high)):
                if w.kernel != DYNAMIC and pad <= -w.kernel:
                    raise self.error(
                        f"expected out_pad_{side} > -K{h}, but got: out_pad_{side}={pad} and "
                        f"K{h}={w.kernel}"
                    )
            if differ(_spread(w), given):
                raise self.error(
                    f"dimension mismatch: expected O{h} == (I{h} - 1) * stride_{y} + out_pad_{low} "
                    f"+ out_pad_{high} + K{h}, but got {given} != ({w.size} - 1) * {w.stride} + "
                    f"{w.low} + {w.high} + {w.kernel}"
                )
        self.verify_bias()


def _spread(w: Window) -> int:
    return DYNAMIC if w.travel == DYNAMIC else (w.size - 1) * w.stride + w.low + w.high + w.kernel
