// RUN: pyopt %s --decompose-strided-allocations | FileCheck %s
// RUN: pyrun %s --entry-point-result=f32 | FileCheck %s --check-prefix=RESULT

!fixed = memref<2x3xf32, strided<[8, -2], offset: 5>>
!open = memref<?xf32, strided<[?], offset: ?>>

// CHECK:  %[[ROW:.*]] = memref.alloca() : memref<14xf32>
// CHECK:  memref.reinterpret_cast %[[ROW]] to offset: [5], sizes: [2, 3], strides: [8, -2]
// CHECK:  memref.alloc(%{{.*}}) : memref<?xf32>
// CHECK:  memref.reinterpret_cast %{{.*}} to offset: [%arg0], sizes: [%arg2], strides: [%arg1]
// RESULT: 2.500000e+00
func.func @through(%offset: index, %stride: index, %size: index, %x: f32) -> f32 {
  %i = arith.constant 1 : index
  %fixed = memref.alloca() : !fixed
  %open = memref.alloc(%size)[%offset, %stride] : !open
  memref.store %x, %fixed[%i, %i] : !fixed
  %y = memref.load %fixed[%i, %i] : !fixed
  memref.store %y, %open[%i] : !open
  %z = memref.load %open[%i] : !open
  return %z : f32
}

func.func @main() -> f32 {
  %two = arith.constant 2 : index
  %far = arith.constant 1000000 : index
  %x = arith.constant 2.5 : f32
  %0 = call @through(%two, %far, %two, %x) : (index, index, index, f32) -> f32
  return %0 : f32
}
