// RUN: pyopt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @casts(
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: memref.store %arg2, %arg0[%arg3] : memref<4xf32>
// CHECK-NEXT: memref.copy %arg0, %arg1 : memref<4xf32> to memref<?xf32>
// CHECK-NEXT: %cast = memref.cast %arg0 : memref<4xf32> to memref<*xf32>
// CHECK-NEXT: return %cast, %c1 : memref<*xf32>, index
func.func @casts(%m: memref<4xf32>, %other: memref<?xf32>, %x: f32, %i: index) -> (memref<*xf32>, index) {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  memref.store %x, %0[%i] : memref<?xf32>
  memref.copy %0, %other : memref<?xf32> to memref<?xf32>
  %1 = memref.cast %0 : memref<?xf32> to memref<*xf32>
  %2 = memref.rank %other : memref<?xf32>
  return %1, %2 : memref<*xf32>, index
}

// CHECK-LABEL: @repeated(
// CHECK-NEXT: %assume_align = memref.assume_alignment %arg0, 16 : memref<4xf32>
// CHECK-NEXT: %memspacecast = memref.memory_space_cast %arg0 : memref<4xf32> to memref<4xf32, 2>
// CHECK-NEXT: return %assume_align, %memspacecast : memref<4xf32>, memref<4xf32, 2>
func.func @repeated(%m: memref<4xf32>) -> (memref<4xf32>, memref<4xf32, 2>) {
  %0 = memref.assume_alignment %m, 16 : memref<4xf32>
  %1 = memref.assume_alignment %0, 16 : memref<4xf32>
  %2 = memref.memory_space_cast %m : memref<4xf32> to memref<4xf32, 1>
  %3 = memref.memory_space_cast %2 : memref<4xf32, 1> to memref<4xf32, 2>
  return %1, %3 : memref<4xf32>, memref<4xf32, 2>
}

// CHECK-LABEL: @whole_views(
// CHECK-NEXT: %cast = memref.cast %arg0 : memref<8xi8> to memref<8xi8, strided<[1]>>
// CHECK-NEXT: return %arg0, %cast, %arg0 : memref<8xi8>, memref<8xi8, strided<[1]>>, memref<8xi8>
func.func @whole_views(%m: memref<8xi8>) -> (memref<8xi8>, memref<8xi8, strided<[1]>>, memref<8xi8>) {
  %zero = arith.constant 0 : index
  %0 = memref.subview %m[0] [8] [1] : memref<8xi8> to memref<8xi8>
  %1 = memref.subview %m[0] [8] [1] : memref<8xi8> to memref<8xi8, strided<[1]>>
  %2 = memref.view %m[%zero][] : memref<8xi8> to memref<8xi8>
  return %0, %1, %2 : memref<8xi8>, memref<8xi8, strided<[1]>>, memref<8xi8>
}

// CHECK-LABEL: @constant_sizes(
// CHECK-NEXT: %view = memref.view %arg0[%arg1][] : memref<64xi8> to memref<4xf32>
// CHECK-NEXT: %cast = memref.cast %view : memref<4xf32> to memref<?xf32>
// CHECK-NEXT: %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [4], strides: [1] : memref<64xi8> to memref<4xi8, strided<[1]>>
// CHECK-NEXT: %cast_0 = memref.cast %reinterpret_cast : memref<4xi8, strided<[1]>> to memref<?xi8>
// CHECK-NEXT: return %cast, %cast_0 : memref<?xf32>, memref<?xi8>
func.func @constant_sizes(%m: memref<64xi8>, %shift: index) -> (memref<?xf32>, memref<?xi8>) {
  %four = arith.constant 4 : index
  %unsized = memref.cast %m : memref<64xi8> to memref<?xi8>
  %0 = memref.view %unsized[%shift][%four] : memref<?xi8> to memref<?xf32>
  %1 = memref.reinterpret_cast %m to offset: [0], sizes: [%four], strides: [1] : memref<64xi8> to memref<?xi8>
  return %0, %1 : memref<?xf32>, memref<?xi8>
}

// CHECK-LABEL: @view_of_cast(
// CHECK-NEXT: %alloc = memref.alloc() : memref<64xi8>
// CHECK-NEXT: %view = memref.view %alloc[%arg0][] : memref<64xi8> to memref<2xf32>
// CHECK-NEXT: return %view : memref<2xf32>
func.func @view_of_cast(%shift: index) -> memref<2xf32> {
  %m = memref.alloc() : memref<64xi8>
  %0 = memref.cast %m : memref<64xi8> to memref<?xi8>
  %1 = memref.view %0[%shift][] : memref<?xi8> to memref<2xf32>
  return %1 : memref<2xf32>
}

// CHECK-LABEL: @reshapes(
// CHECK-NEXT: %collapse_shape = memref.collapse_shape %arg0 [{{\[}}0, 1, 2]] : memref<2x3x4xf32> into memref<24xf32>
// CHECK-NEXT: %collapse_shape_0 = memref.collapse_shape %arg0 [{{\[}}0], [1, 2]] : memref<2x3x4xf32> into memref<2x12xf32>
// CHECK-NEXT: return %collapse_shape, %collapse_shape_0 : memref<24xf32>, memref<2x12xf32>
func.func @reshapes(%m: memref<2x3x4xf32>) -> (memref<24xf32>, memref<2x12xf32>) {
  %rows = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
  %0 = memref.collapse_shape %rows [[0, 1]] : memref<6x4xf32> into memref<24xf32>
  %split = memref.expand_shape %m [[0], [1], [2, 3]] output_shape [2, 3, 2, 2] : memref<2x3x4xf32> into memref<2x3x2x2xf32>
  %1 = memref.collapse_shape %split [[0], [1, 2, 3]] : memref<2x3x2x2xf32> into memref<2x12xf32>
  return %0, %1 : memref<24xf32>, memref<2x12xf32>
}

// CHECK-LABEL: @reshapes_of_cast(
// CHECK-NEXT: %collapse_shape = memref.collapse_shape %arg0 [{{\[}}0, 1]] : memref<6x4xf32> into memref<24xf32>
// CHECK-NEXT: %cast = memref.cast %collapse_shape : memref<24xf32> to memref<?xf32>
// CHECK-NEXT: %expand_shape = memref.expand_shape %arg0 [{{\[}}0, 1], [2]] output_shape [3, 2, 4] : memref<6x4xf32> into memref<3x2x4xf32>
// CHECK-NEXT: %cast_0 = memref.cast %expand_shape : memref<3x2x4xf32> to memref<?x2x4xf32>
// CHECK-NEXT: return %cast, %cast_0 : memref<?xf32>, memref<?x2x4xf32>
func.func @reshapes_of_cast(%m: memref<6x4xf32>) -> (memref<?xf32>, memref<?x2x4xf32>) {
  %three = arith.constant 3 : index
  %unsized = memref.cast %m : memref<6x4xf32> to memref<?x4xf32>
  %0 = memref.collapse_shape %unsized [[0, 1]] : memref<?x4xf32> into memref<?xf32>
  %1 = memref.expand_shape %unsized [[0, 1], [2]] output_shape [%three, 2, 4] : memref<?x4xf32> into memref<?x2x4xf32>
  return %0, %1 : memref<?xf32>, memref<?x2x4xf32>
}

// CHECK-LABEL: @size_read_before_it_changes(
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %0 = memref.load %arg1[%c1] : memref<2xi32>
// CHECK-NEXT: %1 = arith.index_cast %0 : i32 to index
// CHECK-NEXT: memref.store %arg2, %arg1[%c1] : memref<2xi32>
// CHECK-NEXT: return %1 : index
func.func @size_read_before_it_changes(%m: memref<?xf32>, %shape: memref<2xi32>, %n: i32) -> index {
  %one = arith.constant 1 : index
  %0 = memref.reshape %m(%shape) : (memref<?xf32>, memref<2xi32>) -> memref<?x?xf32>
  memref.store %n, %shape[%one] : memref<2xi32>
  %1 = memref.dim %0, %one : memref<?x?xf32>
  return %1 : index
}

// CHECK-LABEL: @idle_scope(
// CHECK-NEXT: %0 = memref.load %arg0[] : memref<f32>
// CHECK-NEXT: return %0 : f32
func.func @idle_scope(%m: memref<f32>) -> f32 {
  %0 = memref.alloca_scope -> f32 {
    %1 = memref.load %m[] : memref<f32>
    memref.alloca_scope.return %1 : f32
  }
  return %0 : f32
}

// CHECK-LABEL: @views_of_views(
// CHECK-NEXT: %c3 = arith.constant 3 : index
// CHECK-NEXT: %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [%arg1], strides: [1] : memref<2x3xf32> to memref<?xf32>
// CHECK-NEXT: return %arg0, %reinterpret_cast, %c3 : memref<2x3xf32>, memref<?xf32>, index
func.func @views_of_views(%m: memref<2x3xf32>, %n: index) -> (memref<2x3xf32>, memref<?xf32>, index) {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32> into memref<6xf32>
  %0 = memref.expand_shape %flat [[0, 1]] output_shape [2, 3] : memref<6xf32> into memref<2x3xf32>
  %unsized = memref.cast %m : memref<2x3xf32> to memref<?x?xf32>
  %1 = memref.reinterpret_cast %unsized to offset: [0], sizes: [%n], strides: [1] : memref<?x?xf32> to memref<?xf32>
  %2:6 = memref.extract_strided_metadata %m : memref<2x3xf32> -> memref<f32>, index, index, index, index, index
  return %0, %1, %2#4 : memref<2x3xf32>, memref<?xf32>, index
}
