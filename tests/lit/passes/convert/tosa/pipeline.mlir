// RUN: pyopt %s --tosa-to-linalg-pipeline | FileCheck %s

// CHECK-LABEL: @transpose_conv2d(
// CHECK: tensor.dim
// CHECK: linalg.generic
// CHECK: linalg.index
// CHECK: linalg.index
// CHECK: arith.subi
// CHECK: arith.subi
// CHECK: linalg.index
// CHECK: linalg.index
// CHECK: tensor.extract
// CHECK: tensor.dim
// CHECK: linalg.generic
// CHECK: linalg.index
// CHECK: linalg.index
// CHECK: linalg.index
// CHECK: arith.subi
// CHECK: arith.subi
// CHECK: linalg.index
// CHECK: tensor.extract
// CHECK: tensor.pad
// CHECK: tensor.yield
// CHECK: linalg.generic
// CHECK: linalg.conv_2d_nhwc_fhwc
func.func @transpose_conv2d(%0: tensor<2x3x2x2xf32>, %1: tensor<4x3x2x2xf32>, %2: tensor<4xf32>) -> (tensor<2x5x5x4xf32>) {
  %3 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %4 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.transpose_conv2d %0, %1, %2, %3, %4 {out_pad = array<i64: -1, 1, 2, 0>, stride = array<i64: 1, 1>, acc_type = f32} : (tensor<2x3x2x2xf32>, tensor<4x3x2x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<2x5x5x4xf32>)
  return %r0 : tensor<2x5x5x4xf32>
}

// CHECK-LABEL: @refined(
// CHECK: linalg.generic
// CHECK: math.exp
// CHECK: tensor.cast
func.func @refined(%x: tensor<2xf32>) -> tensor<*xf32> {
  %a = tosa.exp %x : (tensor<2xf32>) -> tensor<*xf32>
  return %a : tensor<*xf32>
}
