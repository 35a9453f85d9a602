// RUN: pyopt %s --split-input-file --verify-diagnostics --stablehlo-legalize-to-linalg | FileCheck %s

// A reducer becomes scalar ops, and unsigned integers signless ones.
// CHECK-LABEL: @greatest(%arg0: tensor<4x8xi8>) -> tensor<4xi8>
// CHECK: linalg.fill
// CHECK: iterator_types = ["parallel", "reduction"]
// CHECK-NEXT: ^bb0
// CHECK-NEXT: arith.maxui
// CHECK-NEXT: linalg.yield
func.func @greatest(%x: tensor<4x8xui8>) -> tensor<4xui8> {
  %zero = stablehlo.constant dense<0> : tensor<ui8>
  %0 = stablehlo.reduce(%x init: %zero) applies stablehlo.maximum across dimensions = [1] : (tensor<4x8xui8>, tensor<ui8>) -> tensor<4xui8>
  return %0 : tensor<4xui8>
}

// A broadcast scalar is never a tensor.
// CHECK-LABEL: @scaled
// CHECK-NOT: linalg.fill
// CHECK: linalg.generic {{.*}} ins(%arg0 : tensor<8xf32>)
func.func @scaled(%x: tensor<8xf32>, %factor: tensor<f32>) -> tensor<8xf32> {
  %0 = stablehlo.broadcast_in_dim %factor, dims = [] : (tensor<f32>) -> tensor<8xf32>
  %1 = stablehlo.multiply %x, %0 : tensor<8xf32>
  return %1 : tensor<8xf32>
}

// -----

func.func @devices(%x: tensor<f32>) -> tensor<f32> {
  // expected-error @+1 {{cannot lower 'stablehlo.collective_permute': it is for several devices}}
  %0 = "stablehlo.collective_permute"(%x) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

func.func @foreign(%x: tensor<f32>) -> tensor<f32> {
  // expected-error @+1 {{'lapack_sgetrf_ffi' is a routine of another system}}
  %0 = stablehlo.custom_call @lapack_sgetrf_ffi(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

func.func @dynamic(%x: tensor<?xf32>) -> tensor<?xf32> {
  // expected-error @+1 {{'tensor<?xf32>' is not static}}
  %0 = stablehlo.negate %x : tensor<?xf32>
  return %0 : tensor<?xf32>
}
