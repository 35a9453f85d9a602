// RUN: pyopt %s --expand-strided-metadata | FileCheck %s

// CHECK-LABEL: @same_allocation(
// CHECK-NEXT: %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<8xf32> -> index
// CHECK-NEXT: return %intptr : index
func.func @same_allocation(%m: memref<8xf32>) -> index {
  %0 = memref.reinterpret_cast %m to offset: [2], sizes: [4], strides: [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 2>>
  %1 = memref.extract_aligned_pointer_as_index %0 : memref<4xf32, strided<[1], offset: 2>> -> index
  return %1 : index
}
