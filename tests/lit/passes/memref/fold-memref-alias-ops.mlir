// RUN: pyopt %s --fold-memref-alias-ops --affine-fold-memref-alias-ops --mlir-print-local-scope | filecheck %s

// CHECK-LABEL: @subview
// CHECK: %[[COLUMN:.*]] = affine.apply affine_map<()[s0] -> (s0 * 2 + 1)>()[%arg2]
// CHECK: memref.load %arg0[%arg1, %[[COLUMN]]]
func.func @subview(%m: memref<5x7xf32>, %i: index, %j: index) -> f32 {
  %row = memref.subview %m[%i, 1] [1, 3] [1, 2] : memref<5x7xf32> to memref<3xf32, strided<[2], offset: ?>>
  %x = memref.load %row[%j] : memref<3xf32, strided<[2], offset: ?>>
  return %x : f32
}

// CHECK-LABEL: @reshapes
// CHECK: %[[FLAT:.*]] = affine.linearize_index disjoint [%arg2, %arg2] by (3, 5)
// CHECK: %[[X:.*]] = memref.load %arg0[%[[FLAT]]]
// CHECK: %[[PARTS:.*]]:2 = affine.delinearize_index %arg2 into (3, 5)
// CHECK: memref.store %[[X]], %arg1[%[[PARTS]]#0, %[[PARTS]]#1]
func.func @reshapes(%line: memref<15xf32>, %grid: memref<3x5xf32>, %i: index) {
  %folded = memref.expand_shape %line [[0, 1]] output_shape [3, 5] : memref<15xf32> into memref<3x5xf32>
  %unrolled = memref.collapse_shape %grid [[0, 1]] : memref<3x5xf32> into memref<15xf32>
  %x = memref.load %folded[%i, %i] : memref<3x5xf32>
  memref.store %x, %unrolled[%i] : memref<15xf32>
  return
}

// CHECK-LABEL: @nested
// CHECK-NEXT: memref.subview %arg0[5] [2] [1]
func.func @nested(%m: memref<9xf32>) -> memref<2xf32, strided<[1], offset: 5>> {
  %0 = memref.subview %m[2] [6] [1] : memref<9xf32> to memref<6xf32, strided<[1], offset: 2>>
  %1 = memref.subview %0[3] [2] [1] : memref<6xf32, strided<[1], offset: 2>> to memref<2xf32, strided<[1], offset: 5>>
  return %1 : memref<2xf32, strided<[1], offset: 5>>
}

// CHECK-LABEL: @affine_access
// CHECK: %[[I:.*]] = affine.apply affine_map<()[s0] -> (s0 + 3)>()[%arg1]
// CHECK: affine.load %arg0[%[[I]]]
func.func @affine_access(%m: memref<9xf32>, %i: index) -> f32 {
  %0 = memref.subview %m[2] [6] [1] : memref<9xf32> to memref<6xf32, strided<[1], offset: 2>>
  %x = affine.load %0[%i + 1] : memref<6xf32, strided<[1], offset: 2>>
  return %x : f32
}

// CHECK-LABEL: @transfer
// CHECK: vector.transfer_read %arg0[%arg1, %c2], %arg2 {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>}
func.func @transfer(%m: memref<5x7xf32>, %i: index, %pad: f32) -> vector<2xf32> {
  %column = memref.subview %m[0, 2] [5, 1] [1, 1] : memref<5x7xf32> to memref<5xf32, strided<[7], offset: 2>>
  %v = vector.transfer_read %column[%i], %pad {in_bounds = [true]} : memref<5xf32, strided<[7], offset: 2>>, vector<2xf32>
  return %v : vector<2xf32>
}

// The rows of the vector are every other row of the source.
// CHECK-LABEL: @skipped_rows
// CHECK: vector.load %subview
func.func @skipped_rows(%m: memref<6x4xf32>, %i: index) -> vector<2x4xf32> {
  %even = memref.subview %m[0, 0] [3, 4] [2, 1] : memref<6x4xf32> to memref<3x4xf32, strided<[8, 1]>>
  %v = vector.load %even[%i, %i] : memref<3x4xf32, strided<[8, 1]>>, vector<2x4xf32>
  return %v : vector<2x4xf32>
}
