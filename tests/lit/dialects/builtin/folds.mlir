// RUN: pyopt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @there_and_back(
// CHECK-NEXT: %0 = builtin.unrealized_conversion_cast %arg0, %arg1 : i32, f32 to i64
// CHECK-NEXT: return %arg0, %arg1, %0 : i32, f32, i64
func.func @there_and_back(%a: i32, %b: f32) -> (i32, f32, i64) {
  %0 = builtin.unrealized_conversion_cast %a, %b : i32, f32 to i64
  %1:2 = builtin.unrealized_conversion_cast %0 : i64 to i32, f32
  %2 = builtin.unrealized_conversion_cast %0 : i64 to i64
  return %1#0, %1#1, %2 : i32, f32, i64
}
