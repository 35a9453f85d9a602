// RUN: pyopt --load-pass-plugin=%S/Inputs/conversions.py --convert=full %s \
// RUN:   --allow-unregistered-dialect --split-input-file --verify-diagnostics | FileCheck %s

// CHECK: @complete(%arg0: f32, %arg1: f32) -> (f32, f32)
func.func @complete(%z: complex<f32>) -> complex<f32> {
  %0 = complex.conj %z : complex<f32>
  return %0 : complex<f32>
}

// -----

func.func @no_rule(%a: i8) {
  // expected-error @below {{failed to legalize operation 'arith.muli'}}
  %0 = arith.muli %a, %a : i8
  return
}

// -----

func.func @no_rule_for_a_new_op(%a: i8, %b: i8) {
  // expected-error @+2 {{failed to legalize operation 'arith.minsi'}}
  // expected-note @+1 {{it was lowered to 'arith.cmpi', which is not legal}}
  %0 = arith.minsi %a, %b : i8
  return
}

// -----

// expected-error @below {{failed to legalize unresolved materialization from ('i32') to ('i16') that remained live after conversion}}
func.func @live_cast(%a: i16) {
  // expected-note @below {{see existing live user here: 'other.op'}}
  "other.op"(%a) : (i16) -> ()
  return
}
