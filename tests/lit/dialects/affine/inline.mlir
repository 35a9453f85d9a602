// RUN: pyopt %s --inline=default-pipeline= | FileCheck %s

func.func @read(%m: memref<?xf32>, %k: index) -> f32 {
  %0 = affine.load %m[%k] : memref<?xf32>
  return %0 : f32
}

// CHECK-LABEL: @only_dimensions_become_subscripts
// CHECK: affine.load %arg0[%arg1]
// CHECK: call @read
func.func @only_dimensions_become_subscripts(%m: memref<?xf32>) {
  affine.for %i = 0 to 4 {
    %0 = func.call @read(%m, %i) : (memref<?xf32>, index) -> f32
    %square = arith.muli %i, %i : index
    %1 = func.call @read(%m, %square) : (memref<?xf32>, index) -> f32
  }
  return
}
