// RUN: pyopt %s --linalg-fold-into-elementwise --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @rotated(
// CHECK-NEXT: %0 = linalg.elementwise kind=#linalg.elementwise_kind<sub> indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d2, d0, d1)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>] ins(%arg1, %arg0 : tensor<3x4x2xf32>, tensor<2x3x4xf32>) outs(%arg1 : tensor<3x4x2xf32>) -> tensor<3x4x2xf32>
// CHECK-NEXT: return %0 : tensor<3x4x2xf32>
func.func @rotated(%a: tensor<2x3x4xf32>, %b: tensor<3x4x2xf32>) -> tensor<3x4x2xf32> {
  %0 = linalg.transpose ins(%a : tensor<2x3x4xf32>) outs(%b : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  %1 = linalg.elementwise kind=#linalg.elementwise_kind<sub> ins(%b, %0 : tensor<3x4x2xf32>, tensor<3x4x2xf32>) outs(%b : tensor<3x4x2xf32>) -> tensor<3x4x2xf32>
  return %1 : tensor<3x4x2xf32>
}
