// RUN: pyopt %s --convert-bufferization-to-memref --split-input-file --verify-diagnostics | filecheck %s

// CHECK-LABEL: @clones
// CHECK: %[[NEW:.*]] = memref.alloc(%dim) : memref<?xf32>
// CHECK-NEXT: %[[CAST:.*]] = memref.cast %[[NEW]]
// CHECK-NEXT: memref.copy %arg0, %[[CAST]]
// CHECK: %[[TOTAL:.*]] = scf.for
// CHECK: %[[FLAT:.*]] = memref.alloc(%[[TOTAL]])
// CHECK-NEXT: %[[SHAPED:.*]] = memref.reshape %[[FLAT]]
// CHECK-NEXT: memref.copy %arg1, %[[SHAPED]]
func.func @clones(%a: memref<?xf32, strided<[?]>>, %b: memref<*xf32>) {
  %0 = bufferization.clone %a : memref<?xf32, strided<[?]>> to memref<?xf32, strided<[?]>>
  %1 = bufferization.clone %b : memref<*xf32> to memref<*xf32>
  return
}

// CHECK-LABEL: @one_buffer
// CHECK: %[[DISTINCT:.*]] = arith.cmpi ne, %intptr, %intptr_0
// CHECK-NEXT: %[[FREE:.*]] = arith.andi %[[DISTINCT]], %arg2
// CHECK-NEXT: scf.if %[[FREE]]
// CHECK-NEXT: memref.dealloc %arg0
// CHECK: %[[SAME:.*]] = arith.xori %[[DISTINCT]], %true
// CHECK-NEXT: %[[OWNS:.*]] = arith.andi %[[SAME]], %arg2
// CHECK-NEXT: return %[[OWNS]]
func.func @one_buffer(%a: memref<f32>, %b: memref<f32>, %p: i1) -> i1 {
  %0 = bufferization.dealloc (%a : memref<f32>) if (%p) retain (%b : memref<f32>)
  return %0 : i1
}

func.func private @dealloc_helper()

// CHECK-LABEL: @two_buffers
// CHECK: call @dealloc_helper_0(
// CHECK: memref.dealloc %arg0
// CHECK: memref.dealloc %arg1
// CHECK: func.func private @dealloc_helper_0(
func.func @two_buffers(%a: memref<f32>, %b: memref<f32>, %p: i1) {
  bufferization.dealloc (%a, %b : memref<f32>, memref<f32>) if (%p, %p)
  return
}

// -----

func.func @layout_that_no_allocation_has(%a: memref<4xf32, strided<[2]>>) {
  // expected-error @below {{failed to legalize operation 'bufferization.clone'}}
  %0 = bufferization.clone %a : memref<4xf32, strided<[2]>> to memref<4xf32, strided<[2]>>
  return
}
