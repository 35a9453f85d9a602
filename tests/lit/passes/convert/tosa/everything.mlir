// RUN: pyopt %s --lower-tosa | FileCheck %s

// CHECK-LABEL: @shapes(
// CHECK: tensor.collapse_shape
// CHECK: tensor.expand_shape {{.*}} into tensor<3x8xf32>
// CHECK: tensor.cast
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
// CHECK: tensor.expand_shape
// CHECK: linalg.fill
// CHECK: linalg.generic
// CHECK: math.absf
// CHECK: arith.maximumf
// CHECK: linalg.generic
// CHECK: arith.bitcast
// CHECK: arith.andi
// CHECK: arith.bitcast
// CHECK: arith.divf
// CHECK: arith.maximumf
// CHECK: arith.truncf
// CHECK: linalg.generic
// CHECK: arith.extf
// CHECK: arith.divf
// CHECK: arith.minimumf
// CHECK: arith.maximumf
// CHECK: arith.truncf
// CHECK: linalg.generic
// CHECK: arith.extf
// CHECK: arith.extf
// CHECK: arith.mulf
// CHECK: linalg.generic
// CHECK: arith.extf
// CHECK: arith.extf
// CHECK: arith.mulf
// CHECK: linalg.generic
// CHECK: arith.extf
// CHECK: arith.extf
// CHECK: arith.mulf
// CHECK: linalg.fill
// CHECK: linalg.generic
// CHECK: arith.mulf
// CHECK: arith.addf
func.func @block_scaled(%x: tensor<1x2x32xf32>) -> (tensor<1x2x32xf32>, tensor<1x2x2xf32>) {
  %d, %s = tosa.cast_to_block_scaled %x {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf32>) -> (tensor<1x2x32xf4E2M1FN>, tensor<1x2x1xf8E8M0FNU>)
  %y = tosa.cast_from_block_scaled %d, %s {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf4E2M1FN>, tensor<1x2x1xf8E8M0FNU>) -> tensor<1x2x32xf32>
  %p = tosa.matmul_t_block_scaled %d, %s, %d, %s {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf4E2M1FN>, tensor<1x2x1xf8E8M0FNU>, tensor<1x2x32xf4E2M1FN>, tensor<1x2x1xf8E8M0FNU>) -> tensor<1x2x2xf32>
  return %y, %p : tensor<1x2x32xf32>, tensor<1x2x2xf32>
}

// CHECK-LABEL: @quantized(
// CHECK: tensor.dim
// CHECK: linalg.generic
// CHECK: linalg.index
// CHECK: arith.subi
// CHECK: arith.subi
// CHECK: tensor.extract
func.func @quantized(%x: tensor<2x!quant.uniform<i8:f32,0.5>>) -> tensor<2x!quant.uniform<i8:f32,0.5>> {
  %r = tosa.reverse %x {axis = 0 : i32} : (tensor<2x!quant.uniform<i8:f32,0.5>>) -> tensor<2x!quant.uniform<i8:f32,0.5>>
  return %r : tensor<2x!quant.uniform<i8:f32,0.5>>
}
