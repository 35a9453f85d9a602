// RUN: pyopt %s --linalg-block-pack-matmul=block-factors=2,4,8 --mlir-print-local-scope | FileCheck %s
// RUN: not pyopt %s --linalg-block-pack-matmul="block-factors=2,2,2 mnk-order=0,0,1" 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ORDER
// RUN: pyopt %s --linalg-block-pack-matmul="block-factors=2,4,8 allow-padding=0" | not grep linalg.pack

// ORDER: error: mnk-order must be a permutation of 0, 1 and 2
// CHECK-LABEL: @padded(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %dim = tensor.dim %arg0, %c0 : tensor<?x8xf32>
// CHECK-NEXT: %0 = affine.apply affine_map<()[s0] -> (s0 ceildiv 2)>()[%dim]
// CHECK-NEXT: %1 = tensor.empty(%0) : tensor<?x1x2x8xf32>
// CHECK-NEXT: %pack = linalg.pack %arg0 padding_value(%cst : f32) outer_dims_perm = [0, 1] inner_dims_pos = [0, 1] inner_tiles = [2, 8] into %1 : tensor<?x8xf32> -> tensor<?x1x2x8xf32>
// CHECK-NEXT: %2 = tensor.empty() : tensor<2x1x4x8xf32>
// CHECK-NEXT: %pack_0 = linalg.pack %arg1 padding_value(%cst : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [4, 8] into %2 : tensor<8x6xf32> -> tensor<2x1x4x8xf32>
// CHECK-NEXT: %dim_1 = tensor.dim %arg2, %c0 : tensor<?x6xf32>
// CHECK-NEXT: %3 = affine.apply affine_map<()[s0] -> (s0 ceildiv 2)>()[%dim_1]
// CHECK-NEXT: %4 = tensor.empty(%3) : tensor<?x2x2x4xf32>
// CHECK-NEXT: %pack_2 = linalg.pack %arg2 padding_value(%cst : f32) inner_dims_pos = [0, 1] inner_tiles = [2, 4] into %4 : tensor<?x6xf32> -> tensor<?x2x2x4xf32>
// CHECK-NEXT: %5 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d2, d3, d5)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d1, d2, d4, d5)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d3, d4)>], iterator_types = ["parallel", "parallel", "reduction", "parallel", "parallel", "reduction"]} ins(%pack, %pack_0 : tensor<?x1x2x8xf32>, tensor<2x1x4x8xf32>) outs(%pack_2 : tensor<?x2x2x4xf32>) {
// CHECK-NEXT: ^bb0(%in: f32, %in_3: f32, %out: f32):
// CHECK-NEXT:   %6 = arith.mulf %in, %in_3 : f32
// CHECK-NEXT:   %7 = arith.addf %out, %6 : f32
// CHECK-NEXT:   linalg.yield %7 : f32
// CHECK-NEXT: } -> tensor<?x2x2x4xf32>
// CHECK-NEXT: %unpack = linalg.unpack %5 inner_dims_pos = [0, 1] inner_tiles = [2, 4] into %arg2 : tensor<?x2x2x4xf32> -> tensor<?x6xf32>
// CHECK-NEXT: return %unpack : tensor<?x6xf32>
func.func @padded(%a: tensor<?x8xf32>, %b: tensor<8x6xf32>, %c: tensor<?x6xf32>) -> tensor<?x6xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x8xf32>, tensor<8x6xf32>) outs(%c : tensor<?x6xf32>) -> tensor<?x6xf32>
  return %0 : tensor<?x6xf32>
}

// Padding with zeros would add exp(0) * exp(0) to each sum.
// CHECK-LABEL: @exponentials
// CHECK-NEXT: linalg.generic
func.func @exponentials(%x0: tensor<4x4xf32>, %x1: tensor<4x4xf32>, %o: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x0, %x1 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%o : tensor<4x4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %e = math.exp %a : f32
    %f = math.exp %b : f32
    %m = arith.mulf %e, %f : f32
    %n = arith.addf %m, %c : f32
    linalg.yield %n : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
