// RUN: pyopt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @packed_fill(
// CHECK-NEXT: %0 = linalg.fill ins(%arg0 : f32) outs(%arg2 : tensor<2x4xf32>) -> tensor<2x4xf32>
// CHECK-NEXT: return %0 : tensor<2x4xf32>
func.func @packed_fill(%x: f32, %t: tensor<7xf32>, %dest: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<7xf32>) -> tensor<7xf32>
  %1 = linalg.pack %0 padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %dest : tensor<7xf32> -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}
