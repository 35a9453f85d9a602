// RUN: pyopt %s --convert-linalg-to-loops | FileCheck %s
// RUN: pyopt %s --convert-linalg-to-parallel-loops | FileCheck %s --check-prefix=PARALLEL
// RUN: pyopt %s --convert-linalg-to-affine-loops | FileCheck %s --check-prefix=AFFINE

// CHECK: #map = affine_map<(d0, d1) -> (d0 + d1)>
// CHECK-LABEL: @matmul
// CHECK: %[[ROWS:.*]] = memref.dim %arg0, %c0
// CHECK: scf.for %[[I:.*]] = %c0 to %[[ROWS]] step %c1
// CHECK-NEXT: scf.for %[[J:.*]] = %c0 to %c5 step %c1
// CHECK-NEXT: scf.for %[[K:.*]] = %c0 to %c3 step %c1
// CHECK-NEXT: memref.load %arg0[%[[I]], %[[K]]]
// CHECK-NEXT: memref.load %arg1[%[[K]], %[[J]]]
// CHECK-NEXT: memref.load %arg2[%[[I]], %[[J]]]
// CHECK-NEXT: arith.mulf
// CHECK-NEXT: %[[SUM:.*]] = arith.addf
// CHECK-NEXT: memref.store %[[SUM]], %arg2[%[[I]], %[[J]]]
// PARALLEL-LABEL: @matmul
// PARALLEL: scf.parallel (%{{.*}}, %{{.*}}) = (%c0, %c0) to (%dim, %c5)
// PARALLEL-NEXT: scf.for %{{.*}} = %c0 to %c3
// AFFINE-LABEL: @matmul
// AFFINE: affine.for %{{.*}} = 0 to %dim
// AFFINE-NEXT: affine.for %{{.*}} = 0 to 5
// AFFINE-NEXT: affine.for %{{.*}} = 0 to 3
// AFFINE-NEXT: affine.load
func.func @matmul(%a: memref<?x3xf32>, %b: memref<3x5xf32>, %c: memref<?x5xf32>) {
  linalg.matmul ins(%a, %b : memref<?x3xf32>, memref<3x5xf32>) outs(%c : memref<?x5xf32>)
  return
}

// CHECK-LABEL: @window
// CHECK: %[[AT:.*]] = affine.apply #map(%arg3, %arg4)
// CHECK-NEXT: memref.load %arg0[%[[AT]]]
// AFFINE-LABEL: @window
// AFFINE: %[[AT:.*]] = affine.apply #map(%arg3, %arg4)
// AFFINE-NEXT: affine.load %arg0[%[[AT]]]
func.func @window(%a: memref<6xf32>, %b: memref<3xf32>, %c: memref<4xf32>) {
  linalg.conv_1d ins(%a, %b : memref<6xf32>, memref<3xf32>) outs(%c : memref<4xf32>)
  return
}

// CHECK-LABEL: @index_and_scalar
// CHECK: scf.for %[[I:.*]] =
// CHECK-NEXT: %[[R:.*]] = arith.muli %[[I]], %arg0
// CHECK-NEXT: memref.store %[[R]], %arg1[%[[I]]]
func.func @index_and_scalar(%n: index, %m: memref<8xindex>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%n : index) outs(%m : memref<8xindex>) {
  ^bb0(%x: index, %y: index):
    %i = linalg.index 0 : index
    %r = arith.muli %i, %x : index
    linalg.yield %r : index
  }
  return
}

// CHECK-LABEL: @no_loops_and_no_buffers
// CHECK-NEXT: memref.store %arg0, %arg1[]
// CHECK-NEXT: linalg.fill
func.func @no_loops_and_no_buffers(%x: f32, %m: memref<f32>, %t: tensor<2xf32>) -> tensor<2xf32> {
  linalg.fill ins(%x : f32) outs(%m : memref<f32>)
  %r = linalg.fill ins(%x : f32) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
