// RUN: pyopt %s --affine-loop-invariant-code-motion | FileCheck %s

// CHECK-LABEL: @hoisted
// CHECK-NEXT: affine.load
// CHECK-NEXT: arith.mulf
// CHECK-NEXT: affine.store
// CHECK-NEXT: affine.for
func.func @hoisted(%a: memref<?xf32>, %b: memref<?xf32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %a[0] : memref<?xf32>
    %y = arith.mulf %x, %x : f32
    affine.store %y, %b[0] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: @may_not_run
// CHECK-NEXT: affine.load %arg0[3]
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.load %arg1[3]
// CHECK-NEXT: arith.divsi
// CHECK-NEXT: affine.store
func.func @may_not_run(%a: memref<4xi32>, %b: memref<?xi32>, %c: memref<4xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %x = affine.load %a[3] : memref<4xi32>
    %y = affine.load %b[3] : memref<?xi32>
    %z = arith.divsi %x, %x : i32
    affine.store %x, %c[0] : memref<4xi32>
  }
  return
}

// CHECK-LABEL: @written_through_a_view
// CHECK: affine.for
// CHECK-NEXT: affine.load
func.func @written_through_a_view(%a: memref<8xf32>) {
  %view = memref.cast %a : memref<8xf32> to memref<?xf32>
  affine.for %i = 0 to 8 {
    %x = affine.load %a[0] : memref<8xf32>
    %y = arith.mulf %x, %x : f32
    memref.store %y, %view[%i] : memref<?xf32>
  }
  return
}
