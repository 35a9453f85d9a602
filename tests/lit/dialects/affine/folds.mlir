// RUN: pyopt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @condition(
// CHECK-NEXT: affine.if affine_set<()[s0] : (s0 - 3 >= 0)>()[%arg0] {
// CHECK-NEXT:   affine.store %arg1, %arg2[3] : memref<8xf32>
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @condition(%n: index, %x: f32, %m: memref<8xf32>) {
  %unsized = memref.cast %m : memref<8xf32> to memref<?xf32>
  %next = affine.apply affine_map<()[n] -> (n + 1)>()[%n]
  affine.if affine_set<(i) : (i - 4 >= 0)>(%next) {
    affine.store %x, %unsized[3] : memref<?xf32>
  } else {
  }
  return
}

// CHECK-LABEL: @parallel_bounds(
// CHECK-NEXT: affine.parallel (%arg2) = (0) to (8) {
// CHECK-NEXT:   affine.store %arg0, %arg1[%arg2] : memref<8xf32>
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @parallel_bounds(%x: f32, %m: memref<8xf32>) {
  %size = arith.constant 8 : index
  affine.parallel (%i) = (0) to (symbol(%size)) {
    affine.store %x, %m[%i] : memref<8xf32>
  }
  return
}

// CHECK-LABEL: @idle_digits(
// CHECK-NEXT: %0 = affine.linearize_index [%arg0, %arg1] by (3, 5) : index
// CHECK-NEXT: %1 = affine.linearize_index disjoint [%arg0, %arg2] by (3, 5) : index
// CHECK-NEXT: return %0, %1 : index, index
func.func @idle_digits(%i: index, %j: index, %k: index) -> (index, index) {
  %zero = arith.constant 0 : index
  %0 = affine.linearize_index [%zero, %i, %j] by (2, 3, 5) : index
  %1 = affine.linearize_index disjoint [%i, %j, %k] by (3, 1, 5) : index
  return %0, %1 : index, index
}
