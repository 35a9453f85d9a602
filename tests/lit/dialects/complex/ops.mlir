// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

func.func @ops(%arg0: f32, %arg1: i8) {
  // CHECK: %cst = complex.constant [1.000000e+00, 2.000000e+00] : complex<f64>
  %cst = complex.constant [1.000000e+00, 2.000000e+00] : complex<f64>
  // CHECK: %0 = complex.create %arg0, %arg0 : complex<f32>
  %0 = complex.create %arg0, %arg0 : complex<f32>
  // CHECK: %1 = complex.powi %0, %arg1 fastmath<fast> : complex<f32>, i8
  %1 = complex.powi %0, %arg1 fastmath<fast> : complex<f32>, i8
  // CHECK: %2 = complex.abs %1 {scale = #complex.number<:f32 1.500000e+00, 0.000000e+00> : complex<f32>} : complex<f32>
  %2 = complex.abs %1 {scale = #complex.number<:f32 1.500000e+00, 0.000000e+00> : complex<f32>} : complex<f32>
  // CHECK: %3 = complex.bitcast %0 : complex<f32> to i64
  %3 = complex.bitcast %0 : complex<f32> to i64
  return
}
