// RUN: pyopt %s --allow-unregistered-dialect --scf-parallel-loop-tiling=parallel-loop-tile-sizes=2,4 | FileCheck %s
// RUN: pyopt %s --allow-unregistered-dialect --scf-parallel-loop-tiling="parallel-loop-tile-sizes=2,4 no-min-max-bounds" | FileCheck %s --check-prefix=GUARD
// RUN: not pyopt %s --allow-unregistered-dialect --scf-parallel-loop-tiling=parallel-loop-tile-sizes=0 2>&1 | FileCheck %s --check-prefix=ZERO

// CHECK:      scf.parallel (%[[I:.*]], %[[J:.*]]) = (%c0, %c0) to (%c12, %arg0) step (%0, %1)
// CHECK-NEXT:   %[[LEFT:.*]] = affine.min #map(%1, %arg0, %[[J]])
// CHECK-NEXT:   scf.parallel {{.*}} to (%0, %[[LEFT]]) step (%c3, %c3)
// GUARD:      scf.parallel {{.*}} to (%0, %1) step (%c3, %c3)
// GUARD-NEXT:   arith.addi
// GUARD-NEXT:   %[[J:.*]] = arith.addi
// GUARD:        arith.cmpi ult, %[[J]], %arg0
// GUARD:        scf.if
// GUARD-NEXT:     "t.work"(%{{.*}}, %[[J]])
// ZERO: error: tile size cannot be 0
func.func @tiles(%n: index) {
  %zero = arith.constant 0 : index
  %three = arith.constant 3 : index
  %twelve = arith.constant 12 : index
  scf.parallel (%i, %j) = (%zero, %zero) to (%twelve, %n) step (%three, %three) {
    "t.work"(%i, %j) : (index, index) -> ()
  }
  return
}
