// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @parts
// CHECK-NEXT: %[[NEGATED:.*]] = arith.negf %arg1
// CHECK-NEXT: %[[BITS:.*]] = arith.bitcast %arg2 : f64 to i64
// CHECK-NEXT: return %arg0, %[[NEGATED]], %[[BITS]]
func.func @parts(%a: f32, %b: f32, %wide: f64) -> (f32, f32, i64) {
  %z = complex.create %a, %b : complex<f32>
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %same = complex.mul %z, %one : complex<f32>
  %0 = complex.re %same : complex<f32>
  %negated = complex.neg %z : complex<f32>
  %1 = complex.im %negated : complex<f32>
  %pair = complex.bitcast %wide : f64 to complex<f32>
  %2 = complex.bitcast %pair : complex<f32> to i64
  return %0, %1, %2 : f32, f32, i64
}

// CHECK-LABEL: @other_branch
// CHECK-NEXT: complex.exp
// CHECK-NEXT: complex.log
func.func @other_branch(%z: complex<f32>) -> complex<f32> {
  %0 = complex.exp %z : complex<f32>
  %1 = complex.log %0 : complex<f32>
  return %1 : complex<f32>
}

// CHECK-LABEL: @cancellation
// CHECK: %[[ROUNDED:.*]] = complex.sub
// CHECK: return %[[ROUNDED]], %arg0
func.func @cancellation(%a: complex<f32>, %b: complex<f32>) -> (complex<f32>, complex<f32>) {
  %sum = complex.add %a, %b : complex<f32>
  %0 = complex.sub %sum, %b : complex<f32>
  %1 = complex.sub %sum, %b fastmath<reassoc> : complex<f32>
  return %0, %1 : complex<f32>, complex<f32>
}
