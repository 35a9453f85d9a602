// RUN: pyopt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @identities(
// CHECK-NEXT: return %arg0, %arg0, %arg0, %arg0, %arg0 : complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>
func.func @identities(%z: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>) {
  %zero = complex.constant [-0.0 : f32, -0.0 : f32] : complex<f32>
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %negated = complex.neg %z : complex<f32>
  %0 = complex.create %re, %im : complex<f32>
  %1 = complex.add %z, %zero : complex<f32>
  %2 = complex.div %z, %one fastmath<nnan,nsz> : complex<f32>
  %3 = complex.neg %negated : complex<f32>
  %4 = complex.bitcast %z : complex<f32> to complex<f32>
  return %0, %1, %2, %3, %4 : complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>
}
