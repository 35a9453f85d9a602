// RUN: pyopt %s --affine-loop-skew="factor=2" --remarks --verify-diagnostics \
// RUN:   --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @fill
// CHECK-NEXT: affine.for %[[I:.*]] = 0 to 8
// CHECK-NEXT: affine.for %[[T:.*]] = affine_map<(d0) -> (d0 * 2 + 1)>(%[[I]]) to affine_map<(d0) -> (d0 * 2 + 8)>(%[[I]])
// CHECK-NEXT: %[[J:.*]] = affine.apply affine_map<(d0, d1) -> (d0 - d1 * 2)>(%[[T]], %[[I]])
// CHECK-NEXT: affine.store %arg1, %arg0[%[[I]], %[[J]]]
// CHECK: affine.for %{{.*}} = 0 to 8 {
// CHECK-NEXT: affine.store
func.func @fill(%a: memref<8x8xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.for %j = 1 to 8 {
      affine.store %x, %a[%i, %j] : memref<8x8xf32>
    }
  }
  // expected-remark @below {{not skewed: the perfect nest has only one loop}}
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i, 0] : memref<8x8xf32>
  }
  return
}
