"""Expansions and approximations of math ops give the right values."""

import math

import numpy as np
import pytest

import pyopt


def elementwise(name, op, *types):
    """A function that maps `op` over tensors; the last type is the result's."""
    *inputs, result = [f"tensor<?x{type}>" for type in types]
    values = [f"%x{i}" for i in range(len(inputs))]
    return f"""func.func @{name}({", ".join(map(": ".join, zip(values, inputs)))}) -> {result} {{
      %zero = arith.constant 0 : index
      %size = tensor.dim %x0, %zero : {inputs[0]}
      %0 = tensor.generate %size {{
      ^bb0(%i: index):
        {" ".join(f"%{v[1:]}i = tensor.extract {v}[%i] : {t}" for v, t in zip(values, inputs))}
        %1 = {op.format(*[f"{v}i" for v in values])}
        tensor.yield %1 : {types[-1]}
      }} : {result}
      return %0 : {result}
    }}"""


def compiled(source, passes):
    module = pyopt.parse(source)
    pyopt.run_pipeline(module, passes)
    return str(module), pyopt.jit(module, opt_level=0)


def unary(names, type):
    return "\n".join(elementwise(n, f"math.{n} {{}} : {type}", type, type) for n in names)


def assert_close(actual, expected, ulps):
    """Zeros and infinities must have their signs."""
    expected = expected.astype(actual.dtype)
    np.testing.assert_allclose(actual, expected, rtol=ulps * np.finfo(actual.dtype).eps)
    is_number = ~np.isnan(expected)
    assert np.array_equal(np.signbit(actual[is_number]), np.signbit(expected[is_number]))


SIZES = [0, 1e-30, 1e-8, 0.3, 0.49999997, 0.5, 1, 1.0001, 1.5, 2.5, 3, 89, 8388607.5, 1e30, np.inf]
EXTREMES = np.array([*SIZES, *np.negative(SIZES), np.nan], np.float32)
EXPANDED = {
    **{name: getattr(np, name) for name in ("sinh", "cosh", "tanh", "ceil")},
    **{"asinh": np.arcsinh, "acosh": np.arccosh, "atanh": np.arctanh, "roundeven": np.rint},
    "round": lambda x: np.copysign(np.floor(abs(x) + 0.5), x),
}


@np.errstate(all="ignore")
def test_expansions_hold_at_the_extremes():
    source = unary(EXPANDED, "f32") + elementwise("powf", "math.powf {}, {} : f32", *["f32"] * 3)
    source += elementwise("fpowi", "math.fpowi {}, {} : f32, i32", "f32", "i32", "f32")
    text, functions = compiled(source, "math-expand-ops")
    for name, exact in EXPANDED.items():
        assert f"math.{name} " not in text
        assert_close(functions[name](EXTREMES), exact(EXTREMES.astype(float)), ulps=4)

    edges = np.array([0, 0.5, 1, 2, 3, np.inf], np.float32)
    x, y = map(np.ravel, np.meshgrid(*[np.float32([*edges, *-edges, np.nan])] * 2))
    assert_close(functions.powf(x, y), np.float32([*map(math_pow, x, y)]), ulps=8)
    x, n = map(
        np.ravel, np.meshgrid(np.float32([-2, -1, -0.0, 0]), np.int32([-3, 0, 2, 2**24 + 1]))
    )
    assert_close(functions.fpowi(x, n), np.float32([*map(math_pow, x, n)]), ulps=8)


def math_pow(x, y):
    """One at a time, as NumPy has shortcuts for arrays that differ from C."""
    return np.float64(x) ** np.float64(y)


APPROXIMATED = {
    **{name: getattr(np, name) for name in ("exp", "expm1", "log", "log2", "log1p", "tanh")},
    **{"cbrt": np.cbrt, "sin": np.sin, "cos": np.cos, "atan": np.arctan},
    **{"asin": np.arcsin, "acos": np.arccos},
    **{"erf": np.vectorize(math.erf), "erfc": np.vectorize(math.erfc)},
}


@np.errstate(all="ignore")
def test_polynomials_are_near_their_functions():
    source = unary(APPROXIMATED, "f32") + elementwise(
        "atan2", "math.atan2 {}, {} : f32", *["f32"] * 3
    )
    text, functions = compiled(source, "test-math-polynomial-approximation")
    x = np.linspace(-5, 5, 200, dtype=np.float32)
    for name, exact in APPROXIMATED.items():
        assert f"math.{name} " not in text
        np.testing.assert_allclose(functions[name](x), exact(x.astype(float)), 1e-5, 1e-6)
    np.testing.assert_allclose(functions.atan2(x, np.cos(x)), np.arctan2(x, np.cos(x)), 1e-5)


@pytest.mark.parametrize("type", ["i8", "i64"])
def test_integer_powers_and_leading_zeros(type):
    source = elementwise("ipowi", f"math.ipowi {{}}, {{}} : {type}", *[type] * 3)
    source += elementwise("fpowi", f"math.fpowi {{}}, {{}} : f64, {type}", "f64", type, "f64")
    text, functions = compiled(
        source + unary(["ctlz"], type), "convert-math-to-funcs{convert-ctlz}"
    )
    assert "math." not in text
    width = int(type[1:])
    x, n = np.array([[3, -1, -1, 1, 2, 0, -2], [4, -3, -2, -5, -1, 0, 3]], f"int{width}")
    assert functions.ipowi(x, n).tolist() == [81, -1, 1, 1, 0, 1, -8]
    assert functions.fpowi(x * 1.0, n).tolist() == [81, -1, 1, 1, 0.5, 1, -8]
    assert functions.ctlz(x).tolist() == [width - 2, 0, 0, width - 1, width - 2, width, 0]
