// RUN: pyopt %s --affine-scalrep --remarks --verify-diagnostics | FileCheck %s

// The subscripts are spelled differently, and the buffer goes with its last load.
// CHECK-LABEL: @forwarded
// CHECK-NEXT: affine.for
// CHECK-NEXT:   affine.apply
// CHECK-NEXT:   affine.store %arg1, %arg0
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @forwarded(%out: memref<8xf32>, %x: f32) {
  %buffer = memref.alloc() : memref<9xf32>
  affine.for %i = 0 to 8 {
    %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
    affine.store %x, %buffer[%next] : memref<9xf32>
    affine.store %x, %buffer[%i] : memref<9xf32>
    %y = affine.load %buffer[%i + 1] : memref<9xf32>
    affine.store %y, %out[%i] : memref<8xf32>
  }
  memref.dealloc %buffer : memref<9xf32>
  return
}

// CHECK-LABEL: @redundant
// CHECK-NEXT: %[[X:.*]] = affine.load
// CHECK-NEXT: %[[SUM:.*]] = arith.addf %[[X]], %[[X]]
// CHECK-NEXT: affine.store %[[SUM]], %arg0[1]
// CHECK-NEXT: return
func.func @redundant(%a: memref<2xf32>) {
  %x = affine.load %a[0] : memref<2xf32>
  affine.store %x, %a[1] : memref<2xf32>
  %y = affine.load %a[0] : memref<2xf32>
  %sum = arith.addf %x, %y : f32
  affine.store %sum, %a[1] : memref<2xf32>
  return
}

// CHECK-LABEL: @changed_by_an_earlier_iteration
// CHECK: affine.load
func.func @changed_by_an_earlier_iteration(%a: memref<8xf32>, %x: f32) {
  affine.store %x, %a[3] : memref<8xf32>
  affine.for %i = 0 to 8 {
    // expected-remark @below {{not replaced: it would reverse a dependence}}
    // expected-note @below {{this read must stay after it}}
    %y = affine.load %a[3] : memref<8xf32>
    %z = arith.addf %y, %y : f32
    // expected-note @below {{this write comes first}}
    affine.store %z, %a[%i] : memref<8xf32>
  }
  return
}

// CHECK-LABEL: @changed_on_one_path
// CHECK: affine.load
func.func @changed_on_one_path(%a: memref<f32>, %x: f32, %y: f32, %flag: i1) -> f32 {
  affine.store %x, %a[] : memref<f32>
  cf.cond_br %flag, ^change, ^end
^change:
  // expected-note @below {{this write comes first}}
  memref.store %y, %a[] : memref<f32>
  cf.br ^end
^end:
  // expected-remark @below {{not replaced}}
  // expected-note @below {{this read must stay after it}}
  %z = affine.load %a[] : memref<f32>
  return %z : f32
}

// The second store covers only half of the first.
// CHECK-LABEL: @narrower_store
// CHECK-COUNT-2: affine.vector_store
func.func @narrower_store(%a: memref<8xf32>, %wide: vector<8xf32>, %narrow: vector<4xf32>) {
  affine.vector_store %wide, %a[0] : memref<8xf32>, vector<8xf32>
  affine.vector_store %narrow, %a[0] : memref<8xf32>, vector<4xf32>
  return
}
