// RUN: pyopt %s --convert-complex-to-standard | FileCheck %s

// CHECK-LABEL: @unequal(
// CHECK-NEXT: %0 = complex.re %arg0 : complex<f32>
// CHECK-NEXT: %1 = complex.im %arg0 : complex<f32>
// CHECK-NEXT: %2 = complex.re %arg1 : complex<f32>
// CHECK-NEXT: %3 = complex.im %arg1 : complex<f32>
// CHECK-NEXT: %4 = arith.cmpf une, %0, %2 : f32
// CHECK-NEXT: %5 = arith.cmpf une, %1, %3 : f32
// CHECK-NEXT: %6 = arith.ori %4, %5 : i1
// CHECK-NEXT: return %6 : i1
func.func @unequal(%a: complex<f32>, %b: complex<f32>) -> i1 {
  %0 = complex.neq %a, %b : complex<f32>
  return %0 : i1
}
