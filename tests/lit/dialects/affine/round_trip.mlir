// RUN: pyopt %s --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @indices
func.func @indices(%a: index, %n: index) {
  // CHECK: affine.apply affine_map<(d0)[s0] -> (d0 * 3 + s0)>(%arg0)[%arg1] {note}
  %0 = affine.apply affine_map<(i)[n] -> (i * 3 + n)>(%a)[%n] {note}
  // CHECK: affine.min affine_map<()[s0] -> (s0, 9)>()[%arg1]
  %1 = affine.min affine_map<()[n] -> (n, 9)>()[%n]
  // CHECK: %2:3 = affine.delinearize_index %arg0 into (%arg1, 5) : index, index, index
  %2:3 = affine.delinearize_index %a into (%n, 5) : index, index, index
  // CHECK: affine.linearize_index disjoint [%2#1, %2#2] by (%arg1, 5) : index
  %3 = affine.linearize_index disjoint [%2#1, %2#2] by (%n, 5) : index
  // CHECK: affine.linearize_index [%2#1, %2#2] by (5) : index
  %4 = affine.linearize_index [%2#1, %2#2] by (5) : index
  return
}

// CHECK-LABEL: @control
func.func @control(%n: index, %x: f32) {
  // CHECK: affine.for %arg2 = max affine_map<()[s0] -> (0, s0 - 7)>()[%arg0] to %arg0 step 3 iter_args(%arg3 = %arg1) -> (f32) {
  %0 = affine.for %i = max affine_map<()[n] -> (0, n - 7)>()[%n] to %n step 3 iter_args(%sum = %x) -> f32 {
    // CHECK-NEXT: affine.if affine_set<(d0) : (d0 - 2 >= 0)>(%arg2) -> f32 {
    %1 = affine.if affine_set<(i) : (i >= 2)>(%i) -> f32 {
      affine.yield %sum : f32
    // CHECK: } else {
    } else {
      affine.yield %x : f32
    }
    affine.yield %1 : f32
  }
  // CHECK: affine.parallel (%arg2, %arg3) = (0, max(1, symbol(%arg0))) to (symbol(%arg0), 8) step (1, 2) reduce ("mulf") -> (f32) {
  %2 = affine.parallel (%i, %j) = (0, max(1, symbol(%n))) to (symbol(%n), 8) step (1, 2) reduce ("mulf") -> f32 {
    affine.yield %x : f32
  }
  return
}

// CHECK-LABEL: @memory
func.func @memory(%m: memref<?xf32>, %tag: memref<1xi32>, %n: index) {
  affine.for %i = 0 to 6 {
    // CHECK: %0 = affine.load %arg0[%arg3 + symbol(%arg2)] : memref<?xf32>
    %0 = affine.load %m[symbol(%n) + %i] : memref<?xf32>
    // CHECK: affine.store %0, %arg0[%arg3 mod 3] : memref<?xf32>
    affine.store %0, %m[%i mod 3] : memref<?xf32>
    // CHECK: %1 = affine.vector_load %arg0[%arg3] : memref<?xf32>, vector<4xf32>
    %1 = affine.vector_load %m[%i] : memref<?xf32>, vector<4xf32>
    // CHECK: affine.vector_store %1, %arg0[0] : memref<?xf32>, vector<4xf32>
    affine.vector_store %1, %m[0] : memref<?xf32>, vector<4xf32>
    // CHECK: affine.prefetch %arg0[%arg3 + 1], write, locality<2>, data : memref<?xf32>
    affine.prefetch %m[%i + 1], write, locality<2>, data : memref<?xf32>
    // CHECK: affine.dma_start %arg0[%arg3], %arg0[9], %arg1[0], %arg2, %arg3, %arg2 : memref<?xf32>, memref<?xf32>, memref<1xi32>
    affine.dma_start %m[%i], %m[9], %tag[0], %n, %i, %n : memref<?xf32>, memref<?xf32>, memref<1xi32>
    // CHECK: affine.dma_wait %arg1[0], %arg2 : memref<1xi32>
    affine.dma_wait %tag[0], %n : memref<1xi32>
  }
  return
}
