// RUN: pyopt %s --affine-loop-reverse --remarks --verify-diagnostics | FileCheck %s
// RUN: pyopt %s --affine-loop-reverse="depth=1" --mlir-print-local-scope \
// RUN:   | FileCheck %s --check-prefix=INNER

// CHECK: affine_map<(d0) -> (-d0 + 8)>
// CHECK-LABEL: @stepped
// CHECK-NEXT: affine.for %[[I:.*]] = 1 to 9 step 3
// CHECK-NEXT: %[[J:.*]] = affine.apply #map(%[[I]])
// CHECK-NEXT: affine.store %arg1, %arg0[%[[J]]]
func.func @stepped(%a: memref<9xf32>, %x: f32) {
  affine.for %i = 1 to 9 step 3 {
    affine.store %x, %a[%i] : memref<9xf32>
  }
  return
}

// CHECK-LABEL: @rows_in_order
// CHECK-NOT: affine.apply
// INNER-LABEL: @rows_in_order
// INNER: affine.for %[[J:.*]] = max affine_map<()[s0] -> (-s0 + 1, -7)>()[%arg1] to 1
// INNER-NEXT: affine.apply affine_map<(d0) -> (-d0)>(%[[J]])
func.func @rows_in_order(%a: memref<8x8xf32>, %n: index) {
  // expected-remark @below {{not reversed: it would reverse a dependence}}
  affine.for %i = 1 to 8 {
    affine.for %j = 0 to min affine_map<()[n] -> (n, 8)>()[%n] {
      // expected-note @below {{this read must stay after it}}
      %x = affine.load %a[%i - 1, %j] : memref<8x8xf32>
      // expected-note @below {{this write comes first}}
      affine.store %x, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
