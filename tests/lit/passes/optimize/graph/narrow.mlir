// RUN: pyopt %s --simplify-tensors --fuse-casts --group-integer-products="triple=x86_64 cpu=haswell" | FileCheck %s --check-prefixes=CHECK,PAIRS
// RUN: pyopt %s --simplify-tensors --fuse-casts --group-integer-products="triple=aarch64 features=+dotprod" | FileCheck %s --check-prefixes=CHECK,QUADS

// CHECK-LABEL: @dequantised
// CHECK: linalg.generic {{.*}} ins(%arg1, %arg2, %arg0 : tensor<9x32xi8>, tensor<9xf32>, tensor<32xf32>)
func.func @dequantised(%x: tensor<32xf32>, %w: tensor<9x32xi8>, %s: tensor<9xf32>, %y: tensor<9xf32>) -> tensor<9xf32> {
  %e = tensor.empty() : tensor<9x32xf32>
  %d = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%w, %s : tensor<9x32xi8>, tensor<9xf32>) outs(%e : tensor<9x32xf32>) {
  ^bb0(%q: i8, %scale: f32, %unused: f32):
    %f = arith.sitofp %q : i8 to f32
    %m = arith.mulf %f, %scale : f32
    linalg.yield %m : f32
  } -> tensor<9x32xf32>
  %r = linalg.matvec ins(%d, %x : tensor<9x32xf32>, tensor<32xf32>) outs(%y : tensor<9xf32>) -> tensor<9xf32>
  return %r : tensor<9xf32>
}

// CHECK-LABEL: @bytes
// PAIRS: ins(%{{.*}} : tensor<24x16x2xi16>, tensor<3x16x16x2xi16>)
// QUADS: ins(%{{.*}} : tensor<24x8x4xi8>, tensor<4x8x12x4xi8>)
func.func @bytes(%a: tensor<24x32xi8>, %b: tensor<32x48xi8>, %c: tensor<24x48xi32>) -> tensor<24x48xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<24x32xi8>, tensor<32x48xi8>) outs(%c : tensor<24x48xi32>) -> tensor<24x48xi32>
  return %r : tensor<24x48xi32>
}
