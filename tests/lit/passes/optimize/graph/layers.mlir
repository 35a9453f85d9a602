// RUN: pyopt %s --simplify-tensors --choose-layouts | FileCheck %s --check-prefix=LAYOUT
// RUN: pyopt %s --simplify-tensors --choose-layouts --fold-scales | FileCheck %s --check-prefix=SCALE
// RUN: pyopt %s --simplify-tensors --choose-layouts --pack-weights="triple=x86_64 cpu=haswell" --evaluate-constants | FileCheck %s --check-prefix=PACK

// Only the argument and the result are transposed.
// LAYOUT: linalg.generic {{.*}} outs(%{{.*}} : tensor<8x8x4xf32>)
// LAYOUT: "reduction"]} {{.*}} outs(%{{.*}} : tensor<7x7x16xf32>)
// LAYOUT: linalg.generic {{.*}} outs(%{{.*}} : tensor<7x7x16xf32>)
// LAYOUT-NEXT: ^bb0
// LAYOUT-NEXT: arith.mulf
// LAYOUT: tensor.pad %{{.*}} low[1, 1, 0] high[1, 1, 0]
// LAYOUT: linalg.generic {{.*}} outs(%{{.*}} : tensor<1x16x9x9xf32>)

// SCALE: %[[W:.*]] = linalg.generic {{.*}} outs(%{{.*}} : tensor<16x4x2x2xf32>)
// SCALE: %[[Y:.*]] = linalg.generic {{.*}}"reduction"]} ins(%{{.*}}, %[[W]] :
// SCALE: tensor.pad %[[Y]]

// PACK: (d2 floordiv 16, d3, d4, d5, d2 mod 16)
// PACK: arith.constant dense<{{.*}}> : tensor<1x2x2x4x16xf32>
func.func @scaled_convolution(%x: tensor<1x4x8x8xf32>) -> tensor<1x16x9x9xf32> {
  %zero = arith.constant 0.0 : f32
  %few = arith.constant dense<[[[[0.0, 1.0], [2.0, 3.0]], [[4.0, 5.0], [6.0, 0.0]]], [[[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [0.0, 1.0]]]]> : tensor<2x2x2x2xf32>
  %w = tensor.pad %few low[0, 0, 0, 0] high[14, 2, 0, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index, %i3: index):
    tensor.yield %zero : f32
  } : tensor<2x2x2x2xf32> to tensor<16x4x2x2xf32>
  %scales = arith.constant dense<[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0]> : tensor<16xf32>
  %e = tensor.empty() : tensor<1x16x7x7xf32>
  %z = linalg.fill ins(%zero : f32) outs(%e : tensor<1x16x7x7xf32>) -> tensor<1x16x7x7xf32>
  %y = linalg.conv_2d_nchw_fchw ins(%x, %w : tensor<1x4x8x8xf32>, tensor<16x4x2x2xf32>) outs(%z : tensor<1x16x7x7xf32>) -> tensor<1x16x7x7xf32>
  %s = linalg.broadcast ins(%scales : tensor<16xf32>) outs(%e : tensor<1x16x7x7xf32>) dimensions = [0, 2, 3]
  %m = linalg.mul ins(%y, %s : tensor<1x16x7x7xf32>, tensor<1x16x7x7xf32>) outs(%e : tensor<1x16x7x7xf32>) -> tensor<1x16x7x7xf32>
  %p = tensor.pad %m low[0, 0, 1, 1] high[0, 0, 1, 1] {
  ^bb0(%n: index, %c: index, %h: index, %v: index):
    tensor.yield %zero : f32
  } : tensor<1x16x7x7xf32> to tensor<1x16x9x9xf32>
  return %p : tensor<1x16x9x9xf32>
}
