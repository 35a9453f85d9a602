// RUN: pyopt %s --duplicate-function-elimination | FileCheck %s

// CHECK: func.func @original
func.func @original(%x: i32, %y: i32) -> i32 {
  %result = arith.subi %x, %y : i32
  return %result : i32
}
func.func @copy(%a: i32, %b: i32) -> i32 {
  %difference = arith.subi %a, %b : i32
  return %difference : i32
}

// CHECK-NOT: @copy
// CHECK: func.func @swapped
func.func @swapped(%x: i32, %y: i32) -> i32 {
  %result = arith.subi %y, %x : i32
  return %result : i32
}

// CHECK: func.func private @first_external
// CHECK: func.func private @second_external
func.func private @first_external()
func.func private @second_external()

// CHECK: call @original
// CHECK: constant @original
func.func @user(%x: i32) {
  %result = call @copy(%x, %x) : (i32, i32) -> i32
  %address = constant @copy : (i32, i32) -> i32
  return
}
