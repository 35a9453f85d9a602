// RUN: pyopt %s --tosa-infer-shapes | FileCheck %s

// CHECK-LABEL: @chain(
// CHECK: %0 = tosa.add %arg0, %arg1 : {{.*}} -> tensor<2x3xf32>
// CHECK: %1 = tosa.transpose %0 {perms = array<i32: 1, 0>} : {{.*}} -> tensor<3x2xf32>
// CHECK: %2 = tosa.const_shape  {values = dense<[2, 1]> : tensor<2xindex>}
// CHECK: %3 = tosa.tile %1, %2 : {{.*}} -> tensor<6x2xf32>
// CHECK: %cast = tensor.cast %3 : tensor<6x2xf32> to tensor<*xf32>
// CHECK: return %cast
func.func @chain(%x: tensor<2x1xf32>, %y: tensor<1x3xf32>) -> tensor<*xf32> {
  %a = tosa.add %x, %y : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<*xf32>
  %b = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<*xf32>) -> tensor<?x?xf32>
  %c0 = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c = tosa.tile %b, %c0 : (tensor<?x?xf32>, !tosa.shape<2>) -> tensor<*xf32>
  return %c : tensor<*xf32>
}

// CHECK-LABEL: @branch(
// CHECK: %0 = tosa.cond_if %arg0 (%arg2 = %arg1) : tensor<i1> (tensor<2xf32>) -> tensor<2xf32> {
// CHECK: ^bb0(%arg2: tensor<2xf32>):
// CHECK: %1 = tosa.exp %arg2 : {{.*}} -> tensor<2xf32>
// CHECK: tosa.yield %1 : tensor<2xf32>
// CHECK: ^bb0(%arg2: tensor<2xf32>):
// CHECK: tosa.yield %arg2 : tensor<2xf32>
// CHECK: %cast = tensor.cast %0 : tensor<2xf32> to tensor<?xf32>
// CHECK: return %cast
func.func @branch(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<?xf32> {
  %r = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<2xf32>) -> tensor<?xf32> {
  ^bb0(%a: tensor<?xf32>):
    %y = tosa.exp %a : (tensor<?xf32>) -> tensor<?xf32>
    tosa.yield %y : tensor<?xf32>
  } else {
  ^bb0(%a: tensor<?xf32>):
    tosa.yield %a : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @loop(
// CHECK: %0:2 = tosa.while_loop (%arg2 = %arg0, %arg3 = %arg1) : (tensor<i32>, tensor<2xf32>) -> (tensor<i32>, tensor<?xf32>) {
// CHECK: %1 = tosa.greater %arg0, %arg2 : {{.*}} -> tensor<i1>
// CHECK: tosa.yield %1 : tensor<i1>
// CHECK: ^bb0(%arg2: tensor<i32>, %arg3: tensor<?xf32>):
// CHECK: %1 = tosa.concat %arg3, %arg3 {axis = 0 : i32} : {{.*}} -> tensor<?xf32>
// CHECK: tosa.yield %arg2, %1 : tensor<i32>, tensor<?xf32>
// CHECK: return %0#1
func.func @loop(%n: tensor<i32>, %x: tensor<2xf32>) -> tensor<?xf32> {
  %r:2 = tosa.while_loop (%i = %n, %a = %x) : (tensor<i32>, tensor<2xf32>) -> (tensor<i32>, tensor<?xf32>) {
    %c = tosa.greater %n, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%i: tensor<i32>, %a: tensor<?xf32>):
    %y = tosa.concat %a, %a {axis = 0 : i32} : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    tosa.yield %i, %y : tensor<i32>, tensor<?xf32>
  }
  return %r#1 : tensor<?xf32>
}
