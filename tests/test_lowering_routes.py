"""Ops that reach llvm by a way of their own compute what NumPy does."""

import numpy as np
import pytest

import pyopt

ROUTES = """
!x = tensor<?x?xf32>
func.func @softmax(%x: !x) -> !x {
  %0 = linalg.softmax dimension(1) ins(%x : !x) outs(%x : !x) -> !x
  return %0 : !x
}
func.func @pack(%x: !x, %pad: f32, %dest: tensor<?x?x?x2xf32>, %tile: index)
    -> tensor<?x?x?x2xf32> {
  %0 = linalg.pack %x padding_value(%pad : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0]
    inner_tiles = [%tile, 2] into %dest : !x -> tensor<?x?x?x2xf32>
  return %0 : tensor<?x?x?x2xf32>
}
func.func @unpack(%x: tensor<?x?x3x2xf32>, %dest: !x) -> !x {
  %0 = linalg.unpack %x outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 2]
    into %dest : tensor<?x?x3x2xf32> -> !x
  return %0 : !x
}
func.func @gather(%x: !x, %at: tensor<?x1xi32>) -> (!x, tensor<?x?x1xf32>) {
  %0 = tensor.gather %x[%at] gather_dims([0]) : (!x, tensor<?x1xi32>) -> !x
  %1 = tensor.gather %x[%at] gather_dims([1]) : (!x, tensor<?x1xi32>) -> tensor<?x?x1xf32>
  return %0, %1 : !x, tensor<?x?x1xf32>
}
func.func @scatter(%new: tensor<2xf32>, %x: !x, %at: tensor<2x2xindex>) -> !x {
  %0 = tensor.scatter %new into %x[%at] scatter_dims([0, 1]) unique
    : (tensor<2xf32>, !x, tensor<2x2xindex>) -> !x
  return %0 : !x
}
func.func @bits(%x: !x) -> tensor<?x?xui32> {
  %0 = tensor.bitcast %x : !x to tensor<?x?xui32>
  return %0 : tensor<?x?xui32>
}
func.func @concat(%a: !x, %b: !x) -> !x {
  %0 = tensor.concat dim(1) %a, %b : (!x, !x) -> !x
  return %0 : !x
}
func.func @reverse(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = scf.forall (%i) in (4) shared_outs(%out = %x) -> tensor<4xf32> {
    %j = affine.apply affine_map<(i) -> (3 - i)>(%i)
    %part = tensor.extract_slice %x[%j][1][1] : tensor<4xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i][1][1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %0 : tensor<4xf32>
}
func.func @times_eight(%x: !x) -> !x {
  %0 = affine.for %i = 0 to 3 iter_args(%y = %x) -> !x {
    %1 = arith.addf %y, %y : !x
    affine.yield %1 : !x
  }
  return %0 : !x
}
func.func @masked(%x: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %ones = arith.constant dense<1.0> : vector<4xf32>
  %mask = vector.create_mask %n : vector<4xi1>
  %0 = vector.mask %mask { vector.transfer_write %ones, %x[%c0] : vector<4xf32>, tensor<4xf32> }
    : vector<4xi1> -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
func.func @scan(%m: memref<2x3xi32>, %exclusive: memref<2x3xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i32
  %start = arith.constant dense<10> : vector<2xi32>
  %v = vector.transfer_read %m[%c0, %c0], %pad : memref<2x3xi32>, vector<2x3xi32>
  %0:2 = vector.scan <mul>, %v, %start {inclusive = true, reduction_dim = 1}
    : vector<2x3xi32>, vector<2xi32>
  %1:2 = vector.scan <add>, %v, %start {inclusive = false, reduction_dim = 1}
    : vector<2x3xi32>, vector<2xi32>
  vector.transfer_write %0#0, %m[%c0, %c0] : vector<2x3xi32>, memref<2x3xi32>
  vector.transfer_write %1#0, %exclusive[%c0, %c0] : vector<2x3xi32>, memref<2x3xi32>
  %last = vector.extract %0#1[1] : i32 from vector<2xi32>
  return %last : i32
}
func.func @classify(%x: f32, %low: f32, %high: f32) -> (i1, i1, f32) {
  %0 = math.isinf %x : f32
  %1 = math.isnormal %x : f32
  %2 = math.clampf %x to [%low, %high] : f32
  return %0, %1, %2 : i1, i1, f32
}
func.func @powers(%x: f64, %i: i64, %n: i64) -> (f64, i64) {
  %xs = vector.broadcast %x : f64 to vector<2xf64>
  %ns = vector.broadcast %n : i64 to vector<2xi64>
  %ys = math.fpowi %xs, %ns : vector<2xf64>, vector<2xi64>
  %0 = vector.extract %ys[1] : f64 from vector<2xf64>
  %1 = math.ipowi %i, %n : i64
  return %0, %1 : f64, i64
}
func.func @complex_bits(%z: complex<f32>, %n: i64) -> (i64, complex<f32>) {
  %0 = complex.bitcast %z : complex<f32> to i64
  %1 = complex.bitcast %n : i64 to complex<f32>
  return %0, %1 : i64, complex<f32>
}
func.func @compare(%a: complex<f64>, %b: complex<f64>, %n: i32) -> (i1, i1, complex<f64>) {
  %0 = complex.eq %a, %b : complex<f64>
  %1 = complex.neq %a, %b : complex<f64>
  %2 = complex.powi %a, %n : complex<f64>, i32
  return %0, %1, %2 : i1, i1, complex<f64>
}
"""

UNARY = {
    **{name: getattr(np, name) for name in ("exp", "log", "sqrt", "sin", "cos", "tan", "tanh")},
    **{"neg": np.negative, "conj": np.conj, "abs": np.abs, "angle": np.angle},
    **{"expm1": np.expm1, "sign": lambda z: z / abs(z), "rsqrt": lambda z: 1 / np.sqrt(z)},
    "log1p": lambda z: 2 * np.arctanh(z / (z + 2)),
}
BINARY = {"add": np.add, "sub": np.subtract, "mul": np.multiply, "div": np.divide, "pow": np.power}
BINARY["atan2"] = lambda y, x: -1j * np.log((x + 1j * y) / np.sqrt(x * x + y * y))
NUMBERS = [0.5 + 2j, -3 + 0.25j, -0.75 - 4j, 2 + 0j, 0.5j, 1e-11 - 2e-11j]


def complex_function(name):
    operands = ["%a", "%b"][: 1 + (name in BINARY)]
    result = "f64" if name in ("abs", "angle") else "complex<f64>"
    return f"""func.func @{name}({", ".join(f"{x}: complex<f64>" for x in operands)}) -> {result} {{
      %0 = complex.{name} {", ".join(operands)} : complex<f64>
      return %0 : {result}
    }}"""


@pytest.fixture(scope="module")
def routes():
    return pyopt.jit(ROUTES, opt_level=0)


@pytest.fixture(scope="module")
def functions():
    return pyopt.jit("\n".join(map(complex_function, UNARY | BINARY)), opt_level=0)


X = np.arange(15, dtype=np.float32).reshape(3, 5)


def test_softmax_does_not_overflow(routes):
    expected = np.exp(X - X[:, -1:])
    assert np.allclose(routes.softmax(X + 1000), expected / expected.sum(1, keepdims=True))


def test_packing_pads_and_unpacking_crops(routes):
    padded = np.pad(X, ((0, 1), (0, 1)), constant_values=-1)
    packed = routes.pack(X, -1, np.empty((2, 2, 3, 2), np.float32), 3)
    assert np.array_equal(packed, padded.reshape(2, 2, 2, 3).transpose(2, 0, 3, 1))
    assert np.array_equal(routes.unpack(packed, np.empty_like(X)), X)


def test_gather_and_scatter(routes):
    rows, columns = routes.gather(X, np.array([[2], [0]], np.int32))
    assert np.array_equal(rows, X[[2, 0]])
    assert np.array_equal(columns, X.T[[2, 0], :, None])
    expected = X.copy()
    expected[2, 1], expected[0, 4] = -1, -2
    new = np.array([-1, -2], np.float32)
    assert np.array_equal(routes.scatter(new, X, np.array([[2, 1], [0, 4]])), expected)


def test_bitcast_and_concat(routes):
    assert np.array_equal(routes.bits(X), X.view(np.uint32))
    assert np.array_equal(routes.concat(X, X[:, :2]), np.hstack([X, X[:, :2]]))


def test_regions_on_tensors(routes):
    assert routes.reverse(X[0, :4]).tolist() == [3, 2, 1, 0]
    assert np.array_equal(routes.times_eight(X), 8 * X)
    assert routes.masked(X[1, :4], 3).tolist() == [1, 1, 1, 8]


def test_scans(routes):
    matrix, exclusive = np.array([[1, 2, 3], [4, 5, 6]], np.int32), np.empty((2, 3), np.int32)
    assert routes.scan(matrix, exclusive) == 120
    assert matrix.tolist() == [[1, 2, 6], [4, 20, 120]]
    assert exclusive.tolist() == [[10, 11, 13], [10, 14, 19]]


def test_float_classes_and_clamps(routes):
    assert routes.classify(-np.inf, -1, 2) == (True, False, -1)
    assert routes.classify(3, -1, 2) == (False, True, 2)
    assert routes.classify(1e-40, 1, 2) == (False, False, 1)
    assert routes.classify(np.nan, 1, 2)[:2] == (False, False)


@pytest.mark.parametrize(
    ("base", "exponent", "integer"),
    [(3, 5, 243), (-2, 0, 1), (2, -3, 0), (-1, -3, -1), (-1, -(1 << 63), 1), (2, 64, 0)],
)
def test_integer_powers(routes, base, exponent, integer):
    assert routes.powers(base, base, exponent) == (float(base) ** exponent, integer)


def test_complex_bits_comparisons_and_powers(routes):
    bits = np.complex64(1 - 2j).view(np.int64)
    assert routes.complex_bits(1 - 2j, bits) == (bits, 1 - 2j)
    assert routes.compare(2j, 2j, -2) == (True, False, pytest.approx(-0.25))
    assert routes.compare(0, 1j, 0) == (False, True, 1)


@pytest.mark.parametrize("name", UNARY | BINARY)
def test_complex_functions(functions, name):
    for z in NUMBERS:
        arguments = [z] if name in UNARY else [1.5 - 0.25j, z]
        expected = (UNARY | BINARY)[name](*arguments)
        assert functions[name](*arguments) == pytest.approx(expected, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("abs", [3e200 + 4e200j], 5e200),
        ("abs", [complex(np.nan, np.inf)], np.inf),
        ("abs", [0], 0),
        ("sqrt", [complex(-4, -0.0)], -2j),
        ("sqrt", [0], 0),
        ("exp", [complex(np.inf, 0)], np.inf),
        ("exp", [-np.inf], 0),
        ("log", [0], -np.inf),
        ("tanh", [1000 + 1j], 1),
        ("sign", [0], 0),
        ("pow", [0, 2], 0),
        ("div", [1e300 + 1e300j, 1e300j], 1 - 1j),
        ("div", [1 + 1j, np.inf], 0),
        ("div", [1 - 1j, 0], complex(np.inf, -np.inf)),
    ],
)
def test_complex_functions_at_their_limits(functions, name, arguments, expected):
    actual = complex(functions[name](*arguments))
    assert [actual.real, actual.imag] == pytest.approx([expected.real, expected.imag])
