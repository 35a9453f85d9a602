// RUN: pyopt %s --scf-for-loop-specialization | FileCheck %s
// RUN: pyopt %s --scf-parallel-loop-specialization | FileCheck %s --check-prefix=PARALLEL
// RUN: pyopt %s --scf-parallel-for-to-nested-fors | FileCheck %s --check-prefix=NESTED

func.func private @work(index, index)

// CHECK-LABEL: @sum
// CHECK:      %[[WHOLE:.*]] = arith.cmpi eq, %0, %c16
// CHECK-NEXT: %[[SUM:.*]] = scf.if %[[WHOLE]] -> (index)
// CHECK-NEXT:   scf.for {{.*}} to %c16
// CHECK:      else
// CHECK-NEXT:   scf.for {{.*}} to %0
// CHECK:      return %[[SUM]]
func.func @sum(%n: index, %one: index) -> index {
  %end = affine.min affine_map<()[n] -> (32, n, 16)>()[%n]
  %sum = scf.for %i = %one to %end step %one iter_args(%partial = %one) -> index {
    %next = arith.addi %partial, %i : index
    scf.yield %next : index
  }
  return %sum : index
}

// PARALLEL-LABEL: @tile
// PARALLEL:      arith.andi
// PARALLEL:        scf.parallel {{.*}} to (%c4, %c8)
// PARALLEL:      else
// PARALLEL-NEXT:   scf.parallel {{.*}} to (%0, %1)
// NESTED-LABEL: @tile
// NESTED:      scf.for %[[I:.*]] = %arg1 to %0
// NESTED-NEXT:   scf.for %[[J:.*]] = %arg1 to %1
// NESTED-NEXT:     call @work(%[[I]], %[[J]])
func.func @tile(%n: index, %one: index) {
  %rows = affine.min affine_map<()[n] -> (4, n)>()[%n]
  %columns = affine.min affine_map<()[n] -> (8, n)>()[%n]
  scf.parallel (%i, %j) = (%one, %one) to (%rows, %columns) step (%one, %one) {
    func.call @work(%i, %j) : (index, index) -> ()
  }
  return
}
