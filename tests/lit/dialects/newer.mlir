// What MLIR 23 added to the affine, linalg and llvm dialects.
// RUN: pyopt %s --mlir-print-op-generic | pyopt --canonicalize | FileCheck %s

// CHECK-LABEL: @digits
// CHECK-NEXT: %[[ZERO:.*]] = arith.constant dense<0> : vector<2xindex>
// CHECK-NEXT: %0:2 = affine.delinearize_index %arg0 into (2, 3) : vector<2xindex>, vector<2xindex>
// CHECK-NEXT: %1 = affine.linearize_index [%0#1, %0#0] by (3, 2) : vector<2xindex>
// CHECK-NEXT: return %1, %[[ZERO]]
!v = vector<2xindex>
func.func @digits(%v: !v) -> (!v, !v) {
  %0:3 = affine.delinearize_index %v into (2, 1, 3) : !v, !v, !v
  %1 = affine.linearize_index [%0#2, %0#0] by (3, 2) : !v
  return %1, %0#1 : !v, !v
}

// CHECK-LABEL: @buffers
// CHECK-NEXT: linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [2] into %arg1
// CHECK-NEXT: linalg.unpack %arg1 inner_dims_pos = [0] inner_tiles = [2] into %arg0
func.func @buffers(%row: memref<4xf32>, %tiles: memref<?x2xf32>) {
  linalg.pack %row inner_dims_pos = [0] inner_tiles = [2] into %tiles
    : memref<4xf32> -> memref<?x2xf32>
  linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [2] into %row
    : memref<?x2xf32> -> memref<4xf32>
  return
}

// CHECK: llvm.ptrtoaddr %arg0 : !llvm.ptr to i64
func.func @address(%p: !llvm.ptr) -> i64 {
  %0 = llvm.ptrtoaddr %p : !llvm.ptr to i64
  return %0 : i64
}
