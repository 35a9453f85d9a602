// RUN: pyopt %s --allow-unregistered-dialect --scf-for-loop-peeling | FileCheck %s
// RUN: pyopt %s --allow-unregistered-dialect --scf-for-loop-peeling=skip-partial=false | FileCheck %s --check-prefix=ALL
// RUN: pyopt %s --allow-unregistered-dialect --scf-for-loop-peeling=peel-front | FileCheck %s --check-prefix=FRONT

// CHECK-LABEL: @known
// CHECK:      scf.for %{{.*}} = %c0 to %c8 step %c4
// CHECK-NEXT:   "t.work"(%c4)
// CHECK:      scf.for %{{.*}} = %c8 to %c10 step %c4
// CHECK-NEXT:   affine.apply
// FRONT-LABEL: @known
// FRONT: scf.for %{{.*}} = %c0 to %c4 step %c4
// FRONT: scf.for %{{.*}} = %c4 to %c10 step %c4
func.func @known() {
  %low = arith.constant 0 : index
  %high = arith.constant 10 : index
  %step = arith.constant 4 : index
  scf.for %i = %low to %high step %step {
    %size = affine.min affine_map<(d0) -> (4, 10 - d0)>(%i)
    "t.work"(%size) : (index) -> ()
  }
  return
}

// Neither part may run if the bounds are the wrong way round.
// CHECK-LABEL: @unknown
// CHECK: %[[START:.*]] = arith.maxsi %{{.*}}, %arg0
// CHECK-COUNT-3: scf.for
// CHECK: scf.for %{{.*}} = %[[START]] to %arg1
// CHECK-NEXT: scf.for %{{.*}} = %arg0 to %arg1
// ALL-LABEL: @unknown
// ALL-COUNT-6: scf.for
// FRONT-LABEL: @unknown
// FRONT: %[[END:.*]] = arith.minsi %{{.*}}, %arg1
// FRONT: scf.for %{{.*}} = %arg0 to %[[END]]
func.func @unknown(%low: index, %high: index, %step: index) {
  scf.for %i = %low to %high step %step {
    scf.for %j = %low to %high step %step {
      "t.work"(%i, %j) : (index, index) -> ()
    }
  }
  return
}
