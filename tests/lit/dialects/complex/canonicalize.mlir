// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @parts
// CHECK-NEXT: %[[NEGATED:.*]] = arith.negf %arg1
// CHECK-NEXT: %[[BITS:.*]] = arith.bitcast %arg2 : f64 to i64
// CHECK-NEXT: return %arg0, %[[NEGATED]], %[[BITS]]
func.func @parts(%a: f32, %b: f32, %wide: f64) -> (f32, f32, i64) {
  %z = complex.create %a, %b : complex<f32>
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %same = complex.mul %z, %one fastmath<nnan,nsz> : complex<f32>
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
  %1 = complex.sub %sum, %b fastmath<reassoc,nsz> : complex<f32>
  return %0, %1 : complex<f32>, complex<f32>
}

// Only -0 leaves every addend as it is, and only +0 every minuend.
// CHECK-LABEL: @signed_zeros
// CHECK: %[[SUM:.*]] = complex.add
// CHECK-NEXT: %[[DIFFERENCE:.*]] = complex.sub
// CHECK-NEXT: %[[PRODUCT:.*]] = complex.mul
// CHECK-NEXT: %[[QUOTIENT:.*]] = complex.div
// CHECK-NEXT: return %[[SUM]], %[[DIFFERENCE]], %[[PRODUCT]], %[[QUOTIENT]], %arg0
!z = complex<f32>
func.func @signed_zeros(%z: !z) -> (!z, !z, !z, !z, !z) {
  %plus = complex.constant [0.0 : f32, 0.0 : f32] : !z
  %minus = complex.constant [-0.0 : f32, -0.0 : f32] : !z
  %one = complex.constant [1.0 : f32, 0.0 : f32] : !z
  %0 = complex.add %z, %plus : !z
  %1 = complex.sub %z, %minus : !z
  %2 = complex.mul %z, %one : !z
  %3 = complex.div %z, %one : !z
  %4 = complex.add %z, %minus : !z
  %5 = complex.sub %4, %plus : !z
  %6 = complex.add %5, %plus fastmath<nsz> : !z
  return %0, %1, %2, %3, %6 : !z, !z, !z, !z, !z
}
