// RUN: pyopt %s | pyopt | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: @all
func.func @all(%f: tensor<4xf32>, %x: tensor<f32>, %v: tensor<4xi32>, %i: tensor<4x1xi32>, %m: tensor<1x4x4xf32>) {
  // CHECK: tm_tensor.scan dimension(0) inclusive(true) ins(%{{.*}}
  %0:2 = tm_tensor.scan dimension(0) inclusive(true) ins(%f : tensor<4xf32>) outs(%f, %x : tensor<4xf32>, tensor<f32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    tm_tensor.yield %sum : f32
  } -> tensor<4xf32>, tensor<f32>
  // CHECK: tm_tensor.sort dimension(0) outs(%{{.*}}
  %1 = tm_tensor.sort dimension(0) outs(%f : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %stays = arith.cmpf ole, %a, %b : f32
    tm_tensor.yield %stays : i1
  } -> tensor<4xf32>
  // CHECK: tm_tensor.topk dimension(0) ins(%{{.*}}
  %2:2 = tm_tensor.topk dimension(0) ins(%f : tensor<4xf32>) outs(%f, %v : tensor<4xf32>, tensor<4xi32>) {
  ^bb0(%a: f32, %b: f32):
    %leads = arith.cmpf ogt, %a, %b : f32
    tm_tensor.yield %leads : i1
  } -> tensor<4xf32>, tensor<4xi32>
  // CHECK: tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(false) ins(%{{.*}}, %{{.*}}
  %3 = tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(false) ins(%f, %i : tensor<4xf32>, tensor<4x1xi32>) outs(%f : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  } -> tensor<4xf32>
  // CHECK: tm_tensor.attention ins(%{{.*}}, %{{.*}}, %{{.*}}
  %4 = tm_tensor.attention ins(%m, %m, %m : tensor<1x4x4xf32>, tensor<1x4x4xf32>, tensor<1x4x4xf32>) outs(%m : tensor<1x4x4xf32>) -> tensor<1x4x4xf32>
  return
}
