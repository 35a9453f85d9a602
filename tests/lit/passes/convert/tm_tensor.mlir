// RUN: pyopt %s --convert-tm-tensor-to-linalg | FileCheck %s
// RUN: pyopt %s --lower-front-ends --canonicalize --fuse-attention | FileCheck %s --check-prefix=FUSED

// CHECK-LABEL: @attention
// CHECK-NOT: tm_tensor
// CHECK: math.exp
// FUSED-LABEL: @attention
// FUSED: scf.for
// FUSED: math.exp
func.func @attention(%x: tensor<4x512x32xf32>, %mask: tensor<4x512x512xi1>) -> tensor<4x512x32xf32> {
  %0 = tm_tensor.attention ins(%x, %x, %x, %mask : tensor<4x512x32xf32>, tensor<4x512x32xf32>, tensor<4x512x32xf32>, tensor<4x512x512xi1>) outs(%x : tensor<4x512x32xf32>) -> tensor<4x512x32xf32>
  return %0 : tensor<4x512x32xf32>
}
