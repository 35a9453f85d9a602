"""stablehlo, chlo and tm_tensor give NumPy's results. All the cases are compiled as one module."""

import math

import numpy as np
import pytest

import pyopt

RANDOM = np.random.default_rng(0)
ELEMENTS = {"bool": "i1", "uint8": "ui8", "int32": "i32", "float32": "f32", "float64": "f64"}
ELEMENTS |= {"complex64": "complex<f32>", "uint32": "ui32", "uint64": "ui64"}
CASES = {}


def floats(*shape):
    return RANDOM.normal(size=shape).astype(np.float32)


def ints(*values):
    return np.int32(values)


def type_of(array):
    return f"tensor<{''.join(f'{n}x' for n in array.shape)}{ELEMENTS[array.dtype.name]}>"


def case(name, op, inputs, *expected):
    """`op` reads %0, %1 and so on, whose types are $0, $1. $r is its results', and $f its own."""
    inputs, expected = [np.asarray(x) for x in inputs], [np.asarray(x) for x in expected]
    types, results = [type_of(x) for x in inputs], ", ".join(map(type_of, expected))
    op = op.replace("$f", f"({', '.join(types)}) -> ({results})").replace("$r", results)
    for index, type in enumerate(types):
        op = op.replace(f"${index}", type)
    arguments = ", ".join(f"%{index}: {type}" for index, type in enumerate(types))
    returned = ", ".join(f"%r#{index}" for index in range(len(expected)))
    text = f"""func.func @{name}({arguments}) -> ({results}) {{
      %r:{len(expected)} = {op}
      return {returned} : {results}
    }}"""
    CASES[name] = text, inputs, expected


def region(op, result="tensor<f32>"):
    return f"""{{ ^bb0(%a: tensor<f32>, %b: tensor<f32>):
      %c = stablehlo.{op} : (tensor<f32>, tensor<f32>) -> {result}
      stablehlo.return %c : {result} }}"""


def scalar_region(op, result="f32"):
    return (
        f"{{ ^bb0(%a: f32, %b: f32): %c = arith.{op} %a, %b : f32 tm_tensor.yield %c : {result} }}"
    )


ADD, LEAST, ZERO = region("add %a, %b"), -(2**31), np.float32(0)
x, m, row = floats(3, 5), floats(4, 4), floats(6)

# Elements

dividends, divisors = ints(7, -7, 5, LEAST), ints(2, 2, 0, -1)
case("divide", "stablehlo.divide %0, %1 : $f", [dividends, divisors], ints(3, -3, -1, LEAST))
case("remainder", "stablehlo.remainder %0, %1 : $f", [dividends, divisors], ints(1, -1, 5, 0))
case("power", "stablehlo.power %0, %1 : $f", [ints(3, -1, 2), ints(4, -3, -1)], ints(81, -1, 0))
case("shift", "stablehlo.shift_left %0, %1 : $f", [ints(1, 1), ints(3, 32)], ints(8, 0))
case("mulhi", "chlo.mulhi %0, %1 : $0, $1 -> $r", [ints(LEAST), ints(6)], ints(-3))
wild = np.float32([-3, 2.9, 300, np.nan])
case("saturate", "stablehlo.convert %0 : $f", [wild], np.uint8([0, 2, 255, 0]))
case("unsigned", "stablehlo.convert %0 : $f", [np.uint8([200])], np.float32([200]))
case("bytes", "stablehlo.bitcast_convert %0 : $f", [row], row.view(np.uint8).reshape(6, 4))
case("words", "stablehlo.bitcast_convert %0 : $f", [row.view(np.uint8).reshape(6, 4)], row)
half = row.astype(np.float16).astype(np.float32)
case("half", "stablehlo.reduce_precision %0, format = e5m10 : $f", [row], half)
zeros = [np.float32([-0.0, 0.0]), np.float32([0.0, 0.0])]
case("total", "stablehlo.compare LT, %0, %1, TOTALORDER : $f", zeros, [True, False])
case(
    "map",
    f'"stablehlo.map"(%0, %1) <{{dimensions = array<i64: 0>}}> ({ADD}) : $f',
    [row] * 2,
    2 * row,
)

points = np.array([-2.5, 0.01, 1.5, 40])
case("lgamma", "chlo.lgamma %0 : $0 -> $r", [points], [math.lgamma(p) for p in points])
case("erf_inv", "chlo.erf_inv %0 : $0 -> $r", [[math.erf(p) for p in points[:3]]], points[:3])
case("digamma", "chlo.digamma %0 : $0 -> $r", [[1.0, -0.5]], [-np.euler_gamma, 0.03648997397857652])
case("zeta", "chlo.zeta %0, %1 : $0, $1 -> $r", [2.0, 1.0], np.pi**2 / 6)
case("polygamma", "chlo.polygamma %0, %1 : $0, $1 -> $r", [1.0, 0.5], np.pi**2 / 2)
angles, reach = np.linspace(0, 2 * np.pi, 400, endpoint=False), np.array([1.5, 19, 40])
bessel = (np.exp(reach[:, None] * (np.cos(angles) - 1)) * np.cos(angles)).mean(1)
case("bessel", "chlo.bessel_i1e %0 : $0 -> $r", [reach], bessel)
case(
    "next",
    "chlo.next_after %0, %1 : $0, $1 -> $r",
    [points, -points],
    np.nextafter(points, -points),
)
z = (row + 1j * floats(6)).astype(np.complex64)
for name in ("acos", "acosh", "asin", "asinh", "atan", "atanh", "cosh", "sinh"):
    function = getattr(np, name.replace("a", "arc", 1))
    case(name, f"chlo.{name} %0 : $0 -> $r", [z], function(z))

# Movement

case("reshape", "stablehlo.reshape %0 : $f", [x], x.reshape(5, 1, 3))
case("reverse", "stablehlo.reverse %0, dims = [1] : $f", [x], x[:, ::-1])
case("iota", "stablehlo.iota dim = 0 : $r", [], ints(0, 1, 2))
padding = "stablehlo.pad %0, %1, low = [-1], high = [1], interior = [1] : $f"
case("pad", padding, [ints(1, 2, 3), np.int32(9)], ints(9, 2, 9, 3, 9))
case("clamped", "stablehlo.dynamic_slice %0, %1, sizes = [2] : $f", [row, np.int32(9)], row[4:])
updating = "stablehlo.dynamic_update_slice %0, %1, %2 : $f"
case("updated", updating, [ints(1, 2, 3), ints(8, 9), np.int32(-4)], ints(8, 9, 3))
gather = """"stablehlo.gather"(%0, %1) <{slice_sizes = array<i64: 1, 2>, dimension_numbers =
  #stablehlo.gather<offset_dims = [1], operand_batching_dims = [0],
    start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 1>}> : $f"""
case("gather", gather, [x, ints(1, -1, 7)], [x[0, 1:3], x[1, :2], x[2, 3:]])
scatter = f""""stablehlo.scatter"(%0, %1, %2) <{{scatter_dimension_numbers = #stablehlo.scatter<
  update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}}>
  ({ADD}) : $f"""
added = row + np.float32([1, 2, 1, 0, 0, 0])
case("scatter", scatter, [row, ints(0, 1, 5, -1), np.ones((4, 2), np.float32)], added)

# Reductions and sorts


def window(size, attributes):
    return f""""stablehlo.reduce_window"(%0, %1)
      <{{window_dimensions = array<i64: {size}>, {attributes}}}> ({ADD}) : $f"""


case("pool", window(2, "window_strides = array<i64: 2>"), [row, ZERO], row[::2] + row[1::2])
suffixes = window(6, "padding = dense<[[0, 5]]> : tensor<1x2xi64>")
case("suffixes", suffixes, [row, ZERO], row[::-1].cumsum()[::-1])
unpool = f""""stablehlo.select_and_scatter"(%0, %1, %2) <{{window_dimensions = array<i64: 2>}}>
  ({region("compare GE, %a, %b", "tensor<i1>")}, {ADD}) : $f"""
case("unpool", unpool, [np.float32([1, 3, 2]), np.float32([5, 6]), ZERO], np.float32([0, 11, 0]))
less = region("compare LT, %a, %b", "tensor<i1>")
case("sort", f'"stablehlo.sort"(%0) ({less}) : $f', [x], np.sort(x))
case(
    "top_k", "chlo.top_k(%0, k = 3) : $0 -> ($r)", [ints(4, 9, 4, 1)], ints(9, 4, 4), ints(1, 0, 2)
)

# Products

case("dot", "stablehlo.dot_general %0, %1, contracting_dims = [0] x [0] : $f", [x, x], x.T @ x)
image, kernel = floats(1, 2, 7), floats(2, 1, 3)
convolution = """stablehlo.convolution(%0, %1) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0],
  window = {stride = [2], pad = [[1, 1]], reverse = [true]}
  {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : $f"""
convolved = [[np.convolve(image[0, f], kernel[f, 0], "same")[::2] for f in (0, 1)]]
case("convolution", convolution, [image, kernel], convolved)
signal = floats(3, 12)
spectrum = np.fft.rfft2(signal).astype(np.complex64)
case("rfft", "stablehlo.fft %0, type = RFFT, length = [3, 12] : $f", [signal], spectrum)
case("irfft", "stablehlo.fft %0, type = IRFFT, length = [3, 12] : $f", [spectrum], signal)
lower = np.tril(m, -1) + 2 * np.eye(4, dtype=np.float32)
case("cholesky", "stablehlo.cholesky %0, lower = true : $f", [lower @ lower.T], lower)
solve = """"stablehlo.triangular_solve"(%0, %1) <{left_side = false, lower = true,
  unit_diagonal = false, transpose_a = #stablehlo<transpose TRANSPOSE>}> : $f"""
case("solve", solve, [lower, m @ lower.T], m)

# Normalization and random bits

normalizing = "<{epsilon = 0.5 : f32, feature_index = 0 : i64}> : $f"
scale, shift, mean, variance = row[:3], row[3:], x.mean(1), x.var(1)
normal = ((x.T - mean) / np.sqrt(variance + 0.5) * scale + shift).T
training = '"stablehlo.batch_norm_training"(%0, %1, %2)' + normalizing
case("training", training, [x, scale, shift], normal, mean, variance)
inference = '"stablehlo.batch_norm_inference"(%0, %1, %2, %3, %4)' + normalizing
case("inference", inference, [x, scale, shift, mean, variance], normal)

# The answers for a key and a counter of zero, as the generators' authors publish them.
for name, bits in {
    "THREE_FRY": [0x6B200159, 0x99BA4EFE],
    "PHILOX": [0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8],
}.items():
    generator = f"stablehlo.rng_bit_generator %0, algorithm = {name} : $f"
    case(name, generator, [np.uint64([0, 0])], np.uint64([0, 1]), np.uint32(bits))

# Control flow

loop = """stablehlo.while(%n = %0, %total = %1) : $0, $1 cond {
  %goes_on = stablehlo.convert %n : ($0) -> tensor<i1>
  stablehlo.return %goes_on : tensor<i1>
} do {
  %one = stablehlo.constant dense<1> : $0
  %rest = stablehlo.subtract %n, %one : $0
  %twice = stablehlo.add %total, %total : $1
  stablehlo.return %rest, %twice : $0, $1
}"""
case("loop", loop, [np.uint8(3), row], np.uint8(0), 8 * row)
choice = (
    '"stablehlo.case"(%0) ({ stablehlo.return %1 : $1 }, { stablehlo.return %2 : $2 }) : ($0) -> $r'
)
case("last_case", choice, [np.int32(-1), row, -row], -row)

# tm_tensor

scan = f"""tm_tensor.scan dimension(1) inclusive(false) ins(%0 : $0) outs(%0, %1 : $0, $1)
  {scalar_region("addf")} -> $r"""
totals = row[:3, None] + x.cumsum(1) - x
case("tm_scan", scan, [x, row[:3]], totals, totals[:, -1])
descending = f"tm_tensor.sort dimension(0) outs(%0 : $0) {scalar_region('cmpf oge,', 'i1')} -> $r"
case("tm_sort", descending, [x], -np.sort(-x, 0))
top = f"""tm_tensor.topk dimension(0) ins(%0 : $0) outs(%1, %2 : $1, $2)
  {scalar_region("cmpf ogt,", "i1")} -> $r"""
best = np.argsort(-row)[:2].astype(np.int32)
case("tm_topk", top, [row, np.float32([-np.inf] * 2), ints(0, 0)], row[best], best)
put = f"""tm_tensor.scatter {{dimension_map = array<i64: 0>}} unique_indices(false)
  ins(%0, %1 : $0, $1) outs(%2 : $2) {scalar_region("subf")} -> $r"""
case("tm_scatter", put, [x[:1], np.int32([[2]]), x], [x[0], x[1], x[0] - x[2]])
mask = np.tri(4, k=-1, dtype=bool)
weights = np.exp(m @ m.T / 2) * mask
attended = weights / np.maximum(weights.sum(1, keepdims=True), 1e-30) @ m
attention = "tm_tensor.attention ins(%0, %0, %0, %1 : $0, $0, $0, $1) outs(%0 : $0) -> $r"
case("tm_attention", attention, [m[None], mask[None]], attended[None])


@pytest.fixture(scope="module", params=[False, True], ids=["plain", "optimized"])
def module(request):
    source = "\n".join(text for text, _, _ in CASES.values())
    return pyopt.jit(source, optimize=request.param, opt_level=2 if request.param else 0)


@pytest.mark.parametrize("name", CASES)
def test_result(module, name):
    _, inputs, expected = CASES[name]
    results = module[name](*inputs)
    for got, due in zip(results if len(expected) > 1 else [results], expected, strict=True):
        assert got.dtype == due.dtype
        tolerance = {"float32": 1e-5, "complex64": 1e-5, "float64": 1e-12}.get(due.dtype.name, 0)
        np.testing.assert_allclose(got, due, rtol=tolerance, atol=tolerance)


def test_dynamic_sizes_of_tm_tensor():
    module = pyopt.jit(f"""func.func @sort(%x: tensor<?xf32>) -> tensor<?xf32> {{
      %0 = tm_tensor.sort dimension(0) outs(%x : tensor<?xf32>)
        {scalar_region("cmpf ole,", "i1")} -> tensor<?xf32>
      return %0 : tensor<?xf32>
    }}""")
    for count in (0, 1, 2, 37):
        values = floats(count)
        np.testing.assert_array_equal(module.sort(values), np.sort(values))
