// RUN: pyopt %s --canonicalize | FileCheck %s

func.func private @target(i32) -> i32

// CHECK-LABEL: @known_callee
// CHECK-NEXT: call @target(%arg0)
func.func @known_callee(%x: i32) -> i32 {
  %address = constant @target : (i32) -> i32
  %result = call_indirect %address(%x) : (i32) -> i32
  return %result : i32
}
