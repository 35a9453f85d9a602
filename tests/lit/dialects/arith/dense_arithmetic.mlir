// Whole tensors are folded by the host, to the bits that their elements would fold to.
// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-DAG: dense<[0x7F800000, -0.000000e+00, 1.401300e-45]> : tensor<3xf32>
// CHECK-DAG: dense<[0x7F800000, 0x7FC00000, 5.000000e-01]> : tensor<3xf32>
// CHECK-DAG: dense<[0x7FC00000, 0.000000e+00]> : tensor<2xf32>
// CHECK-DAG: dense<[-128, 2]> : tensor<2xi8>
func.func @edges() -> (tensor<3xf32>, tensor<3xf32>, tensor<2xf32>, tensor<2xi8>) {
  %a = arith.constant dense<[3.0e38, -0.0, 0x00000002]> : tensor<3xf32>
  %b = arith.constant dense<[3.0e38, 1.0, 0.5]> : tensor<3xf32>
  %product = arith.mulf %a, %b : tensor<3xf32>
  %c = arith.constant dense<[1.0, 0.0, 1.0]> : tensor<3xf32>
  %d = arith.constant dense<[0.0, 0.0, 2.0]> : tensor<3xf32>
  %quotient = arith.divf %c, %d : tensor<3xf32>
  %e = arith.constant dense<[0x7F800000, 1.0]> : tensor<2xf32>
  %difference = arith.subf %e, %e : tensor<2xf32>
  %f = arith.constant dense<[127, 1]> : tensor<2xi8>
  %g = arith.constant dense<-1> : tensor<2xi8>
  %wrapped = arith.subi %f, %g : tensor<2xi8>
  return %product, %quotient, %difference, %wrapped : tensor<3xf32>, tensor<3xf32>, tensor<2xf32>, tensor<2xi8>
}
