// RUN: pyopt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @functions(
// CHECK-NEXT: %cst = arith.constant -5.000000e-01 : f64
// CHECK-NEXT: %cst_0 = arith.constant 4.000000e+00 : f64
// CHECK-NEXT: %cst_1 = arith.constant 1.2041199826559248 : f64
// CHECK-NEXT: %cst_2 = arith.constant -0.69314718055994529 : f64
// CHECK-NEXT: %cst_3 = arith.constant 2.500000e-01 : f64
// CHECK-NEXT: %0 = math.log %cst : f64
// CHECK-NEXT: return %cst_0, %cst_1, %cst_2, %cst_3, %0 : f64, f64, f64, f64, f64
func.func @functions() -> (f64, f64, f64, f64, f64) {
  %a = arith.constant 16.0 : f64
  %b = arith.constant -0.5 : f64
  %0 = math.sqrt %a : f64
  %1 = math.log10 %a : f64
  %2 = math.log1p %b : f64
  %3 = math.powf %a, %b : f64
  %4 = math.log %b : f64
  return %0, %1, %2, %3, %4 : f64, f64, f64, f64, f64
}

// CHECK-LABEL: @signs_and_roundings(
// CHECK-NEXT: %cst = arith.constant -2.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant -3.000000e+00 : f32
// CHECK-NEXT: %cst_1 = arith.constant 2.500000e+00 : f32
// CHECK-NEXT: %cst_2 = arith.constant -7.000000e+00 : f32
// CHECK-NEXT: %c9_i8 = arith.constant 9 : i8
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: return %cst, %cst_0, %cst_1, %cst_2, %c9_i8, %true, %false : f32, f32, f32, f32, i8, i1, i1
func.func @signs_and_roundings() -> (f32, f32, f32, f32, i8, i1, i1) {
  %a = arith.constant -2.5 : f32
  %b = arith.constant 7.0 : f32
  %n = arith.constant -9 : i8
  %0 = math.roundeven %a : f32
  %1 = math.round %a : f32
  %2 = math.absf %a : f32
  %3 = math.copysign %b, %a : f32
  %4 = math.absi %n : i8
  %5 = math.isfinite %a : f32
  %6 = math.isnan %a : f32
  return %0, %1, %2, %3, %4, %5, %6 : f32, f32, f32, f32, i8, i1, i1
}
