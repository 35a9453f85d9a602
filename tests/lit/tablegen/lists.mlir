// RUN: pyopt %s --load-dialect-plugin=%S/Inputs/Lists.TD --split-input-file --verify-diagnostics --canonicalize | FileCheck %s

// CHECK: %0:2 = l.copy %arg0, %arg1 like %arg0, %arg1 : i32, f32
func.func @types_match_by_position(%a: i32, %b: f32) -> f32 {
  %0:2 = l.copy %a, %b like %a, %b : i32, f32
  return %0#1 : f32
}

// CHECK-LABEL: @conditions
// CHECK: return %arg0, %{{[0-9]}}, %{{[0-9]}} : i32, i32, f32
func.func @conditions(%a: i32) -> (i32, i32, f32) {
  %0 = "l.flip"(%a) : (i32) -> i32
  %1 = "l.flip"(%0) : (i32) -> i32
  %2 = "l.flip"(%a) : (i32) -> i32
  %3 = "l.flip"(%a) : (i32) -> i32
  %4 = "l.flip"(%3) : (i32) -> f32
  %5 = "l.flip"(%2) : (i32) -> i32
  "test.use"(%2) : (i32) -> ()
  return %1, %5, %4 : i32, i32, f32
}

// -----

func.func @swapped(%a: i32, %b: f32) {
  // expected-error @below {{all of {from, like, to} have same type}}
  %0:2 = "l.copy"(%a, %b, %a, %b) : (i32, f32, i32, f32) -> (f32, i32)
  return
}
