"""Winograd transforms, small floats, DMA and n-D accesses compute the right values."""

import numpy as np
import pytest

import pyopt
from pyopt.ir import F64, FloatType
from pyopt.ir.floats import Float

WINOGRAD = """
func.func @convolve(%x: !x, %filter: !filter, %y: !y) -> !y {{
  %empty_u = tensor.empty() : !u
  %empty_v = tensor.empty() : !v
  %u = linalg.winograd_filter_transform fmr({fmr})
    ins(%filter : !filter) outs(%empty_u : !u) -> !u
  %v = linalg.winograd_input_transform fmr({fmr}) ins(%x : !x) outs(%empty_v : !v) -> !v
  %zero = arith.constant dense<0.0> : !product
  %product = linalg.contract indexing_maps = [
    affine_map<(i, j, h, w, n, f, c) -> (i, j, c, f)>,
    affine_map<(i, j, h, w, n, f, c) -> (i, j, h, w, n, c)>,
    affine_map<(i, j, h, w, n, f, c) -> (i, j, h, w, n, f)>]
    ins(%u, %v : !u, !v) outs(%zero : !product) -> !product
  %0 = linalg.winograd_output_transform fmr({fmr}) ins(%product : !product) outs(%y : !y) -> !y
  return %0 : !y
}}
"""


@pytest.mark.parametrize(("m", "r", "columns"), [(2, 3, 3), (4, 3, 3), (2, 5, 5), (4, 3, 1)])
def test_winograd_transforms_make_a_convolution(m, r, columns):
    tile = (m + r - 1, 1 if columns == 1 else m + r - 1)
    counts = (2, m if columns == 1 else 1)
    shapes = {
        "x": (1, 2 * m + r - 1, m + columns - 1, 3),
        "filter": (2, r, columns, 3),
        "y": (1, 2 * m, m, 2),
        "u": (*tile, 3, 2),
        "v": (*tile, *counts, 1, 3),
        "product": (*tile, *counts, 1, 2),
    }
    aliases = [f"!{name} = tensor<{'x'.join(map(str, s))}xf64>" for name, s in shapes.items()]
    compiled = pyopt.jit("\n".join(aliases) + WINOGRAD.format(fmr=f"F_{m}_{r}"), opt_level=0)
    random = np.random.default_rng(0)
    x, filter, y = [random.normal(size=shapes[name]) for name in ("x", "filter", "y")]
    windows = np.lib.stride_tricks.sliding_window_view(x, (r, columns), axis=(1, 2))
    expected = y + np.einsum("nhwcij,fijc->nhwf", windows, filter)
    assert np.allclose(compiled.convolve(x, filter, y), expected)


SMALL_FLOATS = (
    *("f8E5M2", "f8E4M3", "f8E3M4", "f8E4M3FN", "f8E5M2FNUZ", "f8E4M3FNUZ", "f8E4M3B11FNUZ"),
    *("f6E2M3FN", "f6E3M2FN", "f4E2M1FN"),
)
MODES = ("to_nearest_even", "to_nearest_away", "toward_zero", "upward", "downward")


def conversions(name):
    small, bits = f"tensor<?x{name}>", f"tensor<?xi{FloatType(name).width}>"
    truncations = [
        f"""func.func @{mode}(%x: tensor<?xf64>) -> tensor<?xi32> {{
          %0 = arith.truncf %x {mode} : tensor<?xf64> to {small}
          %1 = arith.bitcast %0 : {small} to {bits}
          %2 = arith.extui %1 : {bits} to tensor<?xi32>
          return %2 : tensor<?xi32>
        }}"""
        for mode in (MODES if name in ("f8E5M2", "f8E4M3FNUZ") else MODES[:1])
    ]
    return f"""func.func @extend(%x: tensor<?xi32>) -> tensor<?xf64> {{
      %0 = arith.trunci %x : tensor<?xi32> to {bits}
      %1 = arith.bitcast %0 : {bits} to {small}
      %2 = arith.extf %1 : {small} to tensor<?xf64>
      return %2 : tensor<?xf64>
    }}{"".join(truncations)}"""


@pytest.mark.parametrize("name", SMALL_FLOATS)
def test_small_floats_convert_as_they_fold(name):
    format, source = FloatType(name).format, conversions(name)
    compiled = pyopt.jit(source, opt_level=0)
    patterns = np.arange(1 << format.width, dtype=np.int32)
    exact = np.array([float(Float(format, int(bits))) for bits in patterns])
    assert np.array_equal(compiled.extend(patterns), exact, equal_nan=True)

    finite = np.unique(exact[np.isfinite(exact)])
    ties = (finite[1:] + finite[:-1]) / 2
    extremes = np.outer([1, -1], [0, 5e-324, 1e-30, finite[-1] * 1.04, 1e300, np.inf]).ravel()
    near = [np.nextafter(ties, limit) for limit in (np.inf, -np.inf)]
    numbers = np.concatenate([finite, ties, *near, extremes, [np.nan]])
    for mode in [mode for mode in MODES if mode in source]:
        folded = [F64.format.from_python(x).convert(format, mode)[0].bits for x in numbers.tolist()]
        assert compiled[mode](numbers).tolist() == folded, mode
