// RUN: pyopt %s --tosa-layerwise-constant-fold=aggressive-reduce-constant | FileCheck %s

// CHECK-LABEL: @transpose(
// CHECK: %0 = "tosa.const"() <{values = dense<{{\[}}[1, 4], [2, 5], [3, 6]]> : tensor<3x2xi32>}>
// CHECK: return %0
func.func @transpose() -> tensor<3x2xi32> {
  %c0 = "tosa.const"() <{values = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %r = tosa.transpose %c0 {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

// CHECK-LABEL: @reciprocal(
// CHECK: %0 = "tosa.const"() <{values = dense<[5.000000e-01, 0x7F800000]> : tensor<2xf32>}>
// CHECK: return %0
func.func @reciprocal() -> tensor<2xf32> {
  %c0 = "tosa.const"() <{values = dense<[2.0, 0.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %r = tosa.reciprocal %c0 : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @reduce(
// CHECK: %0 = "tosa.const"() <{values = dense<{{\[}}[6], [120]]> : tensor<2x1xi32>}>
// CHECK: return %0
func.func @reduce() -> tensor<2x1xi32> {
  %c0 = "tosa.const"() <{values = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %r = tosa.reduce_product %c0 {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}

// CHECK-LABEL: @shared(
// CHECK: %0 = "tosa.const"() <{values = dense<{{\[}}[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>}>
// CHECK: %1 = "tosa.const"() <{values = dense<{{\[}}[5, 7, 9]]> : tensor<1x3xi32>}>
// CHECK: return %1, %0
func.func @shared() -> (tensor<1x3xi32>, tensor<2x3xi32>) {
  %c0 = "tosa.const"() <{values = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %a = tosa.reduce_sum %c0 {axis = 0 : i32} : (tensor<2x3xi32>) -> tensor<1x3xi32>
  return %a, %c0 : tensor<1x3xi32>, tensor<2x3xi32>
}
