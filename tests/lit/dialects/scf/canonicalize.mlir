// RUN: pyopt %s --allow-unregistered-dialect --canonicalize | FileCheck %s

// CHECK-LABEL: @merged_ifs
// CHECK:      scf.if %arg0 -> (i32) {
// CHECK-NEXT:   %[[A:.*]] = "t.a"
// CHECK-NEXT:   "t.else"(%[[A]], %true)
// CHECK:      } else {
// CHECK-NEXT:   %[[B:.*]] = "t.b"
// CHECK-NEXT:   "t.then"(%[[B]])
func.func @merged_ifs(%c: i1) -> i32 {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %r = scf.if %c -> i32 {
    %a = "t.a"() : () -> i32
    scf.yield %a : i32
  } else {
    %b = "t.b"() : () -> i32
    scf.yield %b : i32
  }
  scf.if %not {
    "t.then"(%r) : (i32) -> ()
  } else {
    "t.else"(%r, %c) : (i32, i1) -> ()
  }
  return %r : i32
}

// CHECK-LABEL: @nested_ifs
// CHECK-NEXT: %[[BOTH:.*]] = arith.andi %arg0, %arg1
// CHECK-NEXT: %[[S:.*]] = arith.select %arg0, %arg2, %arg3
// CHECK-NEXT: scf.if %[[BOTH]] {
// CHECK-NOT:  else
// CHECK:      return %[[S]], %arg0
func.func @nested_ifs(%a: i1, %b: i1, %x: i32, %y: i32) -> (i32, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %r:2 = scf.if %a -> (i32, i1) {
    scf.if %b {
      "t.work"() : () -> ()
    } else {
    }
    scf.yield %x, %true : i32, i1
  } else {
    scf.yield %y, %false : i32, i1
  }
  return %r#0, %r#1 : i32, i1
}

// CHECK-LABEL: @inlined
// CHECK-NEXT: "t.two"
// CHECK-NEXT: cf.cond_br
// CHECK-NOT:  scf.
func.func @inlined(%c: i1) {
  %two = arith.constant 2 : index
  scf.index_switch %two case 2 {
    "t.two"() : () -> ()
    scf.yield
  } default {
    "t.other"() : () -> ()
  }
  scf.execute_region {
    cf.cond_br %c, ^a, ^b
  ^a:
    "t.a"() : () -> ()
    scf.yield
  ^b:
    scf.yield
  }
  return
}

// CHECK-LABEL: @carried_values
// CHECK:      %[[R:.*]] = scf.for {{.*}} iter_args(%[[A:.*]] = %arg1) -> (i32)
// CHECK-NEXT:   "t.step"(%[[A]], %[[A]], %arg1)
// CHECK:      return %[[R]], %[[R]], %arg1
func.func @carried_values(%n: index, %x: i32) -> (i32, i32, i32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %r:4 = scf.for %i = %zero to %n step %one iter_args(%a = %x, %twin = %x, %same = %x, %idle = %n)
      -> (i32, i32, i32, index) {
    %next = "t.step"(%a, %twin, %same) : (i32, i32, i32) -> i32
    scf.yield %next, %next, %same, %i : i32, i32, i32, index
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}

// CHECK-LABEL: @trip_counts
// CHECK-NOT:  "t.never"
// CHECK:      "t.once"(%arg0)
// CHECK-NEXT: scf.for
// CHECK-NEXT:   "t.often"
func.func @trip_counts(%x: i8) {
  %low = arith.constant -100 : i8
  %high = arith.constant 100 : i8
  %step = arith.constant 4 : i8
  %end = arith.addi %x, %step overflow<nsw> : i8
  scf.for %i = %high to %low step %x : i8 { "t.never"() : () -> () }
  scf.for %i = %x to %end step %step : i8 { "t.once"(%i) : (i8) -> () }
  scf.for %i = %low to %high step %step : i8 { "t.often"() : () -> () }
  return
}

// CHECK-LABEL: @carried_cast
// CHECK: scf.for {{.*}} = %arg1) -> (tensor<4xf32>)
func.func @carried_cast(%n: index, %t: tensor<4xf32>) -> tensor<?xf32> {
  %one = arith.constant 1 : index
  %any = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r = scf.for %i = %one to %n step %one iter_args(%a = %any) -> tensor<?xf32> {
    %b = "t.step"(%a) : (tensor<?xf32>) -> tensor<?xf32>
    scf.yield %b : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @known_in_while
// CHECK: "t.step"(%true, %false, %{{.*}})
func.func @known_in_while(%x: i32, %limit: i32) {
  %r:2 = scf.while (%a = %x) : (i32) -> (i1, i32) {
    %less = arith.cmpi slt, %a, %limit : i32
    scf.condition(%less) %less, %a : i1, i32
  } do {
  ^bb0(%c: i1, %b: i32):
    %more = arith.cmpi sge, %b, %limit : i32
    %next = "t.step"(%c, %more, %b) : (i1, i1, i32) -> i32
    scf.yield %next : i32
  }
  return
}

// CHECK-LABEL: @aligned_while
// CHECK: %[[R:.*]]:2 = scf.while {{.*}} : (i32, f32) -> (i32, f32)
// CHECK: return %[[R]]#1, %[[R]]#0
func.func @aligned_while(%x: i32, %y: f32) -> (f32, i32) {
  %r:2 = scf.while (%a = %x, %b = %y) : (i32, f32) -> (f32, i32) {
    %c = "t.test"() : () -> i1
    scf.condition(%c) %b, %a : f32, i32
  } do {
  ^bb0(%b: f32, %a: i32):
    %n:2 = "t.step"(%a, %b) : (i32, f32) -> (i32, f32)
    scf.yield %n#0, %n#1 : i32, f32
  }
  return %r#0, %r#1 : f32, i32
}

// CHECK-LABEL: @if_passed_twice
// CHECK:      } do {
// CHECK-NEXT: ^bb0({{.*}}, %[[A:.*]]: i32):
// CHECK-NEXT:   %[[NEXT:.*]] = "t.next"(%[[A]])
// CHECK-NEXT:   "t.step"(%[[NEXT]], %[[NEXT]], %[[A]])
func.func @if_passed_twice(%x: i32) -> i32 {
  %r:3 = scf.while (%a = %x) : (i32) -> (i32, i32, i32) {
    %t:2 = "t.test"(%a) : (i32) -> (i1, i32)
    %v = scf.if %t#0 -> i32 {
      %next = "t.next"(%a) : (i32) -> i32
      scf.yield %next : i32
    } else {
      scf.yield %t#1 : i32
    }
    scf.condition(%t#0) %v, %v, %a : i32, i32, i32
  } do {
  ^bb0(%p: i32, %q: i32, %old: i32):
    %s = "t.step"(%p, %q, %old) : (i32, i32, i32) -> i32
    scf.yield %s : i32
  }
  return %r#0 : i32
}

// CHECK-LABEL: @parallel_nest
// CHECK:      scf.parallel (%[[I:.*]], %[[K:.*]]) = (%c0, %c0) to (%arg0, %arg0)
// CHECK-NEXT:   "t.work"(%[[I]], %c0, %[[K]])
// CHECK:      arith.addf %arg1, %arg2
func.func @parallel_nest(%n: index, %x: f32, %y: f32) -> f32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.parallel (%i, %j) = (%zero, %zero) to (%n, %one) step (%one, %one) {
    scf.parallel (%k) = (%zero) to (%n) step (%one) {
      "t.work"(%i, %j, %k) : (index, index, index) -> ()
    }
  }
  %r = scf.parallel (%i) = (%zero) to (%one) step (%one) init (%x) -> f32 {
    scf.reduce(%y : f32) {
    ^bb0(%a: f32, %b: f32):
      %sum = arith.addf %a, %b : f32
      scf.reduce.return %sum : f32
    }
  }
  return %r : f32
}

// CHECK-LABEL: @forall_outputs
// CHECK:      %[[R:.*]] = scf.forall (%[[I:.*]]) in (4) shared_outs(%[[O:.*]] = %arg0) -> (tensor<4xf32>)
// CHECK:        tensor.parallel_insert_slice %arg1 into %[[O]][%[[I]]]
// CHECK:      %[[CAST:.*]] = tensor.cast %[[R]]
// CHECK:      return %arg0, %[[CAST]], %c4
func.func @forall_outputs(%t: tensor<4xf32>, %part: tensor<1xf32>) -> (tensor<4xf32>, tensor<?xf32>, index) {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %any = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r:2 = scf.forall (%i, %j) in (%four, 1) shared_outs(%idle = %t, %o = %any) -> (tensor<4xf32>, tensor<?xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %o[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  %size = tensor.dim %r#1, %zero : tensor<?xf32>
  return %r#0, %r#1, %size : tensor<4xf32>, tensor<?xf32>, index
}

// CHECK-LABEL: @forall_once
// CHECK-NEXT: %[[A:.*]] = tensor.insert_slice %arg1 into %arg0[0]
// CHECK-NEXT: %[[B:.*]] = tensor.insert_slice %arg1 into %[[A]][2]
// CHECK-NEXT: return %[[B]]
func.func @forall_once(%t: tensor<4xf32>, %part: tensor<1xf32>) -> tensor<4xf32> {
  %r = scf.forall (%i) in (1) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %o[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
      tensor.parallel_insert_slice %part into %o[2] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @one_processor
// CHECK:      scf.forall (%{{.*}}, %[[J:.*]]) in (1, 32)
// CHECK-NEXT: memref.store %arg1, %arg0[%c0, %[[J]]]
func.func @one_processor(%m: memref<?x?xf32>, %x: f32) {
  scf.forall (%i, %j) in (1, 32) {
    memref.store %x, %m[%i, %j] : memref<?x?xf32>
  } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
  return
}
