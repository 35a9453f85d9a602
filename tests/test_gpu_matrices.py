"""Contractions give the same values once `--convert-vector-to-gpu` has spread them over a warp."""

import numpy as np
import pytest

import pyopt

KERNEL = """
!factors = memref<32x32x{factor}>
!near = memref<32x32x{factor}, #gpu.address_space<workgroup>>
func.func @product(%x: !factors, %y: memref<32x32x{sum}>) {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%i0, %i1, %i2) in (%n0 = %c1, %n1 = %c1, %n2 = %c1)
             threads(%t, %i4, %i5) in (%n3 = %c32, %n4 = %c1, %n5 = %c1) workgroup(%near: !near) {{
    %step = arith.constant 4 : index
    scf.for %j = %c0 to %c32 step %step {{
      %copy = nvgpu.device_async_copy %x[%t, %j], %near[%t, %j], 4 : !factors to !near
    }}
    %group = nvgpu.device_async_create_group
    nvgpu.device_async_wait %group
    gpu.barrier
    %p = ub.poison : {factor}
    %q = ub.poison : {sum}
    %a = vector.transfer_read %near[%c0, %c0], %p {{in_bounds = [true, true],
      permutation_map = affine_map<(i, j) -> ({axes})>}} : !near, vector<16x{k}x{factor}>
    %both = vector.transfer_read %near[%c1, %c0], %p {{in_bounds = [true, true]}}
      : !near, vector<16x{k}x{factor}>
    %b = vector.extract_strided_slice %both {{offsets = [{first}, 0], sizes = [{n}, {k}],
      strides = [1, 1]}} : vector<16x{k}x{factor}> to vector<{n}x{k}x{factor}>
    %c = vector.transfer_read %y[%c1, %c1], %q {{in_bounds = [true, true]}}
      : memref<32x32x{sum}>, vector<16x{n}x{sum}>
    %d = vector.contract {{iterator_types = ["parallel", "parallel", "reduction"], indexing_maps = [
      affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>,
      affine_map<(m, n, k) -> (m, n)>]}} %a, %b, %c
      : vector<16x{k}x{factor}>, vector<{n}x{k}x{factor}> into vector<16x{n}x{sum}>
    vector.transfer_write %d, %y[%c1, %c1] {{in_bounds = [true, true]}}
      : vector<16x{n}x{sum}>, memref<32x32x{sum}>
    gpu.terminator
  }}
  return
}}
"""
TYPES = {"f16": np.float16, "f32": np.float32, "i8": np.int8, "i32": np.int32}


@pytest.mark.parametrize(
    ("made", "factor", "sum", "n", "k", "axes"),
    [
        ("nvgpu.mma.sync", "f16", "f32", 8, 16, "j, i"),
        ("nvgpu.mma.sync", "i8", "i32", 8, 32, "i, j"),
        ("gpu.subgroup_mma_compute", "f16", "f32", 16, 16, "j, i"),
    ],
)
def test_a_product_on_the_cpu(made, factor, sum, n, k, axes):
    module = pyopt.parse(KERNEL.format(factor=factor, sum=sum, n=n, k=k, axes=axes, first=16 - n))
    uses_nvgpu = made.startswith("nvgpu")
    pyopt.run_pipeline(module, f"convert-vector-to-gpu{{use-nvgpu={uses_nvgpu:d}}},canonicalize")
    assert made in str(module)
    assert "vector.contract" not in str(module)

    random = np.random.default_rng(0)
    x, y = (random.integers(-4, 5, (32, 32)).astype(TYPES[type]) for type in (factor, sum))
    wide, expected = x.astype(y.dtype), y.copy()
    a = wide.T if axes == "j, i" else wide
    expected[1:17, 1 : 1 + n] += a[:16, :k] @ wide[17 - n : 17, :k].T
    pyopt.jit(module, opt_level=0).product(x, y)
    assert np.array_equal(y, expected)
