// RUN: pyopt %s --fuse-contractions | FileCheck %s --check-prefix=FUSE
// RUN: pyopt %s --expand-contractions | FileCheck %s --check-prefix=EXPAND
// RUN: pyopt %s --optimize="triple=aarch64" | FileCheck %s

// FUSE: affine_map<(d0, d1, d2) -> (d1, d2)>
// FUSE-LABEL: func.func @linear
// FUSE-NOT: linalg.transpose
// FUSE: %[[ZEROS:.*]] = linalg.fill
// FUSE-NEXT: %[[PRODUCT:.*]] = linalg.generic {{.*}} ins(%arg0, %arg1 : {{.*}}) outs(%[[ZEROS]] :
// FUSE: linalg.yield
// FUSE-NEXT: }
// FUSE-NEXT: linalg.generic {{.*}} outs(%[[PRODUCT]] :
// CHECK-LABEL: func.func @linear
// CHECK: %[[RESULT:.*]] = memref.alloc(%{{.*}}) {{.*}} : memref<?x2xf32>
// CHECK-NOT: memref.alloc({{.*}} : memref<?x2xf32>
// CHECK: return %[[RESULT]]
func.func @linear(%x: tensor<?x16xf32>, %w: tensor<2x16xf32>) -> tensor<?x2xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %rows = tensor.dim %x, %c0 : tensor<?x16xf32>
  %empty = tensor.empty(%rows) : tensor<?x2xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x2xf32>) -> tensor<?x2xf32>
  %room = tensor.empty() : tensor<16x2xf32>
  %wt = linalg.transpose ins(%w : tensor<2x16xf32>) outs(%room : tensor<16x2xf32>) permutation = [1, 0]
  %y = linalg.matmul ins(%x, %wt : tensor<?x16xf32>, tensor<16x2xf32>) outs(%zeros : tensor<?x2xf32>) -> tensor<?x2xf32>
  %z = linalg.abs ins(%y : tensor<?x2xf32>) outs(%empty : tensor<?x2xf32>) -> tensor<?x2xf32>
  return %z : tensor<?x2xf32>
}

// EXPAND-LABEL: func.func @reshaped
// EXPAND: tensor.expand_shape %arg0
// EXPAND: linalg.generic {{.*}} outs(%{{.*}} : tensor<2x3x4xf32>)
// EXPAND-NOT: tensor.expand_shape
// CHECK-LABEL: func.func @reshaped
// CHECK: memref.alloc
// CHECK-NOT: memref.alloc
func.func @reshaped(%x: tensor<6x5xf32>, %w: tensor<5x4xf32>) -> tensor<2x3x4xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<6x4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<6x4xf32>) -> tensor<6x4xf32>
  %y = linalg.matmul ins(%x, %w : tensor<6x5xf32>, tensor<5x4xf32>) outs(%zeros : tensor<6x4xf32>) -> tensor<6x4xf32>
  %z = tensor.expand_shape %y [[0, 1], [2]] output_shape [2, 3, 4] : tensor<6x4xf32> into tensor<2x3x4xf32>
  %room = tensor.empty() : tensor<2x3x4xf32>
  %r = linalg.abs ins(%z : tensor<2x3x4xf32>) outs(%room : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}
