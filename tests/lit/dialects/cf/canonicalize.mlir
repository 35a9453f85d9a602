// RUN: pyopt %s --allow-unregistered-dialect --canonicalize | FileCheck %s

// CHECK-LABEL: @constants
// CHECK-NEXT: return %arg1
func.func @constants(%x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  %two = arith.constant 2 : i8
  cf.assert %true, "holds"
  cf.cond_br %true, ^a, ^b(%x : i32)
^a:
  cf.switch %two : i8, [default: ^b(%x : i32), 2: ^b(%y : i32)]
^b(%r: i32):
  return %r : i32
}

// CHECK-LABEL: @diamond
// CHECK-NEXT: %[[R:.*]] = arith.select %arg0, %arg1, %arg2
// CHECK-NEXT: return %[[R]]
func.func @diamond(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^a(%x : i32), ^b
^a(%z: i32):
  cf.br ^join(%z : i32)
^b:
  cf.br ^join(%y : i32)
^join(%r: i32):
  return %r : i32
}

// CHECK-LABEL: @known_condition
// CHECK:      "t.use"(%true)
// CHECK-NEXT: "t.yes"
// CHECK-NOT:  "t.no"
func.func @known_condition(%c: i1) {
  cf.cond_br %c, ^a, ^end
^a:
  "t.use"(%c) : (i1) -> ()
  cf.cond_br %c, ^yes, ^no
^yes:
  "t.yes"() : () -> ()
  cf.br ^end
^no:
  "t.no"() : () -> ()
  cf.br ^end
^end:
  return
}

// CHECK-LABEL: @unreachable
// CHECK-NEXT: return
func.func @unreachable(%c: i1) {
  cf.cond_br %c, ^never, ^end
^never:
  ub.unreachable
^end:
  return
}

// CHECK-LABEL: @endless
// CHECK: cf.br ^bb1
// CHECK: cf.br ^bb1
func.func @endless() {
  cf.br ^a
^a:
  cf.br ^b
^b:
  cf.br ^a
}

// CHECK-LABEL: @switches
// CHECK:      default: ^bb1,
// CHECK-NEXT: 1: ^bb2{{$}}
// CHECK:      default: ^bb3,
// CHECK-NEXT: 4: ^bb4{{$}}
// CHECK:      "t.one"
// CHECK-NEXT: cf.br ^bb4
func.func @switches(%x: i32) {
  cf.switch %x : i32, [default: ^other, 1: ^hop, 2: ^other]
^hop:
  cf.br ^one
^other:
  "t.other"() : () -> ()
  cf.switch %x : i32, [default: ^a, 1: ^b, 4: ^b]
^one:
  "t.one"() : () -> ()
  cf.switch %x : i32, [default: ^a, 1: ^b]
^a:
  "t.a"() : () -> ()
  return
^b:
  return
}
