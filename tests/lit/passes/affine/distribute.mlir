// RUN: pyopt %s --affine-loop-distribute --remarks --verify-diagnostics | FileCheck %s

// The second statement feeds the first in the next iteration, so its loop goes first.
// CHECK-LABEL: @reordered
// CHECK-NEXT: affine.for
// CHECK-NEXT:   affine.apply
// CHECK-NEXT:   affine.store %arg2, %arg0
// CHECK-NEXT: }
// CHECK-NEXT: affine.for
// CHECK-NEXT:   affine.apply
// CHECK-NEXT:   affine.load %arg0
// CHECK-NEXT:   affine.store %{{.*}}, %arg1
// CHECK-NEXT: }
func.func @reordered(%a: memref<9xf32>, %b: memref<9xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
    %y = affine.load %a[%i] : memref<9xf32>
    affine.store %y, %b[%next] : memref<9xf32>
    affine.store %x, %a[%next] : memref<9xf32>
  }
  return
}

// CHECK-LABEL: @cycle
// CHECK: affine.for
// CHECK-NOT: affine.for
func.func @cycle(%a: memref<9xf32>, %b: memref<9xf32>) {
  // expected-remark @below {{not distributed: it would reverse a dependence}}
  affine.for %i = 0 to 8 {
    // expected-note @below {{this read must stay after it}}
    %x = affine.load %a[%i] : memref<9xf32>
    affine.store %x, %b[%i] : memref<9xf32>
    %y = affine.load %b[%i] : memref<9xf32>
    // expected-note @below {{this write comes first}}
    affine.store %y, %a[%i + 1] : memref<9xf32>
  }
  return
}
