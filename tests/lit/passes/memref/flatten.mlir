// RUN: pyopt %s --flatten-memref --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @elements(
// CHECK-NEXT: %alloc = memref.alloc() {alignment = 64 : i64} : memref<12xf32, strided<[1]>>
// CHECK-NEXT: %reinterpret_cast = memref.reinterpret_cast %alloc to offset: [0], sizes: [3, 4], strides: [4, 1] : memref<12xf32, strided<[1]>> to memref<3x4xf32>
// CHECK-NEXT: %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<?x?xf32, strided<[?, 1], offset: ?>> -> memref<f32>, index, index, index, index, index
// CHECK-NEXT: %0 = affine.apply affine_map<()[s0, s1, s2] -> (s0 * s1 + s2)>()[%arg1, %strides#0, %arg2]
// CHECK-NEXT: %1 = affine.max affine_map<()[s0, s1, s2] -> (s0 * s1, s2)>()[%strides#0, %sizes#0, %sizes#1]
// CHECK-NEXT: %reinterpret_cast_0 = memref.reinterpret_cast %arg0 to offset: [%offset], sizes: [%1], strides: [1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
// CHECK-NEXT: %2 = memref.load %reinterpret_cast_0[%0] : memref<?xf32, strided<[1], offset: ?>>
// CHECK-NEXT: %3 = affine.apply affine_map<()[s0, s1] -> (s0 * 4 + s1)>()[%arg2, %arg1]
// CHECK-NEXT: memref.store %2, %alloc[%3] : memref<12xf32, strided<[1]>>
// CHECK-NEXT: return %reinterpret_cast : memref<3x4xf32>
func.func @elements(%m: memref<?x?xf32, strided<[?, 1], offset: ?>>, %i: index, %j: index) -> memref<3x4xf32> {
  %new = memref.alloc() {alignment = 64} : memref<3x4xf32>
  %0 = memref.load %m[%i, %j] : memref<?x?xf32, strided<[?, 1], offset: ?>>
  memref.store %0, %new[%j, %i] : memref<3x4xf32>
  return %new : memref<3x4xf32>
}

// CHECK-LABEL: @vectors(
// CHECK-NEXT: %0 = affine.apply affine_map<()[s0, s1] -> (s0 * 8 + s1)>()[%arg1, %arg2]
// CHECK-NEXT: %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [24], strides: [1] : memref<3x8xf32> to memref<24xf32, strided<[1]>>
// CHECK-NEXT: %1 = vector.load %reinterpret_cast[%0] : memref<24xf32, strided<[1]>>, vector<4xf32>
// CHECK-NEXT: %2 = affine.apply affine_map<()[s0, s1] -> (s0 * 8 + s1)>()[%arg2, %arg1]
// CHECK-NEXT: %reinterpret_cast_0 = memref.reinterpret_cast %arg0 to offset: [0], sizes: [24], strides: [1] : memref<3x8xf32> to memref<24xf32, strided<[1]>>
// CHECK-NEXT: vector.transfer_write %1, %reinterpret_cast_0[%2] : vector<4xf32>, memref<24xf32, strided<[1]>>
// CHECK-NEXT: return
func.func @vectors(%m: memref<3x8xf32>, %i: index, %j: index) {
  %0 = vector.load %m[%i, %j] : memref<3x8xf32>, vector<4xf32>
  vector.transfer_write %0, %m[%j, %i] {in_bounds = [true]} : vector<4xf32>, memref<3x8xf32>
  return
}
