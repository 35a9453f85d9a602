// RUN: pyopt %s --affine-loop-unroll="unroll-factor=2" --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --affine-loop-unroll="unroll-factor=-1" | FileCheck %s --check-prefix=FULL
// RUN: pyopt %s --affine-loop-unroll="unroll-factor=-1 unroll-full-threshold=4" \
// RUN:   | FileCheck %s --check-prefix=KEPT
// RUN: pyopt %s --affine-loop-unroll="unroll-factor=8" | FileCheck %s --check-prefix=KEPT
// RUN: pyopt %s --affine-loop-unroll="unroll-factor=8 unroll-up-to-factor" \
// RUN:   | FileCheck %s --check-prefix=FULL
// RUN: pyopt %s --affine-loop-unroll="unroll-factor=2 cleanup-unroll" \
// RUN:   | FileCheck %s --check-prefix=FULL
// RUN: pyopt %s --affine-loop-unroll="unroll-factor=2 unroll-num-reps=2" \
// RUN:   | FileCheck %s --check-prefix=FULL
// RUN: not pyopt %s --affine-loop-unroll="unroll-factor=1000000000" 2>&1 \
// RUN:   | FileCheck %s --check-prefix=HUGE
// RUN: not pyopt %s --affine-loop-unroll="unroll-factor=0" 2>&1 | FileCheck %s --check-prefix=ZERO

// HUGE: error: unrolling this loop by 1000000000 would add more than 100000 operations
// ZERO: 'unroll-factor' should be greater than 0 or equal to -1

// CHECK-LABEL: @swap
// CHECK: %[[R:.*]]:2 = affine.for {{.*}} = 0 to 4 step 2 iter_args(%[[A:.*]] = %arg0, %[[B:.*]] = %arg0)
// CHECK:   %[[C:.*]] = arith.addi %[[A]], %[[B]]
// CHECK:   %[[D:.*]] = arith.addi %[[B]], %[[C]]
// CHECK:   affine.yield %[[C]], %[[D]]
// CHECK: arith.addi %[[R]]#0, %[[R]]#1
// FULL-LABEL: @swap
// FULL-NOT: affine.for
// FULL-COUNT-5: arith.addi
// FULL-NEXT: return
// KEPT-LABEL: @swap
// KEPT: = 0 to 5 iter_args
func.func @swap(%one: i32) -> i32 {
  %r:2 = affine.for %i = 0 to 5 iter_args(%a = %one, %b = %one) -> (i32, i32) {
    %c = arith.addi %a, %b : i32
    affine.yield %b, %c : i32, i32
  }
  return %r#1 : i32
}

// Only a count that may be negative needs the maximum.
// CHECK-LABEL: @remainders
// CHECK: to affine_map<()[s0] -> ((s0 floordiv 2) * 2)>()[%arg1] step 2
// CHECK: = max affine_map<()[s0] -> (0, (s0 floordiv 2) * 2)>()[%arg1] to %arg1
// CHECK: = affine_map<()[s0] -> ((s0 floordiv 2) * 2)>()[%dim] to %dim
func.func @remainders(%a: memref<?xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
  }
  %c0 = arith.constant 0 : index
  %size = memref.dim %a, %c0 : memref<?xf32>
  affine.for %i = 0 to %size {
    affine.store %x, %a[%i] : memref<?xf32>
  }
  return
}
