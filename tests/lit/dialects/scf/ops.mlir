// RUN: pyopt %s | pyopt --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: @loops
func.func @loops(%n: index, %x: i32, %c: i1) {
  // CHECK: scf.for unsigned %arg3 = %arg1 to %arg1 step %arg1 : i32 {
  // CHECK-NEXT: } {tag}
  scf.for unsigned %i = %x to %x step %x : i32 {} {tag}
  // CHECK: scf.for %arg3 = %arg0 to %arg0 step %arg0 iter_args(%arg4 = %arg1) -> (i32) {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    scf.yield %a : i32
  }
  // CHECK: scf.while (%arg3 = %arg1) : (i32) -> index {
  // CHECK-NEXT: scf.condition(%arg2) %arg0 : index
  // CHECK: } attributes {tag}
  %w = scf.while (%a = %x) : (i32) -> index {
    scf.condition(%c) %n : index
  } do {
  ^bb0(%b: index):
    scf.yield %x : i32
  } attributes {tag}
  return
}

// CHECK-LABEL: @conditionals
func.func @conditionals(%n: index, %c: i1) {
  // CHECK: scf.if %arg1 {
  // CHECK-NEXT: scf.yield {kept}
  // CHECK-NEXT: } else {
  // CHECK-NEXT: }
  scf.if %c { scf.yield {kept} } else {}
  // CHECK: scf.index_switch %arg0 -> i1
  // CHECK-NEXT: case -4 {
  // CHECK: default {
  %s = scf.index_switch %n -> i1 case -4 { scf.yield %c : i1 } default { scf.yield %c : i1 }
  // CHECK: scf.execute_region -> i1 no_inline {
  %e = scf.execute_region -> i1 no_inline { scf.yield %c : i1 }
  return
}

// CHECK-LABEL: @parallel
func.func @parallel(%n: index, %x: f32, %t: tensor<4xf32>) {
  // CHECK: scf.parallel (%arg3) = (%arg0) to (%arg0) step (%arg0) init (%arg1) -> f32 {
  // CHECK-NEXT: scf.reduce(%arg1 : f32) {
  // CHECK: scf.reduce.return %arg4 : f32
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  // CHECK: scf.forall (%arg3, %arg4) = (1, %arg0) to (9, 9) step (2, 1) {
  // CHECK-NEXT: }
  scf.forall (%i, %j) = (1, %n) to (9, 9) step (2, 1) {}
  // CHECK: scf.forall (%arg3) in (%arg0) shared_outs(%arg4 = %arg2) -> (tensor<4xf32>) {
  // CHECK-NEXT: scf.forall.in_parallel {
  %f = scf.forall (%i) = (0) to (%n) step (1) shared_outs(%o = %t) -> tensor<4xf32> {}
  return
}
