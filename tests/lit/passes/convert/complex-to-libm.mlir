// RUN: pyopt %s --convert-complex-to-libm -o %t
// RUN: FileCheck %s < %t
// RUN: pyrun %t | FileCheck %s --check-prefix=RESULT

// CHECK: func.func private @cabs(complex<f64>) -> f64
// CHECK: func.func private @csqrt(complex<f64>) -> complex<f64>
// RESULT: 5.0
func.func @main() -> f32 {
  %z = complex.constant [-7.0 : f32, 24.0 : f32] : complex<f32>
  %root = complex.sqrt %z : complex<f32>
  %size = complex.abs %root : complex<f32>
  return %size : f32
}
