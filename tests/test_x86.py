"""Programs with x86's instructions give their results, or an error, on any x86 CPU."""

import platform

import numpy as np
import pytest
from llvmlite import binding as llvm

import pyopt
from pyopt import native

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86 CPU")

# The product of 3 x 2K and 2K x 5 matrices, in two steps of K.
PRODUCT = """
func.func @{name}(%a: memref<3x?x{t}>, %b: memref<?x?x{t}>, %c: memref<3x5x{sum}>) {{
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %group = arith.constant {group} : index
  %zero = amx.tile_zero : !amx.tile<3x5x{sum}>
  %total = scf.for %k = %c0 to %c4 step %c2 iter_args(%acc = %zero) -> !amx.tile<3x5x{sum}> {{
    %j = arith.muli %k, %group : index
    %x = amx.tile_load %a[%c0, %j] : memref<3x?x{t}> into {lhs}
    %y = amx.tile_load %b[%k, %c0] : memref<?x?x{t}> into {rhs}
    %next = {product}, %acc : {lhs}, {rhs}, !amx.tile<3x5x{sum}>
    scf.yield %next : !amx.tile<3x5x{sum}>
  }}
  amx.tile_store %c[%c0, %c0], %total : memref<3x5x{sum}>, !amx.tile<3x5x{sum}>
  return
}}
"""
PRODUCTS = {
    "ss": ("i8", "amx.tile_muli %x, %y", np.int8, np.int8),
    "us": ("i8", "amx.tile_muli %x zext, %y", np.uint8, np.int8),
    "su": ("i8", "amx.tile_muli %x, %y zext", np.int8, np.uint8),
    "uu": ("i8", "amx.tile_muli %x zext, %y zext", np.uint8, np.uint8),
    "half": ("f16", "amx.tile_mulf %x, %y", np.float16, np.float16),
}


def product_source(name, element, product):
    group, total = (4, "i32") if element == "i8" else (2, "f32")
    lhs, rhs = f"!amx.tile<3x{2 * group}x{element}>", f"!amx.tile<2x{5 * group}x{element}>"
    return PRODUCT.format(
        name=name, t=element, sum=total, group=group, lhs=lhs, rhs=rhs, product=product
    )


def test_tile_products_match_numpy():
    module = pyopt.jit("".join(product_source(name, *row[:2]) for name, row in PRODUCTS.items()))
    random = np.random.default_rng(0)
    for name, (element, _, lhs_type, rhs_type) in PRODUCTS.items():
        group, stored, total = (4, "i1", "i4") if element == "i8" else (2, "f2", "f4")
        a = random.integers(-128, 128, (3, 4 * group)).astype(lhs_type)
        b = random.integers(-128, 128, (4 * group, 5)).astype(rhs_type)
        interleaved = b.reshape(4, group, 5).transpose(0, 2, 1).reshape(4, -1).copy()
        c = np.ones((3, 5), total)
        getattr(module, name)(a.view(stored), interleaved.view(stored), c)
        np.testing.assert_array_equal(c, a.astype(total) @ b.astype(total))


def test_bf16_products_and_compression():
    module = pyopt.jit("""
memref.global @x : memref<1x2xbf16> = dense<[[1.5, -4.0]]>
func.func @square() -> f32 {
  %c0 = arith.constant 0 : index
  %x = memref.get_global @x : memref<1x2xbf16>
  %a = amx.tile_load %x[%c0, %c0] : memref<1x2xbf16> into !amx.tile<1x2xbf16>
  %zero = amx.tile_zero : !amx.tile<1x1xf32>
  %p = amx.tile_mulf %a, %a, %zero : !amx.tile<1x2xbf16>, !amx.tile<1x2xbf16>, !amx.tile<1x1xf32>
  %c = memref.alloca() : memref<1x1xf32>
  amx.tile_store %c[%c0, %c0], %p : memref<1x1xf32>, !amx.tile<1x1xf32>
  %r = memref.load %c[%c0, %c0] : memref<1x1xf32>
  return %r : f32
}
func.func @positives_first(%m: memref<8xi64>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant dense<0> : vector<8xi64>
  %v = vector.load %m[%c0] : memref<8xi64>, vector<8xi64>
  %k = arith.cmpi sgt, %v, %zero : vector<8xi64>
  %r = x86vector.avx512.mask.compress %k, %v, %v : vector<8xi64>, vector<8xi64>
  vector.store %r, %m[%c0] : memref<8xi64>, vector<8xi64>
  return
}""")
    assert module.square() == 18.25
    numbers = np.array([-1, 2, -3, -4, 5, 6, -7, -8])
    module.positives_first(numbers)
    assert numbers.tolist() == [2, 5, 6, -4, 5, 6, -7, -8]


@pytest.mark.skipif(llvm.get_host_cpu_features().get("avx512vp2intersect"), reason="the CPU has it")
def test_a_lacking_instruction_is_an_error_even_if_the_target_has_it():
    name, masks = "llvm.x86.avx512.vp2intersect.q.512", "{ <8 x i1>, <8 x i1> }"
    target = native.Target(features="+avx512vp2intersect")
    assert "-avx512vp2intersect" in target.within_host().features
    with pytest.raises(native.NativeError, match="needs avx512vp2intersect, which this CPU lacks"):
        native.Library(f"declare {masks} @{name}(<8 x i64>, <8 x i64>)", target=target)
