// The length of this number overflows, though its logarithm and its sign do not.
// RUN: pyrun %s | FileCheck %s
// RUN: pyopt %s --convert-complex-to-standard | pyrun | FileCheck %s
// CHECK: 6.2337{{[0-9]+}}e+01

func.func @product(%x: f32) -> f32 {
  %z = complex.create %x, %x : complex<f32>
  %log = complex.log %z : complex<f32>
  %sign = complex.sign %z : complex<f32>
  %product = complex.mul %log, %sign : complex<f32>
  %real = complex.re %product : complex<f32>
  return %real : f32
}

func.func @main() -> f32 {
  %most = arith.constant 3.0e38 : f32
  %real = call @product(%most) : (f32) -> f32
  return %real : f32
}
