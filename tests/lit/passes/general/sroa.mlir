// RUN: pyopt %s --sroa | FileCheck %s

// CHECK-LABEL: @used_elements
// CHECK-NEXT: %[[READ:.*]] = memref.alloca() : memref<f32>
// CHECK-NEXT: %[[WRITTEN:.*]] = memref.alloca() : memref<f32>
// CHECK-NOT: alloca()
// CHECK: memref.store %arg0, %[[WRITTEN]][]
// CHECK: memref.load %[[READ]][]
func.func @used_elements(%x: f32) -> f32 {
  %buffer = memref.alloca() : memref<2x3xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %buffer[%c0, %c1] : memref<2x3xf32>
  %result = memref.load %buffer[%c1, %c0] : memref<2x3xf32>
  return %result : f32
}

// CHECK-LABEL: @kept
// CHECK-NEXT: memref<2xf32>
// CHECK-NEXT: memref<3xf32>
// CHECK-NEXT: memref<17xf32>
func.func @kept(%x: f32, %i: index) {
  %dynamic = memref.alloca() : memref<2xf32>
  %outside = memref.alloca() : memref<3xf32>
  %long = memref.alloca() : memref<17xf32>
  %c3 = arith.constant 3 : index
  memref.store %x, %dynamic[%i] : memref<2xf32>
  memref.store %x, %outside[%c3] : memref<3xf32>
  memref.store %x, %long[%c3] : memref<17xf32>
  return
}
