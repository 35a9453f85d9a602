// RUN: pyopt %s --convert-elementwise-to-linalg --simplify-tensors --choose-layouts --winograd-convolutions="triple=x86_64 cpu=haswell" | FileCheck %s

// CHECK-LABEL: @large
// CHECK: ins(%{{.*}} : tensor<6x6x8x8x32xf32>, tensor<6x6x32x32xf32>) outs(%{{.*}} : tensor<6x6x8x8x32xf32>)
// CHECK-LABEL: @small
// CHECK-NOT: tensor<6x6
func.func @large(%x: tensor<1x34x34x32xf32>, %y: tensor<1x32x32x32xf32>) -> tensor<1x32x32x32xf32> {
  %zero = arith.constant 0.0 : f32
  %few = arith.constant dense<"0x000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102"> : tensor<3x3x4x4xi8>
  %some = arith.sitofp %few : tensor<3x3x4x4xi8> to tensor<3x3x4x4xf32>
  %w = tensor.pad %some low[0, 0, 0, 0] high[0, 0, 28, 28] {
  ^bb0(%i: index, %j: index, %c: index, %f: index):
    tensor.yield %zero : f32
  } : tensor<3x3x4x4xf32> to tensor<3x3x32x32xf32>
  %r = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x34x34x32xf32>, tensor<3x3x32x32xf32>) outs(%y : tensor<1x32x32x32xf32>) -> tensor<1x32x32x32xf32>
  return %r : tensor<1x32x32x32xf32>
}

func.func @small(%x: tensor<1x5x5x32xf32>, %y: tensor<1x3x3x32xf32>) -> tensor<1x3x3x32xf32> {
  %zero = arith.constant 0.0 : f32
  %few = arith.constant dense<"0x000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102000102"> : tensor<3x3x4x4xi8>
  %some = arith.sitofp %few : tensor<3x3x4x4xi8> to tensor<3x3x4x4xf32>
  %w = tensor.pad %some low[0, 0, 0, 0] high[0, 0, 28, 28] {
  ^bb0(%i: index, %j: index, %c: index, %f: index):
    tensor.yield %zero : f32
  } : tensor<3x3x4x4xf32> to tensor<3x3x32x32xf32>
  %r = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x5x5x32xf32>, tensor<3x3x32x32xf32>) outs(%y : tensor<1x3x3x32xf32>) -> tensor<1x3x3x32xf32>
  return %r : tensor<1x3x3x32xf32>
}
