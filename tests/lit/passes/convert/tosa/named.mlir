// RUN: pyopt %s '--pass-pipeline=builtin.module(func.func(tosa-to-linalg-named{prefer-conv2d-kernel-layout-hwcf}))' | FileCheck %s

// CHECK-LABEL: @conv2d(
// CHECK: tosa.const
// CHECK: tosa.const
// CHECK: tensor.pad
// CHECK: tensor.yield
// CHECK: linalg.transpose
// CHECK: linalg.generic
// CHECK: linalg.conv_2d_nhwc_hwcf_q
func.func @conv2d(%0: tensor<2x5x5x2xi8>, %1: tensor<4x3x2x2xi8>, %2: tensor<4xi32>) -> (tensor<2x3x4x4xi32>) {
  %3 = "tosa.const"() <{values = dense<[3]> : tensor<1xi8>}> : () -> tensor<1xi8>
  %4 = "tosa.const"() <{values = dense<[-2]> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.conv2d %0, %1, %2, %3, %4 {pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 2, 1>, dilation = array<i64: 1, 2>, acc_type = i32} : (tensor<2x5x5x2xi8>, tensor<4x3x2x2xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> (tensor<2x3x4x4xi32>)
  return %r0 : tensor<2x3x4x4xi32>
}

// CHECK-LABEL: @conv3d(
// CHECK: tosa.const
// CHECK: tosa.const
// CHECK: tensor.pad
// CHECK: tensor.yield
// CHECK: linalg.transpose
// CHECK: linalg.generic
// CHECK: linalg.conv_3d_ndhwc_dhwcf
func.func @conv3d(%0: tensor<2x5x5x5x2xf32>, %1: tensor<4x2x2x2x2xf32>, %2: tensor<4xf32>) -> (tensor<2x5x3x4x4xf32>) {
  %3 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %4 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.conv3d %0, %1, %2, %3, %4 {pad = array<i64: 1, 0, 1, 0, 1, 0>, stride = array<i64: 1, 2, 1>, dilation = array<i64: 1, 1, 2>, acc_type = f32} : (tensor<2x5x5x5x2xf32>, tensor<4x2x2x2x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<2x5x3x4x4xf32>)
  return %r0 : tensor<2x5x3x4x4xf32>
}

// CHECK-LABEL: @depthwise_conv2d(
// CHECK: tosa.const
// CHECK: tosa.const
// CHECK: tensor.pad
// CHECK: tensor.yield
// CHECK: linalg.fill
// CHECK: linalg.depthwise_conv_2d_nhwc_hwcm
// CHECK: tensor.collapse_shape
// CHECK: linalg.generic
// CHECK: arith.addf
func.func @depthwise_conv2d(%0: tensor<2x5x5x2xf32>, %1: tensor<3x2x2x2xf32>, %2: tensor<4xf32>) -> (tensor<2x3x4x4xf32>) {
  %3 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %4 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.depthwise_conv2d %0, %1, %2, %3, %4 {pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 2, 1>, dilation = array<i64: 1, 2>, acc_type = f32} : (tensor<2x5x5x2xf32>, tensor<3x2x2x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<2x3x4x4xf32>)
  return %r0 : tensor<2x3x4x4xf32>
}

// CHECK-LABEL: @matmul(
// CHECK: tosa.const
// CHECK: tosa.const
// CHECK: linalg.fill
// CHECK: linalg.quantized_batch_matmul
func.func @matmul(%0: tensor<2x3x4xi8>, %1: tensor<2x4x5xi8>) -> (tensor<2x3x5xi32>) {
  %2 = "tosa.const"() <{values = dense<[3]> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = "tosa.const"() <{values = dense<[-2]> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.matmul %0, %1, %2, %3 : (tensor<2x3x4xi8>, tensor<2x4x5xi8>, tensor<1xi8>, tensor<1xi8>) -> (tensor<2x3x5xi32>)
  return %r0 : tensor<2x3x5xi32>
}

// CHECK-LABEL: @max_pool2d(
// CHECK: tensor.pad
// CHECK: tensor.yield
// CHECK: linalg.fill
// CHECK: linalg.generic
// CHECK: arith.maximumf
// CHECK: arith.cmpf
// CHECK: arith.select
func.func @max_pool2d(%0: tensor<2x5x4x3xf32>) -> (tensor<2x3x4x3xf32>) {
  %r0 = tosa.max_pool2d %0 {kernel = array<i64: 3, 2>, pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 2, 1>, nan_mode = IGNORE} : (tensor<2x5x4x3xf32>) -> (tensor<2x3x4x3xf32>)
  return %r0 : tensor<2x3x4x3xf32>
}

// CHECK-LABEL: @avg_pool2d(
// CHECK: tosa.const
// CHECK: tosa.const
// CHECK: tensor.pad
// CHECK: tensor.yield
// CHECK: linalg.fill
// CHECK: linalg.pooling_nhwc_sum
// CHECK: tensor.dim
// CHECK: tensor.dim
// CHECK: arith.subi
// CHECK: arith.subi
// CHECK: linalg.generic
// CHECK: linalg.index
// CHECK: arith.subi
// CHECK: arith.muli
// CHECK: arith.muli
// CHECK: arith.subi
// CHECK: arith.minsi
// CHECK: arith.addi
// CHECK: arith.subi
// CHECK: arith.minsi
// CHECK: arith.addi
// CHECK: arith.maxsi
// CHECK: linalg.index
// CHECK: arith.subi
// CHECK: arith.muli
// CHECK: arith.muli
// CHECK: arith.subi
// CHECK: arith.minsi
// CHECK: arith.addi
// CHECK: arith.maxsi
// CHECK: arith.muli
// CHECK: arith.index_cast
// CHECK: arith.muli
// CHECK: arith.subi
// CHECK: arith.subi
// CHECK: math.ctlz
// CHECK: arith.subi
// CHECK: arith.extui
// CHECK: arith.shli
// CHECK: arith.extui
// CHECK: arith.divui
// CHECK: arith.trunci
// CHECK: arith.trunci
// CHECK: arith.addi
// CHECK: tosa.apply_scale
// CHECK: arith.addi
// CHECK: arith.maxsi
// CHECK: arith.minsi
// CHECK: arith.trunci
func.func @avg_pool2d(%0: tensor<2x5x4x3xi8>) -> (tensor<2x3x4x3xi8>) {
  %1 = "tosa.const"() <{values = dense<[3]> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = "tosa.const"() <{values = dense<[-5]> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.avg_pool2d %0, %1, %2 {kernel = array<i64: 3, 2>, pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 2, 1>, acc_type = i32} : (tensor<2x5x4x3xi8>, tensor<1xi8>, tensor<1xi8>) -> (tensor<2x3x4x3xi8>)
  return %r0 : tensor<2x3x4x3xi8>
}

// CHECK-LABEL: @transpose(
// CHECK: linalg.transpose
func.func @transpose(%0: tensor<2x3x4xf32>) -> (tensor<4x2x3xf32>) {
  %r0 = tosa.transpose %0 {perms = array<i32: 2, 0, 1>} : (tensor<2x3x4xf32>) -> (tensor<4x2x3xf32>)
  return %r0 : tensor<4x2x3xf32>
}
