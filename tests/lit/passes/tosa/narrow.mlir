// RUN: pyopt %s --tosa-narrow-i64-to-i32 --tosa-narrow-f64-to-f32 | FileCheck %s
// RUN: pyopt %s --tosa-narrow-i64-to-i32=convert-function-boundaries | FileCheck %s --check-prefix=BOUNDARY

// BOUNDARY: @integers(%arg0: tensor<2x3xf32>) -> tensor<4xi32>

// CHECK-LABEL: @integers(
// CHECK: %0 = tosa.argmax %arg0 {axis = 1 : i32} : {{.*}} -> tensor<2xi32>
// CHECK: %1 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}>
// CHECK: %2 = tosa.concat %0, %1 {axis = 0 : i32} : {{.*}} -> tensor<4xi32>
// CHECK: %3 = tosa.cast %2 : {{.*}} -> tensor<4xi64>
// CHECK: return %3
func.func @integers(%x: tensor<2x3xf32>) -> tensor<4xi64> {
  %a = tosa.argmax %x {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2xi64>
  %c0 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi64>}> : () -> tensor<2xi64>
  %b = tosa.concat %a, %c0 {axis = 0 : i32} : (tensor<2xi64>, tensor<2xi64>) -> tensor<4xi64>
  return %b : tensor<4xi64>
}

// CHECK-LABEL: @floats(
// CHECK: %0 = tosa.cast %arg0 : {{.*}} -> tensor<2xf32>
// CHECK: %1 = "tosa.const"() <{values = dense<5.000000e-01> : tensor<2xf32>}>
// CHECK: %2 = tosa.concat %0, %1 {axis = 0 : i32} : {{.*}} -> tensor<4xf32>
// CHECK: %3 = tosa.cast %2 : {{.*}} -> tensor<4xf64>
// CHECK: return %3
func.func @floats(%x: tensor<2xf64>) -> tensor<4xf64> {
  %c0 = "tosa.const"() <{values = dense<0.5> : tensor<2xf64>}> : () -> tensor<2xf64>
  %b = tosa.concat %x, %c0 {axis = 0 : i32} : (tensor<2xf64>, tensor<2xf64>) -> tensor<4xf64>
  return %b : tensor<4xf64>
}
