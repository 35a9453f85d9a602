// RUN: pyopt %s --lower-affine | FileCheck %s

// CHECK-LABEL: @shifted(
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %0 = arith.addi %arg1, %c1 : index
// CHECK-NEXT: %1 = vector.load %arg0[%0] : memref<16xf32>, vector<4xf32>
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %2 = arith.muli %arg1, %c2 overflow<nsw> : index
// CHECK-NEXT: vector.store %1, %arg0[%2] : memref<16xf32>, vector<4xf32>
// CHECK-NEXT: return
func.func @shifted(%m: memref<16xf32>, %i: index) {
  %0 = affine.vector_load %m[%i + 1] : memref<16xf32>, vector<4xf32>
  affine.vector_store %0, %m[%i * 2] : memref<16xf32>, vector<4xf32>
  return
}
