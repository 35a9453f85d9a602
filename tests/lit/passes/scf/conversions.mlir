// RUN: pyopt %s --allow-unregistered-dialect --scf-forall-to-for | FileCheck %s --check-prefix=FOR
// RUN: pyopt %s --allow-unregistered-dialect --scf-forall-to-parallel | FileCheck %s --check-prefix=PARALLEL
// RUN: pyopt %s --allow-unregistered-dialect --scf-for-to-while | FileCheck %s --check-prefix=WHILE

// FOR:      scf.for %[[I:.*]] = %c0 to %c4 step %c1
// FOR-NEXT:   scf.for %[[J:.*]] = %c0_0 to %arg0
// FOR-NEXT:     "t.work"(%[[I]], %[[J]])
// PARALLEL: scf.parallel (%{{.*}}, %{{.*}}) = (%c0, %c0_0) to (%c4, %arg0)
func.func @forall(%n: index) {
  scf.forall (%i, %j) in (4, %n) {
    "t.work"(%i, %j) : (index, index) -> ()
  }
  return
}

// WHILE: %[[R:.*]]:2 = scf.while (%[[I:.*]] = %arg0, %{{.*}} = %arg3)
// WHILE:   arith.cmpi ult, %[[I]], %arg1
// WHILE:   %[[NEXT:.*]] = arith.addi %{{.*}}, %arg2
// WHILE:   scf.yield %[[NEXT]],
// WHILE: return %[[R]]#1
func.func @for(%low: i32, %high: i32, %step: i32, %x: f32) -> f32 {
  %r = scf.for unsigned %i = %low to %high step %step iter_args(%a = %x) -> f32 : i32 {
    %b = "t.step"(%i, %a) : (i32, f32) -> f32
    scf.yield %b : f32
  }
  return %r : f32
}
