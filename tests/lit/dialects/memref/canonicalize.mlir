// RUN: pyopt %s --canonicalize | filecheck %s

// CHECK-LABEL: @static_allocation
// CHECK-NEXT: %alloc = memref.alloc(%arg0) : memref<5x?xf32>
// CHECK-NEXT: %cast = memref.cast %alloc
// CHECK-NEXT: return %cast, %arg0
func.func @static_allocation(%n: index) -> (memref<?x?xf32>, index) {
  %one = arith.constant 1 : index
  %five = arith.constant 5 : index
  %m = memref.alloc(%five, %n) : memref<?x?xf32>
  %size = memref.dim %m, %one : memref<?x?xf32>
  return %m, %size : memref<?x?xf32>, index
}

// CHECK-LABEL: @idle_work
// CHECK-NEXT: return
func.func @idle_work(%x: f32, %m: memref<3xf32>, %empty: memref<0xf32>, %other: memref<?xf32>) {
  %unread = memref.alloc() : memref<f32>
  memref.store %x, %unread[] : memref<f32>
  memref.dealloc %unread : memref<f32>
  memref.copy %m, %m : memref<3xf32> to memref<3xf32>
  memref.copy %empty, %other : memref<0xf32> to memref<?xf32>
  return
}

// CHECK-LABEL: @subview_of_cast
// CHECK: %subview = memref.subview %arg0[2, 0] [1, 4] [1, 1] : memref<3x4xf32> to memref<4xf32, strided<[1], offset: 8>>
// CHECK: memref.load %subview
func.func @subview_of_cast(%m: memref<3x4xf32>) -> f32 {
  %two = arith.constant 2 : index
  %any = memref.cast %m : memref<3x4xf32> to memref<?x?xf32>
  %row = memref.subview %any[%two, 0] [1, 4] [1, 1] : memref<?x?xf32> to memref<4xf32, strided<[1], offset: ?>>
  %x = memref.load %row[%two] : memref<4xf32, strided<[1], offset: ?>>
  return %x : f32
}

// Equal strides cannot tell which unit dimension is dropped, but the shape can.
// CHECK-LABEL: @later_unit_dimension
// CHECK-NEXT: return %arg1
func.func @later_unit_dimension(%m: memref<?x?x?xf32, strided<[?, ?, ?]>>, %n: index) -> index {
  %one = arith.constant 1 : index
  %part = memref.subview %m[0, 0, 0] [1, %n, 1] [1, 1, 1] : memref<?x?x?xf32, strided<[?, ?, ?]>> to memref<1x?xf32, strided<[?, ?]>>
  %size = memref.dim %part, %one : memref<1x?xf32, strided<[?, ?]>>
  return %size : index
}

// CHECK-LABEL: @contradicting_casts
// CHECK-COUNT-2: memref.cast
func.func @contradicting_casts(%m: memref<3xf32>) -> memref<2xf32> {
  %0 = memref.cast %m : memref<3xf32> to memref<?xf32>
  %1 = memref.cast %0 : memref<?xf32> to memref<2xf32>
  return %1 : memref<2xf32>
}

// CHECK-LABEL: @rebuilt_from_parts
// CHECK-NEXT: return %arg0
func.func @rebuilt_from_parts(%m: memref<?xf32>) -> memref<?xf32> {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<?xf32> -> memref<f32>, index, index, index
  %same = memref.reinterpret_cast %base to offset: [0], sizes: [%size], strides: [1] : memref<f32> to memref<?xf32>
  return %same : memref<?xf32>
}

// CHECK-LABEL: @reshapes
// CHECK-NEXT: memref.collapse_shape %arg0 {{\[\[}}0, 1], [2]] : memref<2x3x5xf32> into memref<6x5xf32>
// CHECK-NEXT: return
func.func @reshapes(%m: memref<2x3x5xf32>) -> memref<6x5xf32> {
  %flat = memref.collapse_shape %m [[0, 1, 2]] : memref<2x3x5xf32> into memref<30xf32>
  %rows = memref.expand_shape %flat [[0, 1]] output_shape [6, 5] : memref<30xf32> into memref<6x5xf32>
  return %rows : memref<6x5xf32>
}

// CHECK-LABEL: @transposed_twice
// CHECK-NEXT: return %arg0
func.func @transposed_twice(%m: memref<2x3xf32>) -> memref<2x3xf32> {
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
  %1 = memref.transpose %0 (i, j) -> (j, i) : memref<3x2xf32, strided<[1, 3]>> to memref<2x3xf32>
  return %1 : memref<2x3xf32>
}

func.func private @use(memref<f32>)

// CHECK-LABEL: @scope_in_branch
// CHECK: memref.alloca()
// CHECK-NEXT: scf.if
func.func @scope_in_branch(%wanted: i1) {
  scf.if %wanted {
    memref.alloca_scope {
      %cell = memref.alloca() : memref<f32>
      func.call @use(%cell) : (memref<f32>) -> ()
    }
  }
  return
}
