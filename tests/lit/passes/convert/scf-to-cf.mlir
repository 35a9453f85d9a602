// RUN: pyopt %s --allow-unregistered-dialect --convert-scf-to-cf | FileCheck %s

// CHECK-LABEL: @if_in_for
// CHECK-NEXT:   cf.br ^bb1(%arg0, %arg2 : i32, f32)
// CHECK-NEXT: ^bb1(%[[I:.*]]: i32, %[[A:.*]]: f32):
// CHECK-NEXT:   %[[GO:.*]] = arith.cmpi ult, %[[I]], %arg0
// CHECK-NEXT:   cf.cond_br %[[GO]], ^bb2, ^bb7
// CHECK:        cf.cond_br %arg1, ^bb3, ^bb4
// CHECK:      ^bb5(%[[V:.*]]: f32):
// CHECK:        %[[NEXT:.*]] = arith.addi %[[I]], %arg0
// CHECK-NEXT:   cf.br ^bb1(%[[NEXT]], %[[V]] : i32, f32)
// CHECK:        return %[[A]]
func.func @if_in_for(%n: i32, %c: i1, %x: f32) -> f32 {
  %r = scf.for unsigned %i = %n to %n step %n iter_args(%a = %x) -> f32 : i32 {
    %v = scf.if %c -> f32 { scf.yield %a : f32 } else { scf.yield %x : f32 }
    scf.yield %v : f32
  }
  return %r : f32
}

// CHECK-LABEL: @whiles
// CHECK: cf.cond_br %{{.*}}, ^bb1(%{{.*}} : i32), ^bb2
// CHECK: cf.cond_br %{{.*}}, ^bb4, ^bb5
// CHECK: "t.work"
// CHECK-NEXT: cf.br ^bb3
func.func @whiles(%x: i32, %c: i1) {
  %r = scf.while (%a = %x) : (i32) -> i32 {
    scf.condition(%c) %a : i32
  } do {
  ^bb0(%b: i32):
    scf.yield %b : i32
  }
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    "t.work"() : () -> ()
    scf.yield
  }
  return
}

// CHECK-LABEL: @reduction
// CHECK:      ^bb3(%{{.*}}: index, %[[SUM:.*]]: f32):
// CHECK:        %[[NEW:.*]] = arith.addf %[[SUM]], %arg1
// CHECK:        cf.br ^bb3(%{{.*}}, %[[NEW]] : index, f32)
func.func @reduction(%n: index, %x: f32) -> f32 {
  %r = scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      %sum = arith.addf %a, %b : f32
      scf.reduce.return %sum : f32
    }
  }
  return %r : f32
}

// An index is only cut to 32 bits where that loses nothing.
// CHECK-LABEL: @switches
// CHECK: cf.switch %{{.*}} : i64
// CHECK: 4294967296: ^bb1
// CHECK: cf.switch %{{.*}} : i32
func.func @switches(%n: index, %small: i16) {
  scf.index_switch %n case 4294967296 { scf.yield } default {}
  %m = arith.index_cast %small : i16 to index
  scf.index_switch %m case 1 { scf.yield } default {}
  return
}
