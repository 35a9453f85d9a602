// RUN: pyopt %s --irdl-file=%S/Inputs/units.mlir --split-input-file --verify-diagnostics | FileCheck %s
// RUN: not pyopt /dev/null --irdl-file=%S/roundtrip.mlir 2>&1 | FileCheck %s --check-prefix=CPP

// CPP: error: 'irdl.c_pred' op cannot be loaded, since it is C++

// CHECK: "units.add"(%arg0, %arg0) : (!units.measure<f32, "m">, !units.measure<f32, "m">) -> !units.measure<f32, "m">
// CHECK: {mode = #units.exact, operandSegmentSizes = array<i32: 0, 1>} : (i8) -> ()
!m = !units.measure<f32, "m">
func.func @valid(%a: !m, %n: i8) {
  %0 = "units.add"(%a, %a) : (!m, !m) -> !m
  "units.repeat"(%n) ({
  ^bb0(%i: i8):
    llvm.unreachable
  }, {}) {mode = #units.exact, operandSegmentSizes = array<i32: 0, 1>} : (i8) -> ()
  return
}

// -----
// expected-error @+1 {{'i1' does not satisfy the constraint}}
!t = !units.measure<i1, "m">

// -----
// expected-error @+1 {{expected base attribute 'builtin.string' but got 'builtin.integer'}}
!t = !units.measure<f32, 3>

// -----
// expected-error @+1 {{expected 2 type arguments, but had 0}}
!t = tuple<!units.measure>

// -----
func.func @mixed(%a: !units.measure<f32, "m">) {
  // expected-error @+1 {{expected '!units.measure<f32, "m">' but got '!units.measure<f32, "s">'}}
  %0 = "units.add"(%a) : (!units.measure<f32, "m">) -> !units.measure<f32, "s">
}

// -----
// expected-error @+1 {{op expects at least 1 operands, but got 0}}
%0 = "units.add"() : () -> i32

// -----
// expected-error @+1 {{'operandSegmentSizes' attribute is expected but not provided}}
"units.repeat"() : () -> ()

// -----
// expected-error @+1 {{attribute "mode" is expected but not provided}}
"units.repeat"() {operandSegmentSizes = array<i32: 0, 0>} : () -> ()

// -----
// expected-error @+1 {{unexpected number of regions: expected 2 but got 0}}
"units.repeat"() {mode = #units.exact, operandSegmentSizes = array<i32: 0, 0>} : () -> ()

// -----
// expected-error @+1 {{expected region 0 to have 1 block(s) but got 0}}
"units.repeat"() ({}, {}) {mode = #units.exact, operandSegmentSizes = array<i32: 0, 0>} : () -> ()
