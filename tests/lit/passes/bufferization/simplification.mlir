// RUN: pyopt %s --buffer-deallocation-simplification | FileCheck %s

// CHECK-LABEL: @unrelated_buffers(
// CHECK-NEXT: return
func.func @unrelated_buffers(%p: i1, %q: i1) {
  %a = memref.alloc() : memref<2xf32>
  %b = memref.alloc() : memref<3xf32>
  bufferization.dealloc (%a, %b : memref<2xf32>, memref<3xf32>) if (%p, %q)
  return
}

// CHECK-LABEL: @all_retained_are_owned(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: return %true, %true : i1, i1
func.func @all_retained_are_owned(%a: memref<2xf32>, %b: memref<2xf32>) -> (i1, i1) {
  %true = arith.constant true
  %0:2 = bufferization.dealloc (%a, %b : memref<2xf32>, memref<2xf32>) if (%true, %true) retain (%a, %b : memref<2xf32>, memref<2xf32>)
  return %0#0, %0#1 : i1, i1
}
