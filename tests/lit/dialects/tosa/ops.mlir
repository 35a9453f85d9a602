// RUN: pyopt %s | pyopt | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: @unary(
// CHECK: %0 = tosa.abs %arg0 : {{.*}} -> tensor<2xf32>
// CHECK: %1 = tosa.ceil %arg0 : {{.*}} -> tensor<2xf32>
// CHECK: %2 = tosa.floor %arg0 : {{.*}} -> tensor<2xf32>
// CHECK: %3 = tosa.exp %arg0 : {{.*}} -> tensor<2xf32>
// CHECK: %4 = tosa.log %arg0 : {{.*}} -> tensor<2xf32>
// CHECK: %5 = tosa.reciprocal %arg0 : {{.*}} -> tensor<2xf32>
// CHECK: %6 = tosa.rsqrt %arg0 : {{.*}} -> tensor<2xf32>
// CHECK: %7 = tosa.cos %arg0 : {{.*}} -> tensor<2xf32>
// CHECK: %8 = tosa.sin %arg0 : {{.*}} -> tensor<2xf32>
// CHECK: %9 = tosa.erf %arg0 : {{.*}} -> tensor<2xf32>
// CHECK: %10 = tosa.sigmoid %arg0 : {{.*}} -> tensor<2xf32>
// CHECK: %11 = tosa.tanh %arg0 : {{.*}} -> tensor<2xf32>
// CHECK: %12 = tosa.identity %arg0 : {{.*}} -> tensor<2xf32>
// CHECK: return %12
func.func @unary(%x: tensor<2xf32>) -> tensor<2xf32> {
  %abs = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
  %ceil = tosa.ceil %x : (tensor<2xf32>) -> tensor<2xf32>
  %floor = tosa.floor %x : (tensor<2xf32>) -> tensor<2xf32>
  %exp = tosa.exp %x : (tensor<2xf32>) -> tensor<2xf32>
  %log = tosa.log %x : (tensor<2xf32>) -> tensor<2xf32>
  %reciprocal = tosa.reciprocal %x : (tensor<2xf32>) -> tensor<2xf32>
  %rsqrt = tosa.rsqrt %x : (tensor<2xf32>) -> tensor<2xf32>
  %cos = tosa.cos %x : (tensor<2xf32>) -> tensor<2xf32>
  %sin = tosa.sin %x : (tensor<2xf32>) -> tensor<2xf32>
  %erf = tosa.erf %x : (tensor<2xf32>) -> tensor<2xf32>
  %sigmoid = tosa.sigmoid %x : (tensor<2xf32>) -> tensor<2xf32>
  %tanh = tosa.tanh %x : (tensor<2xf32>) -> tensor<2xf32>
  %identity = tosa.identity %x : (tensor<2xf32>) -> tensor<2xf32>
  return %identity : tensor<2xf32>
}

// CHECK-LABEL: @binary(
// CHECK: %0 = tosa.add %arg0, %arg0 : {{.*}} -> tensor<2xf32>
// CHECK: %1 = tosa.sub %arg0, %arg0 : {{.*}} -> tensor<2xf32>
// CHECK: %2 = tosa.pow %arg0, %arg0 : {{.*}} -> tensor<2xf32>
// CHECK: %3 = tosa.maximum %arg0, %arg0 : {{.*}} -> tensor<2xf32>
// CHECK: %4 = tosa.minimum %arg0, %arg0 : {{.*}} -> tensor<2xf32>
// CHECK: return %4
func.func @binary(%x: tensor<2xf32>) -> tensor<2xf32> {
  %add = tosa.add %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %sub = tosa.sub %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %pow = tosa.pow %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %maximum = tosa.maximum %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %minimum = tosa.minimum %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %minimum : tensor<2xf32>
}

// CHECK-LABEL: @comparisons(
// CHECK: %0 = tosa.equal %arg0, %arg0 : {{.*}} -> tensor<2xi1>
// CHECK: %1 = tosa.greater %arg0, %arg0 : {{.*}} -> tensor<2xi1>
// CHECK: %2 = tosa.greater_equal %arg0, %arg0 : {{.*}} -> tensor<2xi1>
// CHECK: return %2
func.func @comparisons(%x: tensor<2xf32>) -> tensor<2xi1> {
  %equal = tosa.equal %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  %greater = tosa.greater %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  %greater_equal = tosa.greater_equal %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  return %greater_equal : tensor<2xi1>
}

// CHECK-LABEL: @bits(
// CHECK: %0 = tosa.bitwise_and %arg0, %arg0 : {{.*}} -> tensor<2xi32>
// CHECK: %1 = tosa.bitwise_or %arg0, %arg0 : {{.*}} -> tensor<2xi32>
// CHECK: %2 = tosa.bitwise_xor %arg0, %arg0 : {{.*}} -> tensor<2xi32>
// CHECK: %3 = tosa.intdiv %arg0, %arg0 : {{.*}} -> tensor<2xi32>
// CHECK: %4 = tosa.logical_left_shift %arg0, %arg0 : {{.*}} -> tensor<2xi32>
// CHECK: %5 = tosa.logical_right_shift %arg0, %arg0 : {{.*}} -> tensor<2xi32>
// CHECK: return %5
func.func @bits(%x: tensor<2xi32>) -> tensor<2xi32> {
  %bitwise_and = tosa.bitwise_and %x, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %bitwise_or = tosa.bitwise_or %x, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %bitwise_xor = tosa.bitwise_xor %x, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %intdiv = tosa.intdiv %x, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %logical_left_shift = tosa.logical_left_shift %x, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %logical_right_shift = tosa.logical_right_shift %x, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %logical_right_shift : tensor<2xi32>
}

// CHECK-LABEL: @unary_bits(
// CHECK: %0 = tosa.bitwise_not %arg0 : {{.*}} -> tensor<2xi32>
// CHECK: %1 = tosa.clz %arg0 : {{.*}} -> tensor<2xi32>
// CHECK: return %1
func.func @unary_bits(%x: tensor<2xi32>) -> tensor<2xi32> {
  %bitwise_not = tosa.bitwise_not %x : (tensor<2xi32>) -> tensor<2xi32>
  %clz = tosa.clz %x : (tensor<2xi32>) -> tensor<2xi32>
  return %clz : tensor<2xi32>
}

// CHECK-LABEL: @logic(
// CHECK: %0 = tosa.logical_and %arg0, %arg0 : {{.*}} -> tensor<2xi1>
// CHECK: %1 = tosa.logical_or %arg0, %arg0 : {{.*}} -> tensor<2xi1>
// CHECK: %2 = tosa.logical_xor %arg0, %arg0 : {{.*}} -> tensor<2xi1>
// CHECK: return %2
func.func @logic(%x: tensor<2xi1>) -> tensor<2xi1> {
  %logical_and = tosa.logical_and %x, %x : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  %logical_or = tosa.logical_or %x, %x : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  %logical_xor = tosa.logical_xor %x, %x : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  return %logical_xor : tensor<2xi1>
}

// CHECK-LABEL: @reductions(
// CHECK: %0 = tosa.reduce_max %arg0 {axis = 0 : i32} : {{.*}} -> tensor<1xf32>
// CHECK: %1 = tosa.reduce_min %arg0 {axis = 0 : i32} : {{.*}} -> tensor<1xf32>
// CHECK: %2 = tosa.reduce_product %arg0 {axis = 0 : i32} : {{.*}} -> tensor<1xf32>
// CHECK: %3 = tosa.reduce_sum %arg0 {axis = 0 : i32} : {{.*}} -> tensor<1xf32>
// CHECK: return %3
func.func @reductions(%x: tensor<2xf32>) -> tensor<1xf32> {
  %reduce_max = tosa.reduce_max %x {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  %reduce_min = tosa.reduce_min %x {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  %reduce_product = tosa.reduce_product %x {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  %reduce_sum = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  return %reduce_sum : tensor<1xf32>
}

// CHECK-LABEL: @logical_reductions(
// CHECK: %0 = tosa.reduce_all %arg0 {axis = 0 : i32} : {{.*}} -> tensor<1xi1>
// CHECK: %1 = tosa.reduce_any %arg0 {axis = 0 : i32} : {{.*}} -> tensor<1xi1>
// CHECK: return %1
func.func @logical_reductions(%x: tensor<2xi1>) -> tensor<1xi1> {
  %reduce_all = tosa.reduce_all %x {axis = 0 : i32} : (tensor<2xi1>) -> tensor<1xi1>
  %reduce_any = tosa.reduce_any %x {axis = 0 : i32} : (tensor<2xi1>) -> tensor<1xi1>
  return %reduce_any : tensor<1xi1>
}

// CHECK-LABEL: @logical_not(
// CHECK: %0 = tosa.logical_not %arg0 : {{.*}} -> tensor<4xi1>
// CHECK: return %0
func.func @logical_not(%0: tensor<4xi1>) -> (tensor<4xi1>) {
  %r0 = tosa.logical_not %0 : (tensor<4xi1>) -> (tensor<4xi1>)
  return %r0 : tensor<4xi1>
}

// CHECK-LABEL: @arithmetic_right_shift(
// CHECK: %0 = tosa.arithmetic_right_shift %arg0, %arg1 {round = true} : {{.*}} -> tensor<2x3xi32>
// CHECK: return %0
func.func @arithmetic_right_shift(%0: tensor<2x3xi32>, %1: tensor<1x3xi32>) -> (tensor<2x3xi32>) {
  %r0 = tosa.arithmetic_right_shift %0, %1 {round = true} : (tensor<2x3xi32>, tensor<1x3xi32>) -> (tensor<2x3xi32>)
  return %r0 : tensor<2x3xi32>
}

// CHECK-LABEL: @select(
// CHECK: %0 = tosa.select %arg0, %arg1, %arg2 : {{.*}} -> tensor<2x3xf32>
// CHECK: return %0
func.func @select(%0: tensor<2x3xi1>, %1: tensor<2x3xf32>, %2: tensor<1x3xf32>) -> (tensor<2x3xf32>) {
  %r0 = tosa.select %0, %1, %2 : (tensor<2x3xi1>, tensor<2x3xf32>, tensor<1x3xf32>) -> (tensor<2x3xf32>)
  return %r0 : tensor<2x3xf32>
}

// CHECK-LABEL: @clamp(
// CHECK: %0 = tosa.clamp %arg0 {max_val = 6.000000e+00 : f32, min_val = 0.000000e+00 : f32, nan_mode = IGNORE} : {{.*}} -> tensor<4xf32>
// CHECK: return %0
func.func @clamp(%0: tensor<4xf32>) -> (tensor<4xf32>) {
  %r0 = tosa.clamp %0 {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE} : (tensor<4xf32>) -> (tensor<4xf32>)
  return %r0 : tensor<4xf32>
}

// CHECK-LABEL: @mul(
// CHECK: %0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}>
// CHECK: %1 = tosa.mul %arg0, %arg1, %0 : {{.*}} -> tensor<2x3xf32>
// CHECK: return %1
func.func @mul(%0: tensor<2x3xf32>, %1: tensor<1x3xf32>) -> (tensor<2x3xf32>) {
  %2 = "tosa.const"() <{values = dense<[0]> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.mul %0, %1, %2 : (tensor<2x3xf32>, tensor<1x3xf32>, tensor<1xi8>) -> (tensor<2x3xf32>)
  return %r0 : tensor<2x3xf32>
}

// CHECK-LABEL: @negate(
// CHECK: %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}>
// CHECK: %1 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}>
// CHECK: %2 = tosa.negate %arg0, %0, %1 : {{.*}} -> tensor<2x3xf32>
// CHECK: return %2
func.func @negate(%0: tensor<2x3xf32>) -> (tensor<2x3xf32>) {
  %1 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.negate %0, %1, %2 : (tensor<2x3xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<2x3xf32>)
  return %r0 : tensor<2x3xf32>
}

// CHECK-LABEL: @cast(
// CHECK: %0 = tosa.cast %arg0 : {{.*}} -> tensor<8xi8>
// CHECK: return %0
func.func @cast(%0: tensor<8xf32>) -> (tensor<8xi8>) {
  %r0 = tosa.cast %0 : (tensor<8xf32>) -> (tensor<8xi8>)
  return %r0 : tensor<8xi8>
}

// CHECK-LABEL: @argmax(
// CHECK: %0 = tosa.argmax %arg0 {axis = 1 : i32} : {{.*}} -> tensor<2x4xi32>
// CHECK: return %0
func.func @argmax(%0: tensor<2x3x4xi8>) -> (tensor<2x4xi32>) {
  %r0 = tosa.argmax %0 {axis = 1 : i32} : (tensor<2x3x4xi8>) -> (tensor<2x4xi32>)
  return %r0 : tensor<2x4xi32>
}

// CHECK-LABEL: @fft2d(
// CHECK: %output_real, %output_imag = tosa.fft2d %arg0, %arg1 {inverse = false} : {{.*}} -> (tensor<2x2x4xf32>, tensor<2x2x4xf32>)
// CHECK: return %output_real, %output_imag
func.func @fft2d(%0: tensor<2x2x4xf32>, %1: tensor<2x2x4xf32>) -> (tensor<2x2x4xf32>, tensor<2x2x4xf32>) {
  %r0, %r1 = tosa.fft2d %0, %1 {inverse = false} : (tensor<2x2x4xf32>, tensor<2x2x4xf32>) -> (tensor<2x2x4xf32>, tensor<2x2x4xf32>)
  return %r0, %r1 : tensor<2x2x4xf32>, tensor<2x2x4xf32>
}

// CHECK-LABEL: @rfft2d(
// CHECK: %output_real, %output_imag = tosa.rfft2d %arg0 : {{.*}} -> (tensor<2x2x3xf32>, tensor<2x2x3xf32>)
// CHECK: return %output_real, %output_imag
func.func @rfft2d(%0: tensor<2x2x4xf32>) -> (tensor<2x2x3xf32>, tensor<2x2x3xf32>) {
  %r0, %r1 = tosa.rfft2d %0 : (tensor<2x2x4xf32>) -> (tensor<2x2x3xf32>, tensor<2x2x3xf32>)
  return %r0, %r1 : tensor<2x2x3xf32>, tensor<2x2x3xf32>
}

// CHECK-LABEL: @concat(
// CHECK: %0 = tosa.concat %arg0, %arg1 {axis = 1 : i32} : {{.*}} -> tensor<2x4x4xf32>
// CHECK: return %0
func.func @concat(%0: tensor<2x3x4xf32>, %1: tensor<2x1x4xf32>) -> (tensor<2x4x4xf32>) {
  %r0 = tosa.concat %0, %1 {axis = 1 : i32} : (tensor<2x3x4xf32>, tensor<2x1x4xf32>) -> (tensor<2x4x4xf32>)
  return %r0 : tensor<2x4x4xf32>
}

// CHECK-LABEL: @pad(
// CHECK: %0 = tosa.const_shape  {values = dense<[0, 0, 1, 2, 0, 1]> : tensor<6xindex>}
// CHECK: %1 = "tosa.const"() <{values = dense<7.000000e+00> : tensor<1xf32>}>
// CHECK: %2 = tosa.pad %arg0, %0, %1 : {{.*}} -> tensor<2x6x5xf32>
// CHECK: return %2
func.func @pad(%0: tensor<2x3x4xf32>) -> (tensor<2x6x5xf32>) {
  %1 = tosa.const_shape {values = dense<[0, 0, 1, 2, 0, 1]> : tensor<6xindex>} : () -> !tosa.shape<6>
  %2 = "tosa.const"() <{values = dense<[7.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.pad %0, %1, %2 : (tensor<2x3x4xf32>, !tosa.shape<6>, tensor<1xf32>) -> (tensor<2x6x5xf32>)
  return %r0 : tensor<2x6x5xf32>
}

// CHECK-LABEL: @reshape(
// CHECK: %0 = tosa.const_shape  {values = dense<[3, -1, 1, 4]> : tensor<4xindex>}
// CHECK: %1 = tosa.reshape %arg0, %0 : {{.*}} -> tensor<3x2x1x4xf32>
// CHECK: return %1
func.func @reshape(%0: tensor<2x3x4xf32>) -> (tensor<3x2x1x4xf32>) {
  %1 = tosa.const_shape {values = dense<[3, -1, 1, 4]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %r0 = tosa.reshape %0, %1 : (tensor<2x3x4xf32>, !tosa.shape<4>) -> (tensor<3x2x1x4xf32>)
  return %r0 : tensor<3x2x1x4xf32>
}

// CHECK-LABEL: @reverse(
// CHECK: %0 = tosa.reverse %arg0 {axis = 0 : i32} : {{.*}} -> tensor<4xui8>
// CHECK: return %0
func.func @reverse(%0: tensor<4xui8>) -> (tensor<4xui8>) {
  %r0 = tosa.reverse %0 {axis = 0 : i32} : (tensor<4xui8>) -> (tensor<4xui8>)
  return %r0 : tensor<4xui8>
}

// CHECK-LABEL: @slice(
// CHECK: %0 = tosa.const_shape  {values = dense<[1, 0, 1]> : tensor<3xindex>}
// CHECK: %1 = tosa.const_shape  {values = dense<[1, 2, -1]> : tensor<3xindex>}
// CHECK: %2 = tosa.slice %arg0, %0, %1 : {{.*}} -> tensor<1x2x3xf32>
// CHECK: return %2
func.func @slice(%0: tensor<2x3x4xf32>) -> (tensor<1x2x3xf32>) {
  %1 = tosa.const_shape {values = dense<[1, 0, 1]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %2 = tosa.const_shape {values = dense<[1, 2, -1]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %r0 = tosa.slice %0, %1, %2 : (tensor<2x3x4xf32>, !tosa.shape<3>, !tosa.shape<3>) -> (tensor<1x2x3xf32>)
  return %r0 : tensor<1x2x3xf32>
}

// CHECK-LABEL: @tile(
// CHECK: %0 = tosa.const_shape  {values = dense<[2, 1, 3]> : tensor<3xindex>}
// CHECK: %1 = tosa.tile %arg0, %0 : {{.*}} -> tensor<4x3x12xf32>
// CHECK: return %1
func.func @tile(%0: tensor<2x3x4xf32>) -> (tensor<4x3x12xf32>) {
  %1 = tosa.const_shape {values = dense<[2, 1, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %r0 = tosa.tile %0, %1 : (tensor<2x3x4xf32>, !tosa.shape<3>) -> (tensor<4x3x12xf32>)
  return %r0 : tensor<4x3x12xf32>
}

// CHECK-LABEL: @transpose(
// CHECK: %0 = tosa.transpose %arg0 {perms = array<i32: 2, 0, 1>} : {{.*}} -> tensor<4x2x3xf32>
// CHECK: return %0
func.func @transpose(%0: tensor<2x3x4xf32>) -> (tensor<4x2x3xf32>) {
  %r0 = tosa.transpose %0 {perms = array<i32: 2, 0, 1>} : (tensor<2x3x4xf32>) -> (tensor<4x2x3xf32>)
  return %r0 : tensor<4x2x3xf32>
}

// CHECK-LABEL: @gather(
// CHECK: %0 = tosa.gather %arg0, %arg1 : {{.*}} -> tensor<2x2x4xf32>
// CHECK: return %0
func.func @gather(%0: tensor<2x3x4xf32>, %1: tensor<2x2xi32>) -> (tensor<2x2x4xf32>) {
  %r0 = tosa.gather %0, %1 : (tensor<2x3x4xf32>, tensor<2x2xi32>) -> (tensor<2x2x4xf32>)
  return %r0 : tensor<2x2x4xf32>
}

// CHECK-LABEL: @scatter(
// CHECK: %0 = tosa.scatter %arg0, %arg1, %arg2 : {{.*}} -> tensor<2x3x4xf32>
// CHECK: return %0
func.func @scatter(%0: tensor<2x3x4xf32>, %1: tensor<2x2xi32>, %2: tensor<2x2x4xf32>) -> (tensor<2x3x4xf32>) {
  %r0 = tosa.scatter %0, %1, %2 : (tensor<2x3x4xf32>, tensor<2x2xi32>, tensor<2x2x4xf32>) -> (tensor<2x3x4xf32>)
  return %r0 : tensor<2x3x4xf32>
}

// CHECK-LABEL: @table(
// CHECK: %0 = tosa.table %arg0, %arg1 : {{.*}} -> tensor<9xi8>
// CHECK: return %0
func.func @table(%0: tensor<9xi8>, %1: tensor<256xi8>) -> (tensor<9xi8>) {
  %r0 = tosa.table %0, %1 : (tensor<9xi8>, tensor<256xi8>) -> (tensor<9xi8>)
  return %r0 : tensor<9xi8>
}

// CHECK-LABEL: @matmul(
// CHECK: %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}>
// CHECK: %1 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}>
// CHECK: %2 = tosa.matmul %arg0, %arg1, %0, %1 : {{.*}} -> tensor<2x3x5xf32>
// CHECK: return %2
func.func @matmul(%0: tensor<2x3x4xf32>, %1: tensor<2x4x5xf32>) -> (tensor<2x3x5xf32>) {
  %2 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %3 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.matmul %0, %1, %2, %3 : (tensor<2x3x4xf32>, tensor<2x4x5xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<2x3x5xf32>)
  return %r0 : tensor<2x3x5xf32>
}

// CHECK-LABEL: @conv2d(
// CHECK: %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}>
// CHECK: %1 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}>
// CHECK: %2 = tosa.conv2d %arg0, %arg1, %arg2, %0, %1 {acc_type = f32, dilation = array<i64: 1, 2>, pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 2, 1>} : {{.*}} -> tensor<2x3x4x4xf32>
// CHECK: return %2
func.func @conv2d(%0: tensor<2x5x5x2xf32>, %1: tensor<4x3x2x2xf32>, %2: tensor<4xf32>) -> (tensor<2x3x4x4xf32>) {
  %3 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %4 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.conv2d %0, %1, %2, %3, %4 {pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 2, 1>, dilation = array<i64: 1, 2>, acc_type = f32} : (tensor<2x5x5x2xf32>, tensor<4x3x2x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<2x3x4x4xf32>)
  return %r0 : tensor<2x3x4x4xf32>
}

// CHECK-LABEL: @conv3d(
// CHECK: %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}>
// CHECK: %1 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}>
// CHECK: %2 = tosa.conv3d %arg0, %arg1, %arg2, %0, %1 {acc_type = f32, dilation = array<i64: 1, 1, 2>, pad = array<i64: 1, 0, 1, 0, 1, 0>, stride = array<i64: 1, 2, 1>} : {{.*}} -> tensor<2x5x3x4x4xf32>
// CHECK: return %2
func.func @conv3d(%0: tensor<2x5x5x5x2xf32>, %1: tensor<4x2x2x2x2xf32>, %2: tensor<4xf32>) -> (tensor<2x5x3x4x4xf32>) {
  %3 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %4 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.conv3d %0, %1, %2, %3, %4 {pad = array<i64: 1, 0, 1, 0, 1, 0>, stride = array<i64: 1, 2, 1>, dilation = array<i64: 1, 1, 2>, acc_type = f32} : (tensor<2x5x5x5x2xf32>, tensor<4x2x2x2x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<2x5x3x4x4xf32>)
  return %r0 : tensor<2x5x3x4x4xf32>
}

// CHECK-LABEL: @depthwise_conv2d(
// CHECK: %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}>
// CHECK: %1 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}>
// CHECK: %2 = tosa.depthwise_conv2d %arg0, %arg1, %arg2, %0, %1 {acc_type = f32, dilation = array<i64: 1, 2>, pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 2, 1>} : {{.*}} -> tensor<2x3x4x4xf32>
// CHECK: return %2
func.func @depthwise_conv2d(%0: tensor<2x5x5x2xf32>, %1: tensor<3x2x2x2xf32>, %2: tensor<4xf32>) -> (tensor<2x3x4x4xf32>) {
  %3 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %4 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.depthwise_conv2d %0, %1, %2, %3, %4 {pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 2, 1>, dilation = array<i64: 1, 2>, acc_type = f32} : (tensor<2x5x5x2xf32>, tensor<3x2x2x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<2x3x4x4xf32>)
  return %r0 : tensor<2x3x4x4xf32>
}

// CHECK-LABEL: @transpose_conv2d(
// CHECK: %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}>
// CHECK: %1 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}>
// CHECK: %2 = tosa.transpose_conv2d %arg0, %arg1, %arg2, %0, %1 {acc_type = f32, out_pad = array<i64: -1, 1, 2, 0>, stride = array<i64: 1, 1>} : {{.*}} -> tensor<2x5x5x4xf32>
// CHECK: return %2
func.func @transpose_conv2d(%0: tensor<2x3x2x2xf32>, %1: tensor<4x3x2x2xf32>, %2: tensor<4xf32>) -> (tensor<2x5x5x4xf32>) {
  %3 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %4 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.transpose_conv2d %0, %1, %2, %3, %4 {out_pad = array<i64: -1, 1, 2, 0>, stride = array<i64: 1, 1>, acc_type = f32} : (tensor<2x3x2x2xf32>, tensor<4x3x2x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<2x5x5x4xf32>)
  return %r0 : tensor<2x5x5x4xf32>
}

// CHECK-LABEL: @max_pool2d(
// CHECK: %0 = tosa.max_pool2d %arg0 {kernel = array<i64: 3, 2>, pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 2, 1>} : {{.*}} -> tensor<2x3x4x3xi8>
// CHECK: return %0
func.func @max_pool2d(%0: tensor<2x5x4x3xi8>) -> (tensor<2x3x4x3xi8>) {
  %r0 = tosa.max_pool2d %0 {kernel = array<i64: 3, 2>, pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 2, 1>} : (tensor<2x5x4x3xi8>) -> (tensor<2x3x4x3xi8>)
  return %r0 : tensor<2x3x4x3xi8>
}

// CHECK-LABEL: @avg_pool2d(
// CHECK: %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}>
// CHECK: %1 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}>
// CHECK: %2 = tosa.avg_pool2d %arg0, %0, %1 {acc_type = f32, kernel = array<i64: 3, 2>, pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 2, 1>} : {{.*}} -> tensor<2x3x4x3xf32>
// CHECK: return %2
func.func @avg_pool2d(%0: tensor<2x5x4x3xf32>) -> (tensor<2x3x4x3xf32>) {
  %1 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = "tosa.const"() <{values = dense<[0.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.avg_pool2d %0, %1, %2 {kernel = array<i64: 3, 2>, pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 2, 1>, acc_type = f32} : (tensor<2x5x4x3xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<2x3x4x3xf32>)
  return %r0 : tensor<2x3x4x3xf32>
}

// CHECK-LABEL: @resize(
// CHECK: %0 = tosa.const_shape  {values = dense<[4, 2, 3, 1]> : tensor<4xindex>}
// CHECK: %1 = tosa.const_shape  {values = dense<[-1, 0]> : tensor<2xindex>}
// CHECK: %2 = tosa.const_shape  {values = dense<[1, 0]> : tensor<2xindex>}
// CHECK: %3 = tosa.resize %arg0, %0, %1, %2 {mode = NEAREST_NEIGHBOR} : {{.*}} -> tensor<2x6x4x2xf32>
// CHECK: return %3
func.func @resize(%0: tensor<2x3x2x2xf32>) -> (tensor<2x6x4x2xf32>) {
  %1 = tosa.const_shape {values = dense<[4, 2, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %2 = tosa.const_shape {values = dense<[-1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.resize %0, %1, %2, %3 {mode = NEAREST_NEIGHBOR} : (tensor<2x3x2x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> (tensor<2x6x4x2xf32>)
  return %r0 : tensor<2x6x4x2xf32>
}

// CHECK-LABEL: @rescale(
// CHECK: %0 = "tosa.const"() <{values = dense<[1518500250, 1073741824]> : tensor<2xi32>}>
// CHECK: %1 = "tosa.const"() <{values = dense<[34, 33]> : tensor<2xi8>}>
// CHECK: %2 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}>
// CHECK: %3 = "tosa.const"() <{values = dense<-4> : tensor<1xi8>}>
// CHECK: %4 = tosa.rescale %arg0, %0, %1, %2, %3 {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = SINGLE_ROUND, scale32 = true} : {{.*}} -> tensor<40x2xi8>
// CHECK: return %4
func.func @rescale(%0: tensor<40x2xi32>) -> (tensor<40x2xi8>) {
  %1 = "tosa.const"() <{values = dense<[1518500250, 1073741824]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tosa.const"() <{values = dense<[34, 33]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %3 = "tosa.const"() <{values = dense<[0]> : tensor<1xi32>}> : () -> tensor<1xi32>
  %4 = "tosa.const"() <{values = dense<[-4]> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.rescale %0, %1, %2, %3, %4 {scale32 = true, per_channel = true, input_unsigned = false, output_unsigned = false, rounding_mode = SINGLE_ROUND} : (tensor<40x2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> (tensor<40x2xi8>)
  return %r0 : tensor<40x2xi8>
}

// CHECK-LABEL: @branch(
// CHECK: %0 = tosa.cond_if %arg0 (%arg2 = %arg1) : tensor<i1> (tensor<2xf32>) -> tensor<?xf32> {
// CHECK: ^bb0(%arg2: tensor<?xf32>):
// CHECK: %1 = tosa.exp %arg2 : {{.*}} -> tensor<?xf32>
// CHECK: tosa.yield %1 : tensor<?xf32>
// CHECK: ^bb0(%arg2: tensor<?xf32>):
// CHECK: tosa.yield %arg2 : tensor<?xf32>
// CHECK: return %0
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

// CHECK-LABEL: @apply_scale(
// CHECK: %0 = tosa.apply_scale %arg0, %arg1, %arg2 {rounding_mode = SINGLE_ROUND} : {{.*}} -> i32
// CHECK: %1 = tosa.apply_scale %arg0, %arg1, %arg2 {rounding_mode = DOUBLE_ROUND} : {{.*}} -> i32
// CHECK: return %0, %1
func.func @apply_scale(%x: i32, %m: i32, %s: i8) -> (i32, i32) {
  %a = tosa.apply_scale %x, %m, %s {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  %b = tosa.apply_scale %x, %m, %s {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
  return %a, %b : i32, i32
}

// CHECK-LABEL: @shapes(
// CHECK: %0 = tosa.dim %arg0 {axis = 0 : i32} : {{.*}} -> !tosa.shape<1>
// CHECK: %1 = tosa.const_shape  {values = dense<2> : tensor<1xindex>}
// CHECK: %2 = tosa.add_shape %0, %1 : {{.*}} -> !tosa.shape<1>
// CHECK: %3 = tosa.const_shape  {values = dense<1> : tensor<1xindex>}
// CHECK: %4 = tosa.sub_shape %2, %3 : {{.*}} -> !tosa.shape<1>
// CHECK: %5 = tosa.const_shape  {values = dense<3> : tensor<1xindex>}
// CHECK: %6 = tosa.mul_shape %4, %5 : {{.*}} -> !tosa.shape<1>
// CHECK: %7 = tosa.const_shape  {values = dense<2> : tensor<1xindex>}
// CHECK: %8 = tosa.div_ceil_shape %6, %7 : {{.*}} -> !tosa.shape<1>
// CHECK: %9 = tosa.const_shape  {values = dense<2> : tensor<1xindex>}
// CHECK: %10 = tosa.div_floor_shape %8, %9 : {{.*}} -> !tosa.shape<1>
// CHECK: %11 = tosa.const_shape  {values = dense<9> : tensor<1xindex>}
// CHECK: %12 = tosa.mod_shape %10, %11 : {{.*}} -> !tosa.shape<1>
// CHECK: %13 = tosa.const_shape  {values = dense<4> : tensor<1xindex>}
// CHECK: %14 = tosa.max_shape %12, %13 : {{.*}} -> !tosa.shape<1>
// CHECK: %15 = tosa.const_shape  {values = dense<7> : tensor<1xindex>}
// CHECK: %16 = tosa.min_shape %14, %15 : {{.*}} -> !tosa.shape<1>
// CHECK: %17 = tosa.log2_ceil_shape %16 : {{.*}} -> !tosa.shape<1>
// CHECK: %18 = tosa.exp2_shape %17 : {{.*}} -> !tosa.shape<1>
// CHECK: %19 = tosa.log2_floor_shape %18 : {{.*}} -> !tosa.shape<1>
// CHECK: %20 = tosa.concat_shape %0, %19, %18 : {{.*}} -> !tosa.shape<3>
// CHECK: %21 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}>
// CHECK: %22 = "tosa.const"() <{values = dense<2> : tensor<1xi32>}>
// CHECK: %23 = tosa.slice_shape %20, %21, %22 : {{.*}} -> !tosa.shape<2>
// CHECK: %24 = tosa.reshape %arg0, %23 : {{.*}} -> tensor<?x?xf32>
// CHECK: return %24
func.func @shapes(%x: tensor<6x4xf32>) -> tensor<?x?xf32> {
  %d = tosa.dim %x {axis = 0 : i32} : (tensor<6x4xf32>) -> !tosa.shape<1>
  %c0 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s0 = tosa.add_shape %d, %c0 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %c1 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s1 = tosa.sub_shape %s0, %c1 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %c2 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s2 = tosa.mul_shape %s1, %c2 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %c3 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s3 = tosa.div_ceil_shape %s2, %c3 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %c4 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s4 = tosa.div_floor_shape %s3, %c4 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %c5 = tosa.const_shape {values = dense<[9]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s5 = tosa.mod_shape %s4, %c5 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %c6 = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s6 = tosa.max_shape %s5, %c6 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %c7 = tosa.const_shape {values = dense<[7]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s7 = tosa.min_shape %s6, %c7 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %s8 = tosa.log2_ceil_shape %s7 : (!tosa.shape<1>) -> !tosa.shape<1>
  %s9 = tosa.exp2_shape %s8 : (!tosa.shape<1>) -> !tosa.shape<1>
  %s10 = tosa.log2_floor_shape %s9 : (!tosa.shape<1>) -> !tosa.shape<1>
  %l = tosa.concat_shape %d, %s10, %s9 : (!tosa.shape<1>, !tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<3>
  %c8 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c9 = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %s = tosa.slice_shape %l, %c8, %c9 : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  %r = tosa.reshape %x, %s : (tensor<6x4xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: @block_scaled(
// CHECK: %output_data, %output_scale = tosa.cast_to_block_scaled %arg0 {block_size = BLOCK_SIZE_32} : {{.*}} -> (tensor<1x2x32xf4E2M1FN>, tensor<1x2x1xf8E8M0FNU>)
// CHECK: %0 = tosa.cast_from_block_scaled %output_data, %output_scale {block_size = BLOCK_SIZE_32} : {{.*}} -> tensor<1x2x32xf32>
// CHECK: %1 = tosa.matmul_t_block_scaled %output_data, %output_scale, %output_data, %output_scale {block_size = BLOCK_SIZE_32} : {{.*}} -> tensor<1x2x2xf32>
// CHECK: return %0, %1
func.func @block_scaled(%x: tensor<1x2x32xf32>) -> (tensor<1x2x32xf32>, tensor<1x2x2xf32>) {
  %d, %s = tosa.cast_to_block_scaled %x {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf32>) -> (tensor<1x2x32xf4E2M1FN>, tensor<1x2x1xf8E8M0FNU>)
  %y = tosa.cast_from_block_scaled %d, %s {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf4E2M1FN>, tensor<1x2x1xf8E8M0FNU>) -> tensor<1x2x32xf32>
  %p = tosa.matmul_t_block_scaled %d, %s, %d, %s {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf4E2M1FN>, tensor<1x2x1xf8E8M0FNU>, tensor<1x2x32xf4E2M1FN>, tensor<1x2x1xf8E8M0FNU>) -> tensor<1x2x2xf32>
  return %y, %p : tensor<1x2x32xf32>, tensor<1x2x2xf32>
}

// CHECK-LABEL: @custom(
// CHECK: %0 = tosa.custom %arg0 {domain_name = "b", implementation_attrs = "", operator_name = "a"} : {{.*}} -> tensor<2xf32>
// CHECK: return %0
func.func @custom(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = tosa.custom %x {operator_name = "a", domain_name = "b", implementation_attrs = ""} : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK: tosa.variable @count = dense<0> : tensor<2xi32>
// CHECK-LABEL: @variables(
// CHECK: %0 = tosa.variable_read @count : tensor<2xi32>
// CHECK: tosa.variable_write @count, %0 : tensor<2xi32>
// CHECK: return
tosa.variable @count = dense<0> : tensor<2xi32>
func.func @variables() {
  %x = tosa.variable_read @count : tensor<2xi32>
  tosa.variable_write @count, %x : tensor<2xi32>
  return
}
