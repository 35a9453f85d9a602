// RUN: pyopt %s --convert-math-to-funcs="convert-ctlz min-width-of-fpowi-exponent=33" -o %t
// RUN: FileCheck %s < %t
// RUN: pyrun %t -e main --entry-point-result=i32 | FileCheck %s --check-prefix=RESULT

// CHECK-LABEL: func @powers
// CHECK-NEXT: math.fpowi
// CHECK-NEXT: call @__mlir_math_fpowi_f32_i64
func.func @powers(%x: f32, %narrow: i32, %wide: i64) -> f32 {
  %0 = math.fpowi %x, %narrow : f32, i32
  %1 = math.fpowi %0, %wide : f32, i64
  return %1 : f32
}

// CHECK-LABEL: func @count
// CHECK-NEXT: call @__mlir_math_ctlz_i32
// CHECK: func private @__mlir_math_fpowi_f32_i64{{.*}}linkonce_odr
func.func @count(%n: i32) -> i32 {
  %0 = math.ctlz %n : i32
  return %0 : i32
}

// RESULT: 29
func.func @main() -> i32 {
  %five = arith.constant 5 : i32
  %0 = call @count(%five) : (i32) -> i32
  return %0 : i32
}
