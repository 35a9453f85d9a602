// What passes with MLIR's tools passes here, whatever pyopt would add or forgive.
// RUN: pyopt %s --split-input-file --verify-diagnostics --inline | FileCheck %s

func.func @older_op(%x: f32) {
  // expected-error @below {{custom op 'vector.splat' is unknown}}
  %v = vector.splat %x : vector<4xf32>
  return
}

// -----

func.func @older_op_before_a_mistake(%x: f32) {
  // expected-warning @below {{is now 'vector.broadcast'}}
  %v = vector.splat %x : vector<4xf32>
  // expected-error-re @below {{has {{[[:print:]]+}} operands{{\,}} but}}
  return %v : vector<4xf32>
}

// -----

// CHECK: arith.constant 1 : i32
%0 = "arith.constant"() <{value = 1 : i32, unheard_of}> : () -> i32
"test.use"(%0) : (i32) -> ()

// -----

// CHECK: func @caller
// CHECK-NEXT: "test.marker"() <{a}>
func.func @caller() {
  call @callee() : () -> ()
  return
}

func.func private @callee() {
  "test.marker"() <{a}> : () -> ()
  return
}
