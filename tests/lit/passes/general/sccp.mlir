// RUN: pyopt %s --allow-unregistered-dialect --sccp | FileCheck %s

// The value only changes on a path that is not taken while it stays the same.
// CHECK-LABEL: @optimistic
// CHECK: return %c1_i32
func.func @optimistic(%again: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^head(%one : i32)
^head(%x: i32):
  %changed = arith.cmpi ne, %x, %one : i32
  cf.cond_br %changed, ^bump, ^tail
^bump:
  %y = arith.addi %x, %one : i32
  cf.br ^head(%y : i32)
^tail:
  cf.cond_br %again, ^head(%x : i32), ^end
^end:
  return %x : i32
}

// CHECK-LABEL: @regions
// CHECK: %[[R:.*]]:2 = scf.for
// CHECK: return %c1_i32, %[[R]]#1, %c1_i32
func.func @regions(%n: index, %other: i32) -> (i32, i32, i32) {
  %one = arith.constant 1 : i32
  %false = arith.constant false
  %r:2 = scf.for %i = %n to %n step %n iter_args(%same = %one, %count = %one) -> (i32, i32) {
    %square = arith.muli %same, %same : i32
    %kept = scf.if %false -> i32 { scf.yield %other : i32 } else { scf.yield %square : i32 }
    %next = arith.addi %count, %one : i32
    scf.yield %kept, %next : i32, i32
  }
  %w = scf.while (%a = %one) : (i32) -> i32 {
    scf.condition(%false) %a : i32
  } do {
  ^bb0(%b: i32):
    scf.yield %other : i32
  }
  return %r#0, %r#1, %w : i32, i32, i32
}

// CHECK-LABEL: @hidden
// CHECK: return %c6_i32
func.func private @hidden(%x: i32) -> i32 {
  %twice = arith.addi %x, %x : i32
  return %twice : i32
}

// CHECK-LABEL: @escaping
// CHECK-NEXT: return %arg0
func.func private @escaping(%x: i32) -> i32 {
  return %x : i32
}

// CHECK-LABEL: @calls
// CHECK: %[[E:.*]] = call @escaping
// CHECK: return %c6_i32, %[[E]]
func.func @calls() -> (i32, i32) {
  %three = arith.constant 3 : i32
  %a = call @hidden(%three) : (i32) -> i32
  %b = call @escaping(%three) : (i32) -> i32
  "t.keep"() {function = @escaping} : () -> ()
  return %a, %b : i32, i32
}
