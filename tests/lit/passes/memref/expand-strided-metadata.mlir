// RUN: pyopt %s --expand-strided-metadata --mlir-print-local-scope | filecheck %s

// CHECK-LABEL: @row
// CHECK: %[[OFFSET:.*]] = affine.apply affine_map<()[s0] -> (s0 * 7 + 1)>()[%arg1]
// CHECK: memref.reinterpret_cast %base_buffer to offset: [%[[OFFSET]]], sizes: [3], strides: [2]
func.func @row(%m: memref<5x7xf32>, %i: index) -> memref<3xf32, strided<[2], offset: ?>> {
  %0 = memref.subview %m[%i, 1] [1, 3] [1, 2] : memref<5x7xf32> to memref<3xf32, strided<[2], offset: ?>>
  return %0 : memref<3xf32, strided<[2], offset: ?>>
}

// CHECK-LABEL: @collapse
// CHECK: %[[SIZE:.*]] = affine.apply affine_map<()[s0] -> (s0 * 7)>()[%sizes#0]
// CHECK: sizes: [%[[SIZE]]], strides: [1]
func.func @collapse(%m: memref<?x7xf32>) -> memref<?xf32> {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<?x7xf32> into memref<?xf32>
  return %0 : memref<?xf32>
}

// CHECK-LABEL: @two_dynamic_sizes
// CHECK: sizes: [%arg1, %arg2], strides: [%arg2, 1]
func.func @two_dynamic_sizes(%m: memref<?xf32>, %rows: index, %columns: index) -> memref<?x?xf32> {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [%rows, %columns] : memref<?xf32> into memref<?x?xf32>
  return %0 : memref<?x?xf32>
}

// CHECK-LABEL: @allocation
// CHECK-NOT: memref.
// CHECK: return %c0, %c3, %arg0, %arg0, %c1
func.func @allocation(%n: index) -> (index, index, index, index, index) {
  %m = memref.alloc(%n) : memref<3x?xf32>
  %0:6 = memref.extract_strided_metadata %m : memref<3x?xf32> -> memref<f32>, index, index, index, index, index
  return %0#1, %0#2, %0#3, %0#4, %0#5 : index, index, index, index, index
}
