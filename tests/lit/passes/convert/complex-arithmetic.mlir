// RUN: pyopt %s --convert-complex-to-standard --lower-to-llvm | pyrun --entry-point-result=void | FileCheck %s
// RUN: pyopt %s --convert-complex-to-standard=complex-range=improved --lower-to-llvm \
// RUN:   | pyrun --entry-point-result=void | FileCheck %s

func.func @show(%z: complex<f32>) {
  %x = complex.re %z : complex<f32>
  %y = complex.im %z : complex<f32>
  %parts = vector.from_elements %x, %y : vector<2xf32>
  vector.print %parts : vector<2xf32>
  return
}

func.func @calculate(%z: complex<f32>, %w: complex<f32>, %n: i32) {
  // CHECK: ( 4, 6 )
  %sum = complex.add %z, %w : complex<f32>
  call @show(%sum) : (complex<f32>) -> ()
  // CHECK-NEXT: ( 2.2, -0.4 )
  %quotient = complex.div %z, %w : complex<f32>
  call @show(%quotient) : (complex<f32>) -> ()
  // CHECK-NEXT: ( 1.60944, 0.927295 )
  %log = complex.log %z : complex<f32>
  call @show(%log) : (complex<f32>) -> ()
  // CHECK-NEXT: ( 0.6, 0.8 )
  %sign = complex.sign %z : complex<f32>
  call @show(%sign) : (complex<f32>) -> ()
  // CHECK-NEXT: ( -7, 24 )
  %square = complex.powi %z, %n : complex<f32>, i32
  call @show(%square) : (complex<f32>) -> ()
  return
}

func.func @main() {
  %z = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
  %w = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %two = arith.constant 2 : i32
  call @calculate(%z, %w, %two) : (complex<f32>, complex<f32>, i32) -> ()
  return
}
