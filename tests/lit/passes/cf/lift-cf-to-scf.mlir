// RUN: pyopt %s --lift-cf-to-scf --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @choice
// CHECK:       %[[INDEX:.*]] = arith.index_castui %arg0
// CHECK-NEXT:  scf.index_switch %[[INDEX]]
// CHECK-NEXT:  case 255 {
// CHECK-NEXT:    scf.if %arg1
// CHECK:       %[[R:.*]] = scf.index_switch
// CHECK:       return %[[R]]
func.func @choice(%x: i8, %c: i1, %y: i8) -> i8 {
  cf.switch %x : i8, [default: ^end(%x : i8), -1: ^inner]
^inner:
  cf.cond_br %c, ^early, ^end(%x : i8)
^early:
  return %y : i8
^end(%r: i8):
  return %r : i8
}

// A loop with two entries, and a value that is used after it.
// CHECK-LABEL: @irreducible
// CHECK:       scf.if %arg0
// CHECK:       %[[LOOP:.*]]:{{.}} = scf.while
// CHECK:         scf.index_switch
// CHECK:         scf.condition
// CHECK:       return %[[LOOP]]#
func.func @irreducible(%c: i1, %n: i32) -> i32 {
  cf.cond_br %c, ^add(%n : i32), ^multiply(%n : i32)
^add(%a: i32):
  %sum = arith.addi %a, %n : i32
  cf.br ^multiply(%sum : i32)
^multiply(%m: i32):
  %product = arith.muli %m, %n : i32
  %more = arith.cmpi slt, %product, %n : i32
  cf.cond_br %more, ^add(%m : i32), ^end
^end:
  return %product : i32
}

// CHECK-LABEL: @endless
// CHECK:       scf.while
// CHECK:       %[[NOTHING:.*]] = ub.poison
// CHECK-NEXT:  return %[[NOTHING]]
func.func @endless() -> f32 {
  cf.br ^again
^again:
  cf.br ^again
}

// -----

func.func @unreachable() {
  return
^never:
  // expected-error @below {{transformation does not support unreachable blocks}}
  return
}

// -----

func.func @wide(%x: i128) {
  // expected-error @below {{Cannot convert unknown control flow op}}
  cf.switch %x : i128, [default: ^end, 1: ^end]
^end:
  return
}
