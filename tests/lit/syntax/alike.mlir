// RUN: pyopt %s --allow-unregistered-dialect | FileCheck %s

// Words and names that share a slot of the lexer's table stay apart.

// CHECK-LABEL: @spellings
// CHECK-NEXT: "my.op"(%arg1, %arg0, %arg1) {aaxmxyz = 1 : i64, abxmxyz = 2 : i64}
func.func @spellings(%axmxyz: i32, %bxmxyz: i32) {
  "my.op"(%bxmxyz, %axmxyz, %bxmxyz) {aaxmxyz = 1, abxmxyz = 2} : (i32, i32, i32) -> ()
  return
}

// So do ops whose signatures hash alike: the same types, divided differently.

// CHECK-LABEL: @signatures
// CHECK-COUNT-5: unrealized_conversion_cast %arg0 : i32 to i32, i32
// CHECK-NEXT: unrealized_conversion_cast %arg0, %arg0 : i32, i32 to i32{{$}}
func.func @signatures(%x: i32) {
  %0:2 = builtin.unrealized_conversion_cast %x : i32 to i32, i32
  %1:2 = builtin.unrealized_conversion_cast %x : i32 to i32, i32
  %2:2 = builtin.unrealized_conversion_cast %x : i32 to i32, i32
  %3:2 = builtin.unrealized_conversion_cast %x : i32 to i32, i32
  %4:2 = builtin.unrealized_conversion_cast %x : i32 to i32, i32
  %5 = builtin.unrealized_conversion_cast %x, %x : i32, i32 to i32
  return
}
