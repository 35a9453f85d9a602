// RUN: pyopt %s --split-transposed-convolutions --place-results --lower-to-buffers | FileCheck %s

// CHECK-LABEL: @padded
// CHECK: %[[WHOLE:.*]] = memref.alloc() {{.*}} : memref<7xf32>
// CHECK-COUNT-2: linalg.fill
// CHECK: %[[MIDDLE:.*]] = memref.subview %[[WHOLE]][1] [4] [1]
// CHECK-NEXT: linalg.abs ins(%arg0 : memref<4xf32>) outs(%[[MIDDLE]] :
// CHECK-NEXT: return %[[WHOLE]]
func.func @padded(%x: tensor<4xf32>) -> tensor<7xf32> {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<4xf32>
  %a = linalg.abs ins(%x : tensor<4xf32>) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %p = tensor.pad %a low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<7xf32>
  return %p : tensor<7xf32>
}

// Two taps for each of two phases, in place of four.
// CHECK-LABEL: @transposed
// CHECK: "reduction"{{.*}} ins(%{{.*}} : memref<7xf32>, memref<2x2xf32>) outs(%{{.*}} : memref<6x2xf32>)
func.func @transposed(%x: tensor<5xf32>, %w: tensor<4xf32>, %y: tensor<10xf32>) -> tensor<10xf32> {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<13xf32>
  %z = linalg.fill ins(%zero : f32) outs(%e : tensor<13xf32>) -> tensor<13xf32>
  %spread = tensor.insert_slice %x into %z[2] [5] [2] : tensor<5xf32> into tensor<13xf32>
  %r = linalg.conv_1d ins(%spread, %w : tensor<13xf32>, tensor<4xf32>) outs(%y : tensor<10xf32>) -> tensor<10xf32>
  return %r : tensor<10xf32>
}
