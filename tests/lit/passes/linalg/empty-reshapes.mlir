// RUN: pyopt %s --linalg-fold-unit-extent-dims | FileCheck %s

// CHECK-LABEL: @still_empty(
// CHECK-NEXT: %0 = tensor.empty() : tensor<6xf32>
// CHECK-NEXT: return %0 : tensor<6xf32>
func.func @still_empty() -> tensor<6xf32> {
  %0 = tensor.empty() : tensor<2x3xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return %1 : tensor<6xf32>
}
