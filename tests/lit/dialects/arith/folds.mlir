// RUN: pyopt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @float_identities(
// CHECK-NEXT: return %arg0, %arg0, %arg0, %arg0, %arg0 : f32, f32, f32, f32, f32
func.func @float_identities(%x: f32) -> (f32, f32, f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %negated = arith.negf %x : f32
  %0 = arith.negf %negated : f32
  %1 = arith.subf %x, %zero : f32
  %2 = arith.divf %x, %one : f32
  %3 = arith.maximumf %x, %lowest : f32
  %4 = arith.minnumf %x, %nan : f32
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}

// CHECK-LABEL: @float_constants(
// CHECK-NEXT: %cst = arith.constant 7.500000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant -9.500000e+00 : f32
// CHECK-NEXT: %cst_1 = arith.constant -3.750000e+00 : f32
// CHECK-NEXT: %cst_2 = arith.constant -1.500000e+00 : f32
// CHECK-NEXT: %cst_3 = arith.constant -7.500000e+00 : f32
// CHECK-NEXT: %cst_4 = arith.constant 2.000000e+00 : f32
// CHECK-NEXT: return %cst, %cst_0, %cst_1, %cst_2, %cst_3, %cst_4 : f32, f32, f32, f32, f32, f32
func.func @float_constants() -> (f32, f32, f32, f32, f32, f32) {
  %a = arith.constant -7.5 : f32
  %b = arith.constant 2.0 : f32
  %0 = arith.negf %a : f32
  %1 = arith.subf %a, %b : f32
  %2 = arith.divf %a, %b : f32
  %3 = arith.remf %a, %b : f32
  %4 = arith.minimumf %a, %b : f32
  %5 = arith.maxnumf %a, %b : f32
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, f32, f32
}

// CHECK-LABEL: @conversions(
// CHECK-NEXT: %cst = arith.constant 2.750000e+00 : f64
// CHECK-NEXT: %cst_0 = arith.constant -2.750000e+00 : f16
// CHECK-NEXT: %cst_1 = arith.constant 2.000000e+02 : f32
// CHECK-NEXT: %cst_2 = arith.constant -5.600000e+01 : f32
// CHECK-NEXT: %c2_i8 = arith.constant 2 : i8
// CHECK-NEXT: %c-2_i8 = arith.constant -2 : i8
// CHECK-NEXT: %c1076887552_i32 = arith.constant 1076887552 : i32
// CHECK-NEXT: return %cst, %cst_0, %cst_1, %cst_2, %c2_i8, %c-2_i8, %c1076887552_i32 : f64, f16, f32, f32, i8, i8, i32
func.func @conversions() -> (f64, f16, f32, f32, i8, i8, i32) {
  %a = arith.constant 2.75 : f32
  %b = arith.constant -2.75 : f32
  %n = arith.constant -56 : i8
  %0 = arith.extf %a : f32 to f64
  %1 = arith.truncf %b : f32 to f16
  %2 = arith.uitofp %n : i8 to f32
  %3 = arith.sitofp %n : i8 to f32
  %4 = arith.fptoui %a : f32 to i8
  %5 = arith.fptosi %b : f32 to i8
  %6 = arith.bitcast %a : f32 to i32
  return %0, %1, %2, %3, %4, %5, %6 : f64, f16, f32, f32, i8, i8, i32
}

// CHECK-LABEL: @inexact_truncation_stays(
// CHECK-NEXT: %cst = arith.constant 1.000000e-01 : f32
// CHECK-NEXT: %0 = arith.truncf %cst : f32 to f16
// CHECK-NEXT: return %0 : f16
func.func @inexact_truncation_stays() -> f16 {
  %a = arith.constant 0.1 : f32
  %0 = arith.truncf %a : f32 to f16
  return %0 : f16
}

// CHECK-LABEL: @integers(
// CHECK-NEXT: %c122_i8 = arith.constant 122 : i8
// CHECK-NEXT: %c-6_i8 = arith.constant -6 : i8
// CHECK-NEXT: %c-52_i8 = arith.constant -52 : i8
// CHECK-NEXT: %c60_i8 = arith.constant 60 : i8
// CHECK-NEXT: %c-4_i8 = arith.constant -4 : i8
// CHECK-NEXT: %c-26_i8 = arith.constant -26 : i8
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: return %c122_i8, %c-6_i8, %c-52_i8, %c60_i8, %c-4_i8, %c-26_i8, %true : i8, i8, i8, i8, i8, i8, i1
func.func @integers() -> (i8, i8, i8, i8, i8, i8, i1) {
  %a = arith.constant -13 : i8
  %b = arith.constant 2 : i8
  %0 = arith.ceildivui %a, %b : i8
  %1 = arith.ceildivsi %a, %b : i8
  %2 = arith.shli %a, %b : i8
  %3 = arith.shrui %a, %b : i8
  %4 = arith.shrsi %a, %b : i8
  %5:2 = arith.addui_extended %a, %a : i8, i1
  return %0, %1, %2, %3, %4, %5#0, %5#1 : i8, i8, i8, i8, i8, i8, i1
}

// CHECK-LABEL: @bits_and_differences(
// CHECK-NEXT: %c-19_i8 = arith.constant -19 : i8
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %c2_i8 = arith.constant 2 : i8
// CHECK-NEXT: %c-9_i8 = arith.constant -9 : i8
// CHECK-NEXT: %c243_i32 = arith.constant 243 : i32
// CHECK-NEXT: %c-13 = arith.constant -13 : index
// CHECK-NEXT: return %c-19_i8, %c3_i8, %c-1_i8, %c2_i8, %c-9_i8, %c243_i32, %c-13 : i8, i8, i8, i8, i8, i32, index
func.func @bits_and_differences() -> (i8, i8, i8, i8, i8, i32, index) {
  %a = arith.constant -13 : i8
  %b = arith.constant 6 : i8
  %0 = arith.subi %a, %b : i8
  %1 = arith.remui %a, %b : i8
  %2 = arith.remsi %a, %b : i8
  %3 = arith.andi %a, %b : i8
  %4 = arith.ori %a, %b : i8
  %5 = arith.extui %a : i8 to i32
  %6 = arith.index_cast %a : i8 to index
  return %0, %1, %2, %3, %4, %5, %6 : i8, i8, i8, i8, i8, i32, index
}

// CHECK-LABEL: @comparisons(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: return %true, %false, %true, %false : i1, i1, i1, i1
func.func @comparisons() -> (i1, i1, i1, i1) {
  %a = arith.constant -1 : i8
  %b = arith.constant 1 : i8
  %x = arith.constant 1.5 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %square = arith.mulf %x, %x : f32
  %0 = arith.cmpi slt, %a, %b : i8
  %1 = arith.cmpi ult, %a, %b : i8
  %2 = arith.cmpf ogt, %square, %x : f32
  %3 = arith.cmpf ogt, %nan, %x : f32
  return %0, %1, %2, %3 : i1, i1, i1, i1
}
