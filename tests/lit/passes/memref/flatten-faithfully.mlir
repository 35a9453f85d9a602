// RUN: pyopt %s --flatten-memref --mlir-print-local-scope | FileCheck %s

// MLIR 22 fails on each of these, or accesses other elements.

// CHECK-LABEL: @masked
// CHECK: vector.transfer_read %reinterpret_cast[%0], %arg2, %arg3 : memref<24xf32, strided<[1]>>
func.func @masked(%m: memref<3x8xf32>, %i: index, %pad: f32, %mask: vector<4xi1>) -> vector<4xf32> {
  %0 = vector.transfer_read %m[%i, %i], %pad, %mask {in_bounds = [true]} : memref<3x8xf32>, vector<4xf32>
  return %0 : vector<4xf32>
}

// CHECK-LABEL: @not_in_a_row
// CHECK-NEXT: vector.transfer_read %arg0[
// CHECK-NEXT: vector.load %arg1[
func.func @not_in_a_row(%spaced: memref<3x8xf32, strided<[16, 2]>>, %m: memref<3x8xf32>, %i: index, %pad: f32) -> (vector<4xf32>, vector<2x4xf32>) {
  %0 = vector.transfer_read %spaced[%i, %i], %pad {in_bounds = [true]} : memref<3x8xf32, strided<[16, 2]>>, vector<4xf32>
  %1 = vector.load %m[%i, %i] : memref<3x8xf32>, vector<2x4xf32>
  return %0, %1 : vector<4xf32>, vector<2x4xf32>
}

// CHECK-LABEL: @allocations
// CHECK-NEXT: memref.alloc(%arg0) : memref<?x4xindex>
// CHECK-NEXT: memref.alloc() : memref<7xi8, strided<[1]>>
func.func @allocations(%n: index) -> (memref<?x4xindex>, memref<4x4xi8, strided<[1, 1]>>) {
  %0 = memref.alloc(%n) : memref<?x4xindex>
  %1 = memref.alloc() : memref<4x4xi8, strided<[1, 1]>>
  return %0, %1 : memref<?x4xindex>, memref<4x4xi8, strided<[1, 1]>>
}
