// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @negated_condition(
// CHECK: %0 = tosa.select %arg0, %arg2, %arg1 : {{.*}} -> tensor<2xf32>
// CHECK: return %0
func.func @negated_condition(%p: tensor<2xi1>, %x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %q = tosa.logical_not %p : (tensor<2xi1>) -> tensor<2xi1>
  %r = tosa.select %q, %x, %y : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @clamps(
// CHECK: %0 = tosa.clamp %arg1 {max_val = 3.000000e+00 : f32, min_val = 0.000000e+00 : f32, nan_mode = IGNORE} : {{.*}} -> tensor<2xf32>
// CHECK: return %arg0, %0
func.func @clamps(%x: tensor<2xi8>, %y: tensor<2xf32>) -> (tensor<2xi8>, tensor<2xf32>) {
  %a = tosa.clamp %x {min_val = -128 : i8, max_val = 127 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  %b = tosa.clamp %y {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<2xf32>
  %c = tosa.clamp %b {min_val = -1.0 : f32, max_val = 3.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return %a, %c : tensor<2xi8>, tensor<2xf32>
}

// CHECK-LABEL: @disjoint_clamps(
// CHECK: %0 = tosa.clamp %arg0 {max_val = 3 : i8, min_val = 0 : i8} : {{.*}} -> tensor<2xi8>
// CHECK: %1 = tosa.clamp %0 {max_val = 9 : i8, min_val = 5 : i8} : {{.*}} -> tensor<2xi8>
// CHECK: return %1
func.func @disjoint_clamps(%x: tensor<2xi8>) -> tensor<2xi8> {
  %a = tosa.clamp %x {min_val = 0 : i8, max_val = 3 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  %b = tosa.clamp %a {min_val = 5 : i8, max_val = 9 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return %b : tensor<2xi8>
}

// CHECK-LABEL: @lone_concat(
// CHECK: %cast = tensor.cast %arg0 : tensor<2xf32> to tensor<?xf32>
// CHECK: return %cast
func.func @lone_concat(%x: tensor<2xf32>) -> tensor<?xf32> {
  %a = tosa.concat %x {axis = 0 : i32} : (tensor<2xf32>) -> tensor<?xf32>
  return %a : tensor<?xf32>
}

// CHECK-LABEL: @transposes(
// CHECK: %0 = tosa.const_shape  {values = dense<[3, 1]> : tensor<2xindex>}
// CHECK: %1 = tosa.transpose %arg0 {perms = array<i32: 2, 1, 0>} : {{.*}} -> tensor<4x3x2xf32>
// CHECK: %2 = tosa.reshape %arg1, %0 : {{.*}} -> tensor<3x1xf32>
// CHECK: return %1, %2
func.func @transposes(%x: tensor<2x3x4xf32>, %y: tensor<1x3xf32>) -> (tensor<4x3x2xf32>, tensor<3x1xf32>) {
  %a = tosa.transpose %x {perms = array<i32: 1, 2, 0>} : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %b = tosa.transpose %a {perms = array<i32: 1, 0, 2>} : (tensor<3x4x2xf32>) -> tensor<4x3x2xf32>
  %c = tosa.transpose %y {perms = array<i32: 1, 0>} : (tensor<1x3xf32>) -> tensor<3x1xf32>
  return %b, %c : tensor<4x3x2xf32>, tensor<3x1xf32>
}

// CHECK-LABEL: @slice_of_concat(
// CHECK: %0 = tosa.const_shape  {values = dense<1> : tensor<1xindex>}
// CHECK: %1 = tosa.const_shape  {values = dense<2> : tensor<1xindex>}
// CHECK: %2 = tosa.slice %arg1, %0, %1 : {{.*}} -> tensor<2xf32>
// CHECK: return %2
func.func @slice_of_concat(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<2xf32> {
  %a = tosa.concat %x, %y {axis = 0 : i32} : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  %c0 = tosa.const_shape {values = dense<[5]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %c1 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %b = tosa.slice %a, %c0, %c1 : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return %b : tensor<2xf32>
}

// CHECK-LABEL: @slice_of_pad(
// CHECK: %0 = tosa.const_shape  {values = dense<[0, 1]> : tensor<2xindex>}
// CHECK: %1 = tosa.const_shape  {values = dense<4> : tensor<2xindex>}
// CHECK: %2 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}>
// CHECK: %3 = tosa.const_shape  {values = dense<[1, 0, 0, 1]> : tensor<4xindex>}
// CHECK: %4 = tosa.pad %arg0, %3, %2 : {{.*}} -> tensor<5x5xf32>
// CHECK: %5 = tosa.slice %4, %0, %1 : {{.*}} -> tensor<4x4xf32>
// CHECK: return %5
func.func @slice_of_pad(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %c0 = tosa.const_shape {values = dense<[2, 2, 2, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a = tosa.pad %x, %c0, %c1 : (tensor<4x4xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<8x8xf32>
  %c2 = tosa.const_shape {values = dense<[1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c3 = tosa.const_shape {values = dense<[4, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.slice %a, %c2, %c3 : (tensor<8x8xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<4x4xf32>
  return %b : tensor<4x4xf32>
}

// CHECK-LABEL: @slice_to_end(
// CHECK: %0 = tosa.const_shape  {values = dense<1> : tensor<1xindex>}
// CHECK: %1 = tosa.const_shape  {values = dense<2> : tensor<1xindex>}
// CHECK: %2 = tosa.slice %arg0, %0, %1 : {{.*}} -> tensor<2xf32>
// CHECK: return %2
func.func @slice_to_end(%x: tensor<?xf32>) -> tensor<2xf32> {
  %c0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %c1 = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %b = tosa.slice %x, %c0, %c1 : (tensor<?xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return %b : tensor<2xf32>
}

// CHECK-LABEL: @pool_of_one_pixel(
// CHECK: return %arg0
func.func @pool_of_one_pixel(%x: tensor<2x1x1x3xf32>) -> tensor<2x1x1x3xf32> {
  %a = tosa.max_pool2d %x {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<2x1x1x3xf32>) -> tensor<2x1x1x3xf32>
  return %a : tensor<2x1x1x3xf32>
}

// CHECK-LABEL: @padded_convolution(
// CHECK: %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}>
// CHECK: %1 = tosa.conv2d %arg0, %arg1, %arg2, %0, %0 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 1, 1>} : {{.*}} -> tensor<1x4x3x1xf32>
// CHECK: return %1
func.func @padded_convolution(%x: tensor<1x4x4x1xf32>, %w: tensor<1x3x3x1xf32>, %b: tensor<1xf32>) -> tensor<1x4x3x1xf32> {
  %c0 = tosa.const_shape {values = dense<[0, 0, 1, 1, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %c1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a = tosa.pad %x, %c0, %c1 : (tensor<1x4x4x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x6x5x1xf32>
  %c2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.conv2d %a, %w, %b, %c2, %c3 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x6x5x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x3x1xf32>
  return %r : tensor<1x4x3x1xf32>
}

// CHECK-LABEL: @padded_pool(
// CHECK: %0 = tosa.max_pool2d %arg0 {kernel = array<i64: 2, 2>, pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 1, 1>} : {{.*}} -> tensor<1x5x4x1xi8>
// CHECK: return %0
func.func @padded_pool(%x: tensor<1x4x4x1xi8>) -> tensor<1x5x4x1xi8> {
  %c0 = tosa.const_shape {values = dense<[0, 0, 1, 1, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %c1 = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.pad %x, %c0, %c1 : (tensor<1x4x4x1xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x6x5x1xi8>
  %r = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x6x5x1xi8>) -> tensor<1x5x4x1xi8>
  return %r : tensor<1x5x4x1xi8>
}
