// RUN: pyopt %s --tosa-to-tensor | FileCheck %s

// CHECK-LABEL: @concat(
// CHECK: %c1 = arith.constant 1 : index
// CHECK: %c1_0 = arith.constant 1 : index
// CHECK: %c3 = arith.constant 3 : index
// CHECK: %c4 = arith.constant 4 : index
// CHECK: %0 = tensor.empty() : tensor<2x4x4xf32>
// CHECK: %inserted_slice = tensor.insert_slice %arg0 into %0[0, 0, 0] [2, 3, 4] [1, 1, 1] : tensor<2x3x4xf32> into tensor<2x4x4xf32>
// CHECK: %inserted_slice_1 = tensor.insert_slice %arg1 into %inserted_slice[0, 3, 0] [2, 1, 4] [1, 1, 1] : tensor<2x1x4xf32> into tensor<2x4x4xf32>
// CHECK: return %inserted_slice_1
func.func @concat(%0: tensor<2x3x4xf32>, %1: tensor<2x1x4xf32>) -> (tensor<2x4x4xf32>) {
  %r0 = tosa.concat %0, %1 {axis = 1 : i32} : (tensor<2x3x4xf32>, tensor<2x1x4xf32>) -> (tensor<2x4x4xf32>)
  return %r0 : tensor<2x4x4xf32>
}

// CHECK-LABEL: @pad(
// CHECK: %0 = tosa.const_shape  {values = dense<[0, 0, 1, 2, 0, 1]> : tensor<6xindex>}
// CHECK: %1 = "tosa.const"() <{values = dense<7.000000e+00> : tensor<1xf32>}>
// CHECK: %c0 = arith.constant 0 : index
// CHECK: %cst = arith.constant 7.000000e+00 : f32
// CHECK: %c0_0 = arith.constant 0 : index
// CHECK: %c0_1 = arith.constant 0 : index
// CHECK: %c1 = arith.constant 1 : index
// CHECK: %c2 = arith.constant 2 : index
// CHECK: %c0_2 = arith.constant 0 : index
// CHECK: %c1_3 = arith.constant 1 : index
// CHECK: %padded = tensor.pad %arg0 low[%c0_0, %c1, %c0_2] high[%c0_1, %c2, %c1_3] {
// CHECK: ^bb0(%arg1: index, %arg2: index, %arg3: index):
// CHECK: tensor.yield %cst : f32
// CHECK: return %padded
func.func @pad(%0: tensor<2x3x4xf32>) -> (tensor<2x6x5xf32>) {
  %1 = tosa.const_shape {values = dense<[0, 0, 1, 2, 0, 1]> : tensor<6xindex>} : () -> !tosa.shape<6>
  %2 = "tosa.const"() <{values = dense<[7.0]> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.pad %0, %1, %2 : (tensor<2x3x4xf32>, !tosa.shape<6>, tensor<1xf32>) -> (tensor<2x6x5xf32>)
  return %r0 : tensor<2x6x5xf32>
}

// CHECK-LABEL: @reshape(
// CHECK: %0 = tosa.const_shape  {values = dense<[3, -1, 1, 4]> : tensor<4xindex>}
// CHECK: %collapsed = tensor.collapse_shape %arg0 {{\[}}[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
// CHECK: %expanded = tensor.expand_shape %collapsed {{\[}}[0, 1, 2], [3]] output_shape [3, 2, 1, 4] : tensor<6x4xf32> into tensor<3x2x1x4xf32>
// CHECK: return %expanded
func.func @reshape(%0: tensor<2x3x4xf32>) -> (tensor<3x2x1x4xf32>) {
  %1 = tosa.const_shape {values = dense<[3, -1, 1, 4]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %r0 = tosa.reshape %0, %1 : (tensor<2x3x4xf32>, !tosa.shape<4>) -> (tensor<3x2x1x4xf32>)
  return %r0 : tensor<3x2x1x4xf32>
}

// CHECK-LABEL: @slice(
// CHECK: %c0 = arith.constant 0 : index
// CHECK: %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
// CHECK: %c1 = arith.constant 1 : index
// CHECK: %0 = arith.subi %dim, %c1 : index
// CHECK: %extracted_slice = tensor.extract_slice %arg0[1] [%0] [1] : tensor<?xf32> to tensor<?xf32>
// CHECK: return %extracted_slice
func.func @slice(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %c1 = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %x, %c0, %c1 : (tensor<?xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @dynamic_reshape(
// CHECK: %0 = tosa.const_shape  {values = dense<[2, -1, 2]> : tensor<3xindex>}
// CHECK: %collapsed = tensor.collapse_shape %arg0 {{\[}}[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
// CHECK: %c0 = arith.constant 0 : index
// CHECK: %dim = tensor.dim %collapsed, %c0 : tensor<?xf32>
// CHECK: %c4 = arith.constant 4 : index
// CHECK: %1 = arith.divsi %dim, %c4 : index
// CHECK: %expanded = tensor.expand_shape %collapsed {{\[}}[0, 1, 2]] output_shape [2, %1, 2] : tensor<?xf32> into tensor<2x?x2xf32>
// CHECK: return %expanded
func.func @dynamic_reshape(%x: tensor<?x4xf32>) -> tensor<2x?x2xf32> {
  %c0 = tosa.const_shape {values = dense<[2, -1, 2]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %r = tosa.reshape %x, %c0 : (tensor<?x4xf32>, !tosa.shape<3>) -> tensor<2x?x2xf32>
  return %r : tensor<2x?x2xf32>
}

// CHECK-LABEL: @dynamic_concat(
// CHECK: %c1 = arith.constant 1 : index
// CHECK: %c0 = arith.constant 0 : index
// CHECK: %dim = tensor.dim %arg0, %c0 : tensor<?x?xf32>
// CHECK: %c1_0 = arith.constant 1 : index
// CHECK: %dim_1 = tensor.dim %arg0, %c1_0 : tensor<?x?xf32>
// CHECK: %dim_2 = tensor.dim %arg0, %c1 : tensor<?x?xf32>
// CHECK: %0 = arith.addi %dim_1, %dim_2 : index
// CHECK: %1 = tensor.empty(%dim, %0) : tensor<?x?xf32>
// CHECK: %c0_3 = arith.constant 0 : index
// CHECK: %dim_4 = tensor.dim %arg0, %c0_3 : tensor<?x?xf32>
// CHECK: %c1_5 = arith.constant 1 : index
// CHECK: %dim_6 = tensor.dim %arg0, %c1_5 : tensor<?x?xf32>
// CHECK: %inserted_slice = tensor.insert_slice %arg0 into %1[0, 0] [%dim_4, %dim_6] [1, 1] : tensor<?x?xf32> into tensor<?x?xf32>
// CHECK: %c0_7 = arith.constant 0 : index
// CHECK: %dim_8 = tensor.dim %arg0, %c0_7 : tensor<?x?xf32>
// CHECK: %c1_9 = arith.constant 1 : index
// CHECK: %dim_10 = tensor.dim %arg0, %c1_9 : tensor<?x?xf32>
// CHECK: %inserted_slice_11 = tensor.insert_slice %arg0 into %inserted_slice[0, %dim_1] [%dim_8, %dim_10] [1, 1] : tensor<?x?xf32> into tensor<?x?xf32>
// CHECK: return %inserted_slice_11
func.func @dynamic_concat(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = tosa.concat %x, %x {axis = 1 : i32} : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
