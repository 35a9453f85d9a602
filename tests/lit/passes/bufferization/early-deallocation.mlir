// RUN: pyopt %s --optimize-allocation-liveness | FileCheck %s

// CHECK-LABEL: @freed_after_the_last_use_of_a_view(
// CHECK-NEXT: %alloc = memref.alloc() : memref<1xf32>
// CHECK-NEXT: %collapse_shape = memref.collapse_shape %alloc [] : memref<1xf32> into memref<f32>
// CHECK-NEXT: memref.store %arg0, %collapse_shape[] : memref<f32>
// CHECK-NEXT: memref.dealloc %alloc : memref<1xf32>
// CHECK-NEXT: memref.store %arg0, %arg1[] : memref<f32>
// CHECK-NEXT: return
func.func @freed_after_the_last_use_of_a_view(%x: f32, %other: memref<f32>) {
  %buffer = memref.alloc() : memref<1xf32>
  %view = memref.collapse_shape %buffer [] : memref<1xf32> into memref<f32>
  memref.store %x, %view[] : memref<f32>
  memref.store %x, %other[] : memref<f32>
  memref.dealloc %buffer : memref<1xf32>
  return
}
