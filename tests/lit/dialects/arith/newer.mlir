// What MLIR 23 added to the arith and math dialects.
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s
// RUN: pyopt %s --emit-bytecode | pyopt | FileCheck %s
// RUN: pyopt %s --canonicalize | FileCheck %s --check-prefix=FOLDED

// CHECK-LABEL: @syntax
// CHECK-NEXT: arith.extui %arg0 nneg : i8 to i32
// CHECK-NEXT: arith.uitofp %arg0 nneg : i8 to f32
// CHECK-NEXT: arith.index_castui %arg0 nneg : i8 to index
// CHECK-NEXT: %diff, %borrow = arith.subui_extended %arg0, %arg0 : i8, i1
// CHECK-NEXT: arith.convertf %arg1 upward fastmath<nnan> : f16 to bf16
// CHECK-NEXT: arith.flush_denormals %arg1 : f16
// CHECK-NEXT: arith.divf %arg1, %arg1 toward_zero fastmath<nnan> : f16
// CHECK-NEXT: math.fma %arg1, %arg1, %arg1 downward : f16
// CHECK-NEXT: arith.constant 1.146880e+05 : f8E5M3FNU
func.func @syntax(%n: i8, %x: f16) {
  %0 = arith.extui %n nneg : i8 to i32
  %1 = arith.uitofp %n nneg : i8 to f32
  %2 = arith.index_castui %n nneg : i8 to index
  %3:2 = arith.subui_extended %n, %n : i8, i1
  %4 = arith.convertf %x upward fastmath<nnan> : f16 to bf16
  %5 = arith.flush_denormals %x : f16
  %6 = arith.divf %x, %x toward_zero fastmath<nnan> : f16
  %7 = math.fma %x, %x, %x downward : f16
  %8 = arith.constant 0xFE : f8E5M3FNU
  return
}

// FOLDED-LABEL: @constants
// FOLDED-DAG: %[[BRAIN:.*]] = arith.constant 1.500000e+00 : bf16
// FOLDED-DAG: %[[ZERO:.*]] = arith.constant -0.000000e+00 : f16
// FOLDED: return %c-1_i8, %true, %[[BRAIN]], %[[ZERO]]
func.func @constants() -> (i8, i1, bf16, f16) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %x = arith.constant 1.5 : f16
  %tiny = arith.constant -1.0e-7 : f16
  %diff, %borrow = arith.subui_extended %zero, %one : i8, i1
  %0 = arith.convertf %x : f16 to bf16
  %1 = arith.flush_denormals %tiny : f16
  return %diff, %borrow, %0, %1 : i8, i1, bf16, f16
}

// The promise about the i16 says nothing of the i8, and 0 + -0 is -0 when rounding down.
// FOLDED-LABEL: @promises
// FOLDED: arith.extui %arg0 : i8 to i32
// FOLDED-NEXT: arith.subi %arg0, %arg1
// FOLDED-NEXT: arith.addf %arg2, %{{.*}} downward
func.func @promises(%m: i8, %n: i8, %x: f32) -> (i32, i8, f32) {
  %zero = arith.constant -0.0 : f32
  %0 = arith.extui %m : i8 to i16
  %1 = arith.extui %0 nneg : i16 to i32
  %diff, %borrow = arith.subui_extended %m, %n : i8, i1
  %2 = arith.addf %x, %zero downward : f32
  return %1, %diff, %2 : i32, i8, f32
}
