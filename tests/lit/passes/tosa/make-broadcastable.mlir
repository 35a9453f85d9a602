// RUN: pyopt %s --mlir-very-unsafe-disable-verifier-on-parsing --tosa-make-broadcastable | FileCheck %s

// CHECK-LABEL: @ranks(
// CHECK: %0 = tosa.const_shape  {values = dense<[1, 3]> : tensor<2xindex>}
// CHECK: %1 = tosa.reshape %arg1, %0 : {{.*}} -> tensor<1x3xf32>
// CHECK: %2 = tosa.add %arg0, %1 : {{.*}} -> tensor<2x3xf32>
// CHECK: return %2
func.func @ranks(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %r = tosa.add %x, %y : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
