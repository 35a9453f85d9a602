// RUN: pyopt %s --tosa-optional-decompositions | FileCheck %s

// CHECK-LABEL: @transpose_conv2d_0(
// CHECK: %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}>
// CHECK: %1 = tosa.reverse %arg1 {axis = 1 : i32} : {{.*}} -> tensor<4x3x2x2xf32>
// CHECK: %2 = tosa.reverse %1 {axis = 2 : i32} : {{.*}} -> tensor<4x3x2x2xf32>
// CHECK: %3 = tosa.conv2d %arg0, %2, %arg2, %0, %0 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 3, 3, 1>, stride = array<i64: 1, 1>} : {{.*}} -> tensor<2x5x5x4xf32>
// CHECK: return %3
func.func @transpose_conv2d_0(%0: tensor<2x3x2x2xf32>, %1: tensor<4x3x2x2xf32>, %2: tensor<4xf32>) -> (tensor<2x5x5x4xf32>) {
  %3 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %4 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.transpose_conv2d %0, %1, %2, %3, %4 {out_pad = array<i64: -1, 1, 2, 0>, stride = array<i64: 1, 1>, acc_type = f32} : (tensor<2x3x2x2xf32>, tensor<4x3x2x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<2x5x5x4xf32>)
  return %r0 : tensor<2x5x5x4xf32>
}

// CHECK-LABEL: @transpose_conv2d_1(
// CHECK: %0 = tosa.const_shape  {values = dense<[1, 1, 1, 4]> : tensor<4xindex>}
// CHECK: %1 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}>
// CHECK: %2 = tosa.const_shape  {values = dense<[0, 0, 0, 0, 2, 0, 0, 0]> : tensor<8xindex>}
// CHECK: %3 = tosa.const_shape  {values = dense<[2, 7, 5, 4]> : tensor<4xindex>}
// CHECK: %4 = tosa.const_shape  {values = dense<[0, 1, 0, 0]> : tensor<4xindex>}
// CHECK: %5 = tosa.const_shape  {values = dense<[2, 8, 6, 4]> : tensor<4xindex>}
// CHECK: %6 = tosa.const_shape  {values = dense<[2, 4, 2, 2, 3, 4]> : tensor<6xindex>}
// CHECK: %7 = "tosa.const"() <{values = dense<0> : tensor<24xi32>}>
// CHECK: %8 = tosa.const_shape  {values = dense<[0, 0, 1, 1, 0, 0, 0, 0]> : tensor<8xindex>}
// CHECK: %9 = tosa.const_shape  {values = dense<[24, 2, 1, 2]> : tensor<4xindex>}
// CHECK: %10 = tosa.const_shape  {values = dense<[4, 2, 2, 1, 3, 2]> : tensor<6xindex>}
// CHECK: %11 = tosa.const_shape  {values = dense<[0, 0, 0, 1, 0, 1, 0, 0]> : tensor<8xindex>}
// CHECK: %12 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}>
// CHECK: %13 = "tosa.const"() <{values = dense<-2> : tensor<1xi8>}>
// CHECK: %14 = tosa.pad %arg1, %11, %13 : {{.*}} -> tensor<4x4x3x2xi8>
// CHECK: %15 = tosa.reshape %14, %10 : {{.*}} -> tensor<4x2x2x1x3x2xi8>
// CHECK: %16 = tosa.transpose %15 {perms = array<i32: 2, 4, 0, 1, 3, 5>} : {{.*}} -> tensor<2x3x4x2x1x2xi8>
// CHECK: %17 = tosa.reshape %16, %9 : {{.*}} -> tensor<24x2x1x2xi8>
// CHECK: %18 = tosa.reverse %17 {axis = 1 : i32} : {{.*}} -> tensor<24x2x1x2xi8>
// CHECK: %19 = tosa.pad %arg0, %8, %12 : {{.*}} -> tensor<2x5x2x2xi8>
// CHECK: %20 = tosa.conv2d %19, %18, %7, %12, %13 {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : {{.*}} -> tensor<2x4x2x24xi32>
// CHECK: %21 = tosa.reshape %20, %6 : {{.*}} -> tensor<2x4x2x2x3x4xi32>
// CHECK: %22 = tosa.transpose %21 {perms = array<i32: 0, 1, 3, 2, 4, 5>} : {{.*}} -> tensor<2x4x2x2x3x4xi32>
// CHECK: %23 = tosa.reshape %22, %5 : {{.*}} -> tensor<2x8x6x4xi32>
// CHECK: %24 = tosa.slice %23, %4, %3 : {{.*}} -> tensor<2x7x5x4xi32>
// CHECK: %25 = tosa.pad %24, %2, %1 : {{.*}} -> tensor<2x7x7x4xi32>
// CHECK: %26 = tosa.reshape %arg2, %0 : {{.*}} -> tensor<1x1x1x4xi32>
// CHECK: %27 = tosa.add %25, %26 : {{.*}} -> tensor<2x7x7x4xi32>
// CHECK: return %27
func.func @transpose_conv2d_1(%0: tensor<2x3x2x2xi8>, %1: tensor<4x3x2x2xi8>, %2: tensor<4xi32>) -> (tensor<2x7x7x4xi32>) {
  %3 = "tosa.const"() <{values = dense<[3]> : tensor<1xi8>}> : () -> tensor<1xi8>
  %4 = "tosa.const"() <{values = dense<[-2]> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.transpose_conv2d %0, %1, %2, %3, %4 {out_pad = array<i64: -1, 1, 2, 0>, stride = array<i64: 2, 3>, acc_type = i32} : (tensor<2x3x2x2xi8>, tensor<4x3x2x2xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> (tensor<2x7x7x4xi32>)
  return %r0 : tensor<2x7x7x4xi32>
}

// CHECK-LABEL: @depthwise_conv2d(
// CHECK: %0 = tosa.const_shape  {values = dense<[1, 1, 1, 4]> : tensor<4xindex>}
// CHECK: %1 = tosa.const_shape  {values = dense<[2, 6, 6, 4]> : tensor<4xindex>}
// CHECK: %2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}>
// CHECK: %3 = tosa.const_shape  {values = dense<[1, 1, 1, 2, 2]> : tensor<5xindex>}
// CHECK: %4 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}>
// CHECK: %5 = tosa.const_shape  {values = dense<[0, 0, 1, 0, 0, 1, 0, 0, 0, 0]> : tensor<10xindex>}
// CHECK: %6 = tosa.const_shape  {values = dense<[2, 5, 5, 2, 1]> : tensor<5xindex>}
// CHECK: %7 = tosa.reshape %arg0, %6 : {{.*}} -> tensor<2x5x5x2x1xf32>
// CHECK: %8 = tosa.pad %7, %5, %4 : {{.*}} -> tensor<2x6x6x2x1xf32>
// CHECK: %9 = tosa.reshape %arg1, %3 : {{.*}} -> tensor<1x1x1x2x2xf32>
// CHECK: %10 = tosa.mul %8, %9, %2 : {{.*}} -> tensor<2x6x6x2x2xf32>
// CHECK: %11 = tosa.reshape %10, %1 : {{.*}} -> tensor<2x6x6x4xf32>
// CHECK: %12 = tosa.reshape %arg2, %0 : {{.*}} -> tensor<1x1x1x4xf32>
// CHECK: %13 = tosa.add %11, %12 : {{.*}} -> tensor<2x6x6x4xf32>
// CHECK: return %13
func.func @depthwise_conv2d(%0: tensor<2x5x5x2xf32>, %1: tensor<1x1x2x2xf32>, %2: tensor<4xf32>) -> (tensor<2x6x6x4xf32>) {
  %3 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %4 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.depthwise_conv2d %0, %1, %2, %3, %4 {pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<2x5x5x2xf32>, tensor<1x1x2x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<2x6x6x4xf32>)
  return %r0 : tensor<2x6x6x4xf32>
}
