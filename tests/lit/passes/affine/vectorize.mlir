// RUN: pyopt %s --affine-super-vectorize="virtual-vector-size=4" --remarks --verify-diagnostics \
// RUN:   --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --affine-super-vectorize="virtual-vector-size=2,4" \
// RUN:   | FileCheck %s --check-prefix=BLOCK
// RUN: pyopt %s --affine-super-vectorize="virtual-vector-size=4 test-fastest-varying=1" \
// RUN:   --mlir-print-local-scope | FileCheck %s --check-prefix=COLUMN
// RUN: pyopt %s --affine-super-vectorize="virtual-vector-size=4 vectorize-reductions" \
// RUN:   | FileCheck %s --check-prefix=REDUCE
// RUN: not pyopt %s --affine-super-vectorize="virtual-vector-size=0" 2>&1 \
// RUN:   | FileCheck %s --check-prefix=INVALID

// INVALID: error: Vectorization factor must be greater than zero.

// The rows end where the loop does, so no mask is needed.
// CHECK-LABEL: @scale
// CHECK-NEXT: %[[X:.*]] = vector.broadcast %arg1 : f32 to vector<4xf32>
// CHECK-NEXT: affine.for %[[I:.*]] = 0 to 8 {
// CHECK-NEXT:   affine.for %[[J:.*]] = 0 to 10 step 4 {
// CHECK-NEXT:     ub.poison
// CHECK-NEXT:     %[[OLD:.*]] = vector.transfer_read %arg0[%[[I]], %[[J]]]
// CHECK-NEXT:     %[[NEW:.*]] = arith.mulf %[[OLD]], %[[X]] : vector<4xf32>
// CHECK-NEXT:     vector.transfer_write %[[NEW]], %arg0[%[[I]], %[[J]]] : vector<4xf32>
// BLOCK-LABEL: @scale
// BLOCK: affine.for %{{.*}} = 0 to 8 step 2
// BLOCK-NEXT: affine.for %{{.*}} = 0 to 10 step 4
// BLOCK: arith.mulf {{.*}} : vector<2x4xf32>
// COLUMN-LABEL: @scale
// COLUMN: affine.for %{{.*}} = 0 to 8 step 4
// COLUMN-NEXT: affine.for %{{.*}} = 0 to 10 {
// COLUMN: vector.transfer_write {{.*}} affine_map<(d0, d1) -> (d0)>
func.func @scale(%a: memref<8x10xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 10 {
      %old = affine.load %a[%i, %j] : memref<8x10xf32>
      %new = arith.mulf %old, %x : f32
      affine.store %new, %a[%i, %j] : memref<8x10xf32>
    }
  }
  return
}

// CHECK-LABEL: @prefix
// CHECK: %[[LEFT:.*]] = affine.apply affine_map<(d0)[s0] -> (-d0 + s0)>
// CHECK-NEXT: %[[MASK:.*]] = vector.create_mask %[[LEFT]]
// CHECK-NEXT: vector.transfer_write {{.*}}, %[[MASK]] :
func.func @prefix(%a: memref<?xf32>, %count: index, %x: f32) {
  affine.for %i = 0 to %count {
    affine.store %x, %a[%i] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: @sum
// REDUCE-LABEL: @sum
// REDUCE: affine.for %{{.*}} = 0 to 10 step 4 {{.*}} -> (vector<4xf32>)
// REDUCE: arith.select
// REDUCE-NEXT: arith.addf {{.*}} fastmath<nnan>
// REDUCE: %[[TOTAL:.*]] = vector.reduction <add>
// REDUCE-NEXT: arith.addf %[[TOTAL]], %arg1
func.func @sum(%a: memref<16xf32>, %start: f32) -> f32 {
  // expected-remark @below {{not vectorized: it reduces, and 'vectorize-reductions' is off}}
  %sum = affine.for %i = 0 to 10 iter_args(%partial = %start) -> f32 {
    %x = affine.load %a[%i] : memref<16xf32>
    %next = arith.addf %partial, %x fastmath<nnan> : f32
    affine.yield %next : f32
  }
  return %sum : f32
}

// The lanes start at minus infinity, which the combiner must not deny.
// REDUCE-LABEL: func.func @maximum
// REDUCE: arith.maximumf {{.*}} fastmath<nnan> : vector<4xf32>
func.func @maximum(%a: memref<16xf32>, %start: f32) -> f32 {
  // expected-remark @below {{not vectorized: it reduces, and 'vectorize-reductions' is off}}
  %most = affine.for %i = 0 to 16 iter_args(%partial = %start) -> f32 {
    %x = affine.load %a[%i] : memref<16xf32>
    %next = arith.maximumf %partial, %x fastmath<nnan,ninf> : f32
    affine.yield %next : f32
  }
  return %most : f32
}

// CHECK-NOT: vector<
func.func @refused(%a: memref<20xi32>, %b: memref<20xi32>, %bits: memref<8xi1>, %bit: i1) {
  // expected-remark @below {{not vectorized: it would reverse a dependence}}
  affine.for %i = 0 to 8 {
    // expected-note @below {{this read must stay after it}}
    %x = affine.load %a[%i] : memref<20xi32>
    // expected-note @below {{this write comes first}}
    affine.store %x, %a[%i + 1] : memref<20xi32>
  }
  // expected-remark @below {{consecutive iterations do not access consecutive elements}}
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i * 2] : memref<20xi32>
    affine.store %x, %b[%i] : memref<20xi32>
  }
  // expected-remark @below {{'arith.divsi' could trap in the lanes past the last iteration}}
  affine.for %i = 0 to 7 {
    %x = affine.load %a[%i] : memref<20xi32>
    %one = arith.divsi %x, %x : i32
    affine.store %one, %b[%i] : memref<20xi32>
  }
  // expected-remark @below {{'arith.index_cast' uses its index other than as a subscript}}
  affine.for %i = 0 to 8 {
    %x = arith.index_cast %i : index to i32
    affine.store %x, %b[%i] : memref<20xi32>
  }
  // expected-remark @below {{vectors cannot be moved to or from 'memref<8xi1>'}}
  affine.for %i = 0 to 8 {
    affine.store %bit, %bits[%i] : memref<8xi1>
  }
  return
}
