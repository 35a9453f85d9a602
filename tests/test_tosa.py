"""Runs each tosa op against what NumPy makes of the specification."""

import math

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import pyopt

RANDOM = np.random.default_rng(0)
NAN, INF = np.nan, np.inf
IGNORE = "nan_mode = IGNORE"


class Const:
    """An operand that is a `tosa.const`. An array is an argument, and a list is a shape."""

    def __init__(self, values, dtype):
        self.array = np.array(values, dtype, ndmin=1)


def floats(*shape):
    return RANDOM.uniform(0.25, 2, shape).astype("f4")


def integers(*shape, dtype="i1"):
    return RANDOM.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape, dtype, endpoint=True)


def f32(*values):
    return np.array(values, "f4")


def i32(*values):
    return np.array(values, "i4")


def type_of(array):
    kind = {"b": "i", "u": "ui"}.get(array.dtype.kind, array.dtype.kind)
    width = 1 if array.dtype == bool else array.itemsize * 8
    return f"tensor<{''.join(f'{size}x' for size in array.shape)}{kind}{width}>"


def function(name, op, operands, expected, attrs=""):
    arguments, lines, types = [], [], []
    for index, operand in enumerate(operands):
        if isinstance(operand, list):
            types.append(f"!tosa.shape<{len(operand)}>")
            values = f"values = dense<{operand}> : tensor<{len(operand)}xindex>"
            lines.append(f"%{index} = tosa.const_shape {{{values}}} : () -> {types[-1]}")
        elif isinstance(operand, Const):
            types.append(type_of(operand.array))
            values = f"values = dense<{operand.array.tolist()}> : {types[-1]}"
            lines.append(f'%{index} = "tosa.const"() <{{{values}}}> : () -> {types[-1]}')
        else:
            types.append(type_of(operand))
            arguments.append(f"%{index}: {types[-1]}")
    results = expected if isinstance(expected, tuple) else (expected,)
    due = ", ".join(map(type_of, results))
    names = ", ".join(f"%r{index}" for index in range(len(results)))
    uses = ", ".join(f"%{index}" for index in range(len(operands)))
    lines.append(f"{names} = tosa.{op} {uses} {{{attrs}}} : ({', '.join(types)}) -> ({due})")
    body = "\n  ".join([*lines, f"return {names} : {due}"])
    return f"func.func @{name}({', '.join(arguments)}) -> ({due}) {{\n  {body}\n}}\n"


def arrays(**lists):
    return ", ".join(f"{key} = array<i64: {str(value)[1:-1]}>" for key, value in lists.items())


def scaled(x, multiplier, shift, twice=False):
    x, shift = x.astype("i8"), np.array(shift, "i8")
    nudge = np.where(x < 0, -1 << 30, 1 << 30) * (shift > 31) * twice
    return (x * multiplier + (1 << shift - 1) + nudge) >> shift


def saturated(x, dtype):
    return np.clip(x, np.iinfo(dtype).min, np.iinfo(dtype).max).astype(dtype)


def elementwise_cases():
    x, y = floats(2, 3), floats(1, 3)
    a, b, counts = integers(2, 3, dtype="i4") >> 2, i32([5], [-7]), i32([0, 1, 9])
    p, q = np.array([True, True, False, False]), np.array([True, False] * 2)
    for op in ("ceil", "floor", "exp", "log", "reciprocal", "cos", "sin", "tanh", "abs"):
        yield op, [x], getattr(np, op)(x)
    yield "rsqrt", [x], 1 / np.sqrt(x)
    yield "sigmoid", [x], 1 / (1 + np.exp(-x))
    yield "erf", [x], np.vectorize(math.erf)(x).astype("f4")
    yield "pow", [x, y], x**y
    yield "identity", [x], x
    for op in ("add", "maximum", "minimum", "equal", "greater", "greater_equal", "sub"):
        for operands in ([x, np.maximum(x[:1], y)], [a, b]):
            yield op, operands, getattr(np, op.replace("sub", "subtract"))(*operands)
    for op in ("and", "or", "xor"):
        yield f"bitwise_{op}", [a, b], getattr(np, f"bitwise_{op}")(a, b)
        yield f"logical_{op}", [p, q], getattr(np, f"logical_{op}")(p, q)
    yield "logical_not", [p], ~p
    yield "bitwise_not", [a], ~a
    yield "abs", [a], abs(a)
    yield "clz", [i32(0, 1, -1, 256)], i32(32, 31, 0, 23)
    yield "intdiv", [i32(7, -7), i32(2)], i32(3, -3)
    yield "logical_left_shift", [a, counts], a << counts
    yield "logical_right_shift", [i32(-1), i32(28)], i32(15)
    yield "arithmetic_right_shift", [a, counts], a >> counts, "round = false"
    yield "arithmetic_right_shift", [a, counts], (a + (1 << counts >> 1)) >> counts, "round = true"
    yield "select", [x > 1, x, y], np.where(x > 1, x, y)
    yield "maximum", [f32(NAN, 1, NAN), f32(2, NAN, NAN)], f32(2, 1, NAN), IGNORE
    yield "minimum", [f32(NAN, 1), f32(2, NAN)], f32(NAN, NAN)
    bounds = "min_val = 0.0 : f32, max_val = 6.0 : f32"
    yield "clamp", [f32(-1, 3, 9, NAN)], f32(0, 3, 6, NAN), bounds
    yield "clamp", [f32(-1, 3, 9, NAN)], f32(0, 3, 6, 0), f"{bounds}, {IGNORE}"
    yield "clamp", [i32(-9, 0, 9)], i32(-2, 0, 5), "min_val = -2 : i32, max_val = 5 : i32"
    yield "mul", [x, y, Const(0, "i1")], x * y
    small = np.array([-128, -1, 0, 127], "i1")
    yield "mul", [small, small, Const(0, "i1")], small.astype("i4") ** 2
    for shift in (Const(5, "i1"), np.array([5], "i1")):
        yield "mul", [a, b, shift], scaled(a, b, 5).astype("i4")
    yield "negate", [x, Const(0, "f4"), Const(0, "f4")], -x
    for point in (Const(3, "i1"), np.array([3], "i1")):
        yield "negate", [small, point, Const(-1, "i1")], saturated(2 - small.astype(int), "i1")


def cast_cases():
    x = f32(-INF, -1e10, -2.5, 0, 0.5, 1.5, 200.7, 1e10)
    for dtype in ("i1", "i2", "i4"):
        yield "cast", [x], saturated(np.rint(x.astype("f8")), dtype)
    yield "cast", [np.array([-INF, 2.5, INF], "f2")], i32(-(2**31), 2, 2**31 - 1)
    yield "cast", [x], x != 0
    yield "cast", [x], x.astype("f8")
    for source, target in (("i1", "f4"), ("i1", "i4"), ("i4", "i1"), ("i4", "?"), ("?", "i4")):
        values = i32(-200, 0, 1, 300).astype(source)
        yield "cast", [values], values.astype(target)
    yield "cast", [x > 0], (x > 0).astype("f4")


def unsigned_cases():
    x, y = np.array([0, 100, 200, 255], "u1"), np.array([128], "u1")
    yield "cast", [x], x.astype("i4")
    yield "cast", [x], x.astype("f4")
    yield "cast", [f32(-3, 100, 200, 999)], x
    yield "greater", [x, Const(128, "u1")], x > y
    yield "maximum", [x, y], np.maximum(x, y)
    yield "reduce_max", [x], x[3:], "axis = 0 : i32"
    yield "reverse", [x], x[::-1], "axis = 0 : i32"


def reduction_cases():
    x, a, axis = floats(2, 3, 4), integers(2, 3, 4), "axis = 1 : i32"
    for op, name in (("sum", "sum"), ("product", "prod"), ("max", "max"), ("min", "min")):
        for v in (x, a.astype("i4")):
            yield f"reduce_{op}", [v], getattr(v, name)(1, keepdims=True).astype(v.dtype), axis
    yield "reduce_all", [x > 0.5], (x > 0.5).all(1, keepdims=True), axis
    yield "reduce_any", [x > 1.5], (x > 1.5).any(1, keepdims=True), axis
    odd = f32([NAN, NAN], [1, NAN], [-INF, -INF])
    yield "reduce_max", [odd], f32([NAN], [NAN], [-INF]), axis
    yield "reduce_max", [odd], f32([NAN], [1], [-INF]), f"{axis}, {IGNORE}"
    yield "argmax", [a], a.argmax(1).astype("i4"), axis
    yield "argmax", [odd], i32(0, 1, 0), axis
    yield "argmax", [odd], i32(0, 0, 0), f"{axis}, {IGNORE}"
    x, y = floats(2, 2, 4), floats(2, 2, 4)
    for op, operands, z, attrs in (
        ("fft2d", [x, y], np.fft.fft2(x + 1j * y), "inverse = false"),
        ("fft2d", [x, y], np.fft.ifft2(x + 1j * y) * 8, "inverse = true"),
        ("rfft2d", [x], np.fft.rfft2(x), ""),
    ):
        yield op, operands, (z.real.astype("f4"), z.imag.astype("f4")), attrs


def layout_cases():
    x, rows = floats(2, 3, 4), i32([2, 0], [1, 2])
    yield "concat", [x, x[:, :1]], np.concatenate([x, x[:, :1]], 1), "axis = 1 : i32"
    padded = np.pad(x, [(0, 0), (1, 2), (0, 1)], constant_values=7)
    yield "pad", [x, [0, 0, 1, 2, 0, 1], Const(7, "f4")], padded
    yield "reshape", [x, [3, -1, 1, 4]], x.reshape(3, 2, 1, 4)
    yield "reverse", [x], x[:, ::-1], "axis = 1 : i32"
    yield "slice", [x, [1, 0, 1], [1, 2, -1]], x[1:, :2, 1:]
    yield "tile", [x, [2, 1, 3]], np.tile(x, (2, 1, 3))
    yield "transpose", [x], x.transpose(2, 0, 1), "perms = array<i32: 2, 0, 1>"
    yield "gather", [x, rows], x[[[0], [1]], rows]
    scattered, new = x.copy(), floats(2, 2, 4)
    scattered[[[0], [1]], rows] = new
    yield "scatter", [x, rows, new], scattered
    a, table = integers(9), integers(256)
    yield "table", [a, table], table[a.astype(int) + 128]
    a, table = integers(9, dtype="i2"), integers(513, dtype="i2")
    line = np.interp(a, np.arange(513) * 128 - 32768, table * 128.0)
    yield "table", [a, table], np.rint(line).astype("i4")


def windows_of(x, kernel, pad, stride, dilation=(1, 1, 1), fill=0):
    """By batch, position, channel and place in the window."""
    x = np.pad(x, [(0, 0), *zip(pad[::2], pad[1::2]), (0, 0)], constant_values=fill)
    spans = [(size - 1) * step + 1 for size, step in zip(kernel, dilation)]
    steps = 1, *stride, 1, *dilation[: len(kernel)]
    view = sliding_window_view(x, spans, tuple(range(1, x.ndim - 1)))
    return view[tuple(slice(None, None, step) for step in steps)]


def product_cases(make, points, total):
    operands = [Const(point, make(1).dtype) for point in points]
    accumulator = f"acc_type = {total[0]}32"

    def centred(x, w):
        return x.astype(total) - points[0], w.astype(total) - points[1]

    x, w = make(2, 3, 4), make(2, 4, 5)
    yield "matmul", [x, w, *operands], np.matmul(*centred(x, w))
    bias = make(4).astype(total)
    for op, shape, formula, steps in (
        ("conv2d", (4, 3, 2, 2), "nyxchw,fhwc->nyxf", ([1, 1, 0, 1], [2, 1], [1, 2])),
        ("conv3d", (4, 2, 2, 2, 2), "nzyxcdhw,fdhwc->nzyxf", ([1, 0] * 3, [1, 2, 1], [1, 1, 2])),
        ("depthwise_conv2d", (3, 2, 2, 2), "nyxchw,hwcm->nyxcm", ([1, 1, 0, 1], [2, 1], [1, 2])),
        ("depthwise_conv2d", (1, 1, 2, 2), "nyxchw,hwcm->nyxcm", ([1, 0, 0, 1], [1, 1], [1, 1])),
    ):
        x, w = make(2, *[5] * len(steps[1]), 2), make(*shape)
        image, weight = centred(x, w)
        kernel = shape[1:-1] if op.startswith("conv") else shape[:2]
        sums = np.einsum(formula, windows_of(image, kernel, *steps), weight)
        attrs = arrays(**dict(zip(("pad", "stride", "dilation"), steps)))
        expected = sums.reshape(*sums.shape[: x.ndim - 1], 4) + bias
        yield op, [x, w, bias, *operands], expected, f"{attrs}, {accumulator}"
    for sy, sx in ((1, 1), (2, 3)):
        x, w = make(2, 3, 2, 2), make(4, 3, 2, 2)
        image, weight = centred(x, w)
        sums = np.zeros((2, 2 * sy + 3, sx + 2, 4), total)
        for i, j in np.ndindex(3, 2):
            part = np.einsum("nc,fhwc->nhwf", image[:, i, j], weight)
            sums[:, i * sy : i * sy + 3, j * sx : j * sx + 2] += part
        expected = np.pad(sums[:, 1:], [(0, 0), (0, 1), (2, 0), (0, 0)]) + bias
        attrs = arrays(out_pad=[-1, 1, 2, 0], stride=[sy, sx])
        yield "transpose_conv2d", [x, w, bias, *operands], expected, f"{attrs}, {accumulator}"


def pooling_cases():
    x, a, steps = floats(2, 5, 4, 3), integers(2, 5, 4, 3), ([3, 2], [1, 1, 0, 1], [2, 1])
    attrs = arrays(**dict(zip(("kernel", "pad", "stride"), steps)))
    yield "max_pool2d", [a], windows_of(a, *steps, fill=-128).max((4, 5)), attrs
    holes = np.where(x > 1.9, NAN, np.where(x > 0.8, -INF, x)).astype("f4")
    seen = windows_of(holes, *steps, fill=-INF)
    yield "max_pool2d", [holes], seen.max((4, 5)), attrs
    yield "max_pool2d", [holes], np.nanmax(seen, (4, 5)), f"{attrs}, {IGNORE}"
    counts = windows_of(np.ones_like(x), *steps).sum((4, 5))
    means = windows_of(x, *steps).sum((4, 5)) / counts
    yield "avg_pool2d", [x, Const(0, "f4"), Const(0, "f4")], means, f"{attrs}, acc_type = f32"
    sums, bits = windows_of(a.astype(int) - 3, *steps).sum((4, 5)), np.ceil(np.log2(counts))
    multiplier = ((2**30 + 1) << bits.astype(int)) // counts.astype(int)
    means = saturated(scaled(sums, multiplier, bits + 30) - 5, "i1")
    yield "avg_pool2d", [a, Const(3, "i1"), Const(-5, "i1")], means, f"{attrs}, acc_type = i32"


def resize_cases():
    def resized(x, axis, n, d, offset, border, is_nearest):
        last = x.shape[axis] - 1
        pixel, rest = np.divmod(np.arange((last * n - offset + border) // d + 1) * d + offset, n)
        near, far = (x.take(np.clip(pixel + step, 0, last), axis) for step in (0, 1))
        rest = rest.reshape(-1, *[1] * (3 - axis))
        return np.where(2 * rest >= n, far, near) if is_nearest else near * (n - rest) + far * rest

    for height, width in ((3, 2), (1, 3), (1, 1)):
        for x in (floats(2, height, width, 2), integers(2, height, width, 2)):
            for mode in ("NEAREST_NEIGHBOR", "BILINEAR"):
                is_nearest = mode != "BILINEAR"
                y = resized(resized(x, 1, 4, 2, -1, 1, is_nearest), 2, 3, 1, 0, 0, is_nearest)
                if not is_nearest:
                    y = y.astype("i4") if x.dtype == "i1" else (y / 12).astype("f4")
                yield "resize", [x, [4, 2, 3, 1], [-1, 0], [1, 0]], y, f"mode = {mode}"


def rescale_cases():
    def flags(mode, **true):
        names = "scale32", "per_channel", "input_unsigned", "output_unsigned"
        texts = [f"{name} = {str(name in true).lower()}" for name in names]
        return ", ".join([*texts, f"rounding_mode = {mode}_ROUND"])

    x, multipliers, shifts = integers(40, 2, dtype="i4") >> 20, [1518500250, 1 << 30], [34, 33]
    for mode in ("SINGLE", "DOUBLE"):
        y = saturated(scaled(x, multipliers, shifts, mode == "DOUBLE") - 4, "i1")
        for make in (Const, lambda values, dtype: np.array(values, dtype, ndmin=1)):
            operands = make(multipliers, "i4"), make(shifts, "i1"), make(0, "i4"), make(-4, "i1")
            yield "rescale", [x, *operands], y, flags(mode, scale32=True, per_channel=True)
    x, fraction = integers(9), [Const(20000, "i2"), Const(14, "i1")]
    y = saturated(scaled(x.view("u1").astype(int) - 128, 20000, 14), "i1")
    points = Const(-128, "i1"), Const(0, "i1")
    yield "rescale", [x, *fraction, *points], y, flags("SINGLE", input_unsigned=True)
    y = saturated(scaled(x, 20000, 14) + 128, "u1").view("i1")
    yield "rescale", [x, *fraction, *points[::-1]], y, flags("SINGLE", output_unsigned=True)


PROGRAMS = """
tosa.variable @total = dense<0> : tensor<1xi32>
func.func @accumulate(%x: tensor<1xi32>) -> tensor<1xi32> {
  %old = tosa.variable_read @total : tensor<1xi32>
  %new = tosa.add %old, %x : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  tosa.variable_write @total, %new : tensor<1xi32>
  return %new : tensor<1xi32>
}
func.func @doubled_past(%x: tensor<1xi32>, %limit: tensor<1xi32>) -> tensor<1xi32> {
  %r = tosa.while_loop (%a = %x) : (tensor<1xi32>) -> tensor<1xi32> {
    %c = tosa.greater %limit, %a : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
    tosa.yield %c : tensor<1xi1>
  } do {
  ^bb0(%a: tensor<1xi32>):
    %b = tosa.add %a, %a : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    tosa.yield %b : tensor<1xi32>
  }
  %same = tosa.equal %r, %limit : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
  %s = tosa.cond_if %same : tensor<1xi1> -> tensor<1xi32> {
    %b = tosa.add %r, %r : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    tosa.yield %b : tensor<1xi32>
  } else {
    tosa.yield %r : tensor<1xi32>
  }
  return %s : tensor<1xi32>
}
func.func @stretched(%x: tensor<?x?xf32>, %y: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = tosa.sub %x, %y : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<*xf32>
  %s = tosa.abs %r : (tensor<*xf32>) -> tensor<?x?xf32>
  return %s : tensor<?x?xf32>
}
!data = tensor<1x2x32xf4E2M1FN>
!scales = tensor<1x2x1xf8E8M0FNU>
func.func @microscaled(%x: tensor<1x2x32xf32>) -> (tensor<1x2x32xf32>, tensor<1x2x2xf32>) {
  %d, %s = tosa.cast_to_block_scaled %x {block_size = BLOCK_SIZE_32}
    : (tensor<1x2x32xf32>) -> (!data, !scales)
  %y = tosa.cast_from_block_scaled %d, %s {block_size = BLOCK_SIZE_32}
    : (!data, !scales) -> tensor<1x2x32xf32>
  %p = tosa.matmul_t_block_scaled %d, %s, %d, %s {block_size = BLOCK_SIZE_32}
    : (!data, !scales, !data, !scales) -> tensor<1x2x2xf32>
  return %y, %p : tensor<1x2x32xf32>, tensor<1x2x2xf32>
}
!q = tensor<2x!quant.uniform<i8:f32, 0.5>>
func.func @quantized(%x: tensor<2xf32>) -> tensor<2xf32> {
  %q = quant.qcast %x : tensor<2xf32> to !q
  %r = tosa.clamp %q {min_val = 0 : i8, max_val = 5 : i8} : (!q) -> !q
  %y = quant.dcast %r : !q to tensor<2xf32>
  return %y : tensor<2xf32>
}
"""


@pytest.mark.parametrize("optimize", [False, True])
def test_programs_of_several_ops(optimize):
    compiled = pyopt.jit(PROGRAMS, optimize=optimize)
    assert [compiled.accumulate(i32(n))[0] for n in (2, 3)] == [2, 5]
    assert [compiled.doubled_past(i32(3), i32(n))[0] for n in (20, 24)] == [24, 48]
    x, y = floats(3, 1), floats(1, 2)
    np.testing.assert_array_equal(compiled.stretched(x, y), abs(x - y))
    np.testing.assert_array_equal(compiled.quantized(f32(1.5, 9)), f32(1.5, 2.5))
    scales = f32([[8], [0.25]])
    given, held = np.tile(f32(0.4, -1.4, 3.2, 7), 8), np.tile(f32(0.5, -1.5, 3, 6), 8) * scales
    values, products = compiled.microscaled(given * scales)
    np.testing.assert_array_equal(values, held)
    np.testing.assert_array_equal(products, held @ held.transpose(0, 2, 1))


GROUPS = {
    "elementwise": list(elementwise_cases()),
    "casts": list(cast_cases()),
    "unsigned": list(unsigned_cases()),
    "reductions": list(reduction_cases()),
    "layout": list(layout_cases()),
    "products": [*product_cases(floats, (0, 0), "f4"), *product_cases(integers, (3, -2), "i4")],
    "poolings": list(pooling_cases()),
    "resize": list(resize_cases()),
    "rescale": list(rescale_cases()),
}


@pytest.mark.parametrize("optimize", [False, True])
@pytest.mark.parametrize("group", GROUPS)
def test_ops_compute_what_the_specification_says(group, optimize):
    cases = {f"{case[0]}_{index}": case for index, case in enumerate(GROUPS[group])}
    text = "".join(function(name, *case) for name, case in cases.items())
    compiled = pyopt.jit(text, optimize=optimize, opt_level=2 if optimize else 0)
    for name, (_, operands, expected, *_) in cases.items():
        arguments = [np.ascontiguousarray(x) for x in operands if isinstance(x, np.ndarray)]
        got, expected = np.array(getattr(compiled, name)(*arguments)), np.array(expected)
        assert got.dtype == expected.dtype, name
        tolerance = 1e-5 * (expected.dtype.kind == "f")
        np.testing.assert_allclose(got, expected, tolerance, tolerance, err_msg=name)
