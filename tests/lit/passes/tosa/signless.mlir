// RUN: pyopt %s --tosa-convert-integer-type-to-signless --tosa-arith-const-to-tosa-const | FileCheck %s

// CHECK-LABEL: @unsigned(
// CHECK: %0 = "tosa.const"() <{values = dense<-56> : tensor<2xi8>}>
// CHECK: %1 = tosa.bitwise_and %arg0, %0 : {{.*}} -> tensor<2xi8>
// CHECK: return %1
func.func @unsigned(%x: tensor<2xui8>) -> tensor<2xui8> {
  %c0 = "tosa.const"() <{values = dense<200> : tensor<2xui8>}> : () -> tensor<2xui8>
  %r = tosa.bitwise_and %x, %c0 : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xui8>
  return %r : tensor<2xui8>
}

// CHECK-LABEL: @constants(
// CHECK: %0 = "tosa.const"() <{values = dense<1.000000e+00> : tensor<2xf32>}>
// CHECK: %cst = arith.constant 1.000000e+00 : f32
// CHECK: return %0, %cst
func.func @constants() -> (tensor<2xf32>, f32) {
  %a = arith.constant dense<1.0> : tensor<2xf32>
  %b = arith.constant 1.0 : f32
  return %a, %b : tensor<2xf32>, f32
}
