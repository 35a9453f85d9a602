// RUN: pyopt %s --affine-expand-index-ops | FileCheck %s
// RUN: pyopt %s --affine-expand-index-ops-as-affine --mlir-print-local-scope | FileCheck %s --check-prefix=AFFINE

// CHECK-LABEL: @delinearize
// CHECK: %[[STRIDE:.*]] = arith.muli %arg1, %c3 overflow<nsw, nuw>
// CHECK: arith.floordivsi %arg0, %[[STRIDE]]
// CHECK: arith.remsi %arg0, %[[STRIDE]]
// CHECK: arith.divsi %{{.*}}, %c3
// CHECK: arith.remsi %arg0, %c3
// AFFINE-LABEL: @delinearize
// AFFINE: (s1 floordiv (s0 * 3))>()[%arg1, %arg0]
func.func @delinearize(%a: index, %n: index) -> (index, index, index) {
  %0:3 = affine.delinearize_index %a into (%n, 3) : index, index, index
  return %0#0, %0#1, %0#2 : index, index, index
}

// CHECK-LABEL: @invariant_terms_come_first
// CHECK: %0 = arith.muli %arg3, %c15
// CHECK: %1 = arith.muli %arg0, %c5
// CHECK: %2 = arith.addi %1, %arg1
// CHECK: %3 = arith.addi %2, %0
// AFFINE-LABEL: @invariant_terms_come_first
// AFFINE: (d0 * 15 + s0 * 5 + s1)>(%arg3)[%arg0, %arg1]
func.func @invariant_terms_come_first(%a: index, %b: index, %m: memref<?xindex>) {
  affine.for %i = 0 to 4 {
    %0 = affine.linearize_index [%i, %a, %b] by (3, 5) : index
    memref.store %0, %m[%0] : memref<?xindex>
  }
  return
}
