// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @neutral(
// CHECK: %0 = "tosa.const"() <{values = dense<0> : tensor<2xi32>}>
// CHECK: return %arg0, %0, %arg1
func.func @neutral(%x: tensor<2xi32>, %y: tensor<2xf32>) -> (tensor<2xi32>, tensor<2xi32>, tensor<2xf32>) {
  %c0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %a = tosa.add %c0, %x : (tensor<1xi32>, tensor<2xi32>) -> tensor<2xi32>
  %c1 = "tosa.const"() <{values = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %b = tosa.sub %a, %c1 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %c2 = "tosa.const"() <{values = dense<8> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c3 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c = tosa.mul %b, %c2, %c3 : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi32>
  %c4 = "tosa.const"() <{values = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %d = tosa.intdiv %c, %c4 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %c5 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c6 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %e = tosa.mul %x, %c5, %c6 : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi32>
  %c7 = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c8 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %f = tosa.mul %c7, %y, %c8 : (tensor<1xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %d, %e, %f : tensor<2xi32>, tensor<2xi32>, tensor<2xf32>
}

// CHECK-LABEL: @splats(
// CHECK: %0 = "tosa.const"() <{values = dense<-4> : tensor<2xi32>}>
// CHECK: %1 = "tosa.const"() <{values = dense<-2.500000e-01> : tensor<2xf32>}>
// CHECK: %2 = "tosa.const"() <{values = dense<true> : tensor<2xi1>}>
// CHECK: %3 = "tosa.const"() <{values = dense<127> : tensor<2xi8>}>
// CHECK: return %0, %1, %2, %3, %2
func.func @splats() -> (tensor<2xi32>, tensor<2xf32>, tensor<2xi1>, tensor<2xi8>, tensor<2xi1>) {
  %c0 = "tosa.const"() <{values = dense<3> : tensor<2xi32>}> : () -> tensor<2xi32>
  %c1 = "tosa.const"() <{values = dense<4> : tensor<2xi32>}> : () -> tensor<2xi32>
  %a = tosa.add %c0, %c1 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %c2 = "tosa.const"() <{values = dense<5> : tensor<2xi32>}> : () -> tensor<2xi32>
  %c3 = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %b = tosa.mul %a, %c2, %c3 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %c4 = "tosa.const"() <{values = dense<-2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %c = tosa.intdiv %b, %c4 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %d = tosa.cast %c : (tensor<2xi32>) -> tensor<2xf32>
  %e = tosa.reciprocal %d : (tensor<2xf32>) -> tensor<2xf32>
  %c5 = "tosa.const"() <{values = dense<-1.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %f = tosa.greater %e, %c5 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  %c6 = "tosa.const"() <{values = dense<300.5> : tensor<2xf32>}> : () -> tensor<2xf32>
  %g = tosa.cast %c6 : (tensor<2xf32>) -> tensor<2xi8>
  %h = tosa.greater_equal %b, %c : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  return %c, %e, %f, %g, %h : tensor<2xi32>, tensor<2xf32>, tensor<2xi1>, tensor<2xi8>, tensor<2xi1>
}

// CHECK-LABEL: @overflow_wraps(
// CHECK: %0 = "tosa.const"() <{values = dense<-56> : tensor<2xi8>}>
// CHECK: return %0
func.func @overflow_wraps() -> tensor<2xi8> {
  %c0 = "tosa.const"() <{values = dense<100> : tensor<2xi8>}> : () -> tensor<2xi8>
  %c1 = "tosa.const"() <{values = dense<100> : tensor<2xi8>}> : () -> tensor<2xi8>
  %a = tosa.add %c0, %c1 : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %a : tensor<2xi8>
}

// CHECK-LABEL: @repeats(
// CHECK: %0 = tosa.abs %arg0 : {{.*}} -> tensor<2xf32>
// CHECK: return %0
func.func @repeats(%x: tensor<2xf32>, %i: tensor<2xi32>, %p: tensor<2xi1>) -> tensor<2xf32> {
  %a = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
  %b = tosa.abs %a : (tensor<2xf32>) -> tensor<2xf32>
  %c0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c = tosa.negate %b, %c0, %c1 : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  %c2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %d = tosa.negate %c, %c2, %c3 : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  %e = tosa.select %p, %d, %d : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %f = tosa.equal %i, %i : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %g = tosa.select %f, %e, %x : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %g : tensor<2xf32>
}

// CHECK-LABEL: @one_element(
// CHECK: %0 = "tosa.const"() <{values = dense<0> : tensor<2xi32>}>
// CHECK: return %arg0, %0
func.func @one_element(%x: tensor<2x1xf32>) -> (tensor<2x1xf32>, tensor<2xi32>) {
  %a = tosa.reduce_sum %x {axis = 1 : i32} : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %b = tosa.reverse %a {axis = 1 : i32} : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %c = tosa.argmax %b {axis = 1 : i32} : (tensor<2x1xf32>) -> tensor<2xi32>
  return %b, %c : tensor<2x1xf32>, tensor<2xi32>
}

// CHECK-LABEL: @no_movement(
// CHECK: return %arg0
func.func @no_movement(%x: tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32> {
  %c0 = tosa.const_shape {values = dense<[0, 0, 0, 0, 0, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %c1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a = tosa.pad %x, %c0, %c1 : (tensor<1x2x2x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  %c2 = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %b = tosa.tile %a, %c2 : (tensor<1x2x2x1xf32>, !tosa.shape<4>) -> tensor<1x2x2x1xf32>
  %c3 = tosa.const_shape {values = dense<[0, 0, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c4 = tosa.const_shape {values = dense<[1, 2, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c = tosa.slice %b, %c3, %c4 : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<4>) -> tensor<1x2x2x1xf32>
  %d = tosa.transpose %c {perms = array<i32: 0, 1, 2, 3>} : (tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  %c5 = tosa.const_shape {values = dense<[2, 2, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c6 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c7 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %e = tosa.resize %d, %c5, %c6, %c7 {mode = BILINEAR} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x2x1xf32>
  %c8 = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %f = tosa.reshape %e, %c8 : (tensor<1x2x2x1xf32>, !tosa.shape<1>) -> tensor<4xf32>
  %c9 = tosa.const_shape {values = dense<[1, 2, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %g = tosa.reshape %f, %c9 : (tensor<4xf32>, !tosa.shape<4>) -> tensor<1x2x2x1xf32>
  return %g : tensor<1x2x2x1xf32>
}

// CHECK-LABEL: @moved_constants(
// CHECK: %0 = "tosa.const"() <{values = dense<3> : tensor<1x1xi32>}>
// CHECK: %1 = "tosa.const"() <{values = dense<7> : tensor<3x2xi32>}>
// CHECK: return %0, %1
func.func @moved_constants() -> (tensor<1x1xi32>, tensor<3x2xi32>) {
  %c0 = "tosa.const"() <{values = dense<[1, 2, 3, 4]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %c1 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a = tosa.reshape %c0, %c1 : (tensor<4xi32>, !tosa.shape<2>) -> tensor<2x2xi32>
  %c2 = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c3 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.slice %a, %c2, %c3 : (tensor<2x2xi32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1xi32>
  %c4 = "tosa.const"() <{values = dense<7> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %c = tosa.transpose %c4 {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  return %b, %c : tensor<1x1xi32>, tensor<3x2xi32>
}

// CHECK-LABEL: @nested_concat(
// CHECK: %0 = tosa.concat %arg0, %arg0, %arg0 {axis = 0 : i32} : {{.*}} -> tensor<6xf32>
// CHECK: return %0
func.func @nested_concat(%x: tensor<2xf32>) -> tensor<6xf32> {
  %a = tosa.concat %x, %x {axis = 0 : i32} : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  %b = tosa.concat %a, %x {axis = 0 : i32} : (tensor<4xf32>, tensor<2xf32>) -> tensor<6xf32>
  return %b : tensor<6xf32>
}

// x may be infinite or a NaN.
// CHECK-LABEL: @float_times_zero(
// CHECK: %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<2xf32>}>
// CHECK: %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}>
// CHECK: %2 = tosa.mul %arg0, %0, %1 : {{.*}} -> tensor<2xf32>
// CHECK: return %2
func.func @float_times_zero(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = "tosa.const"() <{values = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %c1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.mul %x, %c0, %c1 : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %a : tensor<2xf32>
}
