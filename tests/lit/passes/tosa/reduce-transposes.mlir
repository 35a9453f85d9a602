// RUN: pyopt %s --tosa-reduce-transposes | FileCheck %s

// CHECK-LABEL: @cancels(
// CHECK: %0 = tosa.const_shape  {values = dense<[1, 2]> : tensor<2xindex>}
// CHECK: %1 = tosa.reshape %arg1, %0 : {{.*}} -> tensor<1x2xi32>
// CHECK: %2 = tosa.add %arg0, %1 : {{.*}} -> tensor<3x2xi32>
// CHECK: %3 = "tosa.const"() <{values = dense<{{\[}}[1, 4], [2, 5], [3, 6]]> : tensor<3x2xi32>}>
// CHECK: %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}>
// CHECK: %5 = tosa.mul %2, %3, %4 : {{.*}} -> tensor<3x2xi32>
// CHECK: return %5
func.func @cancels(%x: tensor<3x2xi32>, %b: tensor<2xi32>) -> tensor<3x2xi32> {
  %a = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<3x2xi32>) -> tensor<2x3xi32>
  %c0 = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %l = tosa.reshape %b, %c0 : (tensor<2xi32>, !tosa.shape<2>) -> tensor<2x1xi32>
  %s = tosa.add %a, %l : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x3xi32>
  %c1 = "tosa.const"() <{values = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %c2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %m = tosa.mul %s, %c1, %c2 : (tensor<2x3xi32>, tensor<2x3xi32>, tensor<1xi8>) -> tensor<2x3xi32>
  %r = tosa.transpose %m {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

// CHECK-LABEL: @needed_in_both_layouts(
// CHECK: %0 = tosa.transpose %arg0 {perms = array<i32: 1, 0>} : {{.*}} -> tensor<2x3xi32>
// CHECK: %1 = tosa.const_shape  {values = dense<[2, 1]> : tensor<2xindex>}
// CHECK: %2 = tosa.reshape %arg1, %1 : {{.*}} -> tensor<2x1xi32>
// CHECK: %3 = tosa.add %0, %2 : {{.*}} -> tensor<2x3xi32>
// CHECK: %4 = "tosa.const"() <{values = dense<{{\[}}[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>}>
// CHECK: %5 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}>
// CHECK: %6 = tosa.mul %3, %4, %5 : {{.*}} -> tensor<2x3xi32>
// CHECK: %7 = tosa.transpose %6 {perms = array<i32: 1, 0>} : {{.*}} -> tensor<3x2xi32>
// CHECK: return %7, %3
func.func @needed_in_both_layouts(%x: tensor<3x2xi32>, %b: tensor<2xi32>) -> (tensor<3x2xi32>, tensor<2x3xi32>) {
  %a = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<3x2xi32>) -> tensor<2x3xi32>
  %c0 = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %l = tosa.reshape %b, %c0 : (tensor<2xi32>, !tosa.shape<2>) -> tensor<2x1xi32>
  %s = tosa.add %a, %l : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x3xi32>
  %c1 = "tosa.const"() <{values = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %c2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %m = tosa.mul %s, %c1, %c2 : (tensor<2x3xi32>, tensor<2x3xi32>, tensor<1xi8>) -> tensor<2x3xi32>
  %r = tosa.transpose %m {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  return %r, %s : tensor<3x2xi32>, tensor<2x3xi32>
}
