// RUN: pyopt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @nothing_added(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: return %arg0, %cast, %arg0 : tensor<4xf32>, tensor<?xf32>, tensor<4xf32>
func.func @nothing_added(%t: tensor<4xf32>, %x: f32) -> (tensor<4xf32>, tensor<?xf32>, tensor<4xf32>) {
  %0 = tensor.concat dim(0) %t : (tensor<4xf32>) -> tensor<4xf32>
  %1 = tensor.concat dim(0) %t : (tensor<4xf32>) -> tensor<?xf32>
  %2 = tensor.pad %t low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %0, %1, %2 : tensor<4xf32>, tensor<?xf32>, tensor<4xf32>
}

// CHECK-LABEL: @gather_of_splat(
// CHECK-NEXT: %cst = arith.constant dense<7> : tensor<2x3xi32>
// CHECK-NEXT: return %cst : tensor<2x3xi32>
func.func @gather_of_splat(%places: tensor<2x1xindex>) -> tensor<2x3xi32> {
  %splat = arith.constant dense<7> : tensor<5x3xi32>
  %0 = tensor.gather %splat[%places] gather_dims([0]) : (tensor<5x3xi32>, tensor<2x1xindex>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// CHECK-LABEL: @extract_of_cast(
// CHECK-NEXT: %extracted = tensor.extract %arg0[%arg1] : tensor<4xf32>
// CHECK-NEXT: return %extracted : f32
func.func @extract_of_cast(%t: tensor<4xf32>, %i: index) -> f32 {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.extract %0[%i] : tensor<?xf32>
  return %1 : f32
}

// CHECK-LABEL: @sizes_that_casts_reveal(
// CHECK-NEXT: %padded = tensor.pad %arg0 low[%arg2] high[1] {
// CHECK-NEXT: ^bb0(%arg3: index):
// CHECK-NEXT:   tensor.yield %arg1 : f32
// CHECK-NEXT: } : tensor<?xf32> to tensor<8xf32>
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[2] [3] [1] : tensor<?xf32> to tensor<3xf32>
// CHECK-NEXT: return %padded, %extracted_slice : tensor<8xf32>, tensor<3xf32>
func.func @sizes_that_casts_reveal(%t: tensor<?xf32>, %x: f32, %n: index) -> (tensor<8xf32>, tensor<3xf32>) {
  %padded = tensor.pad %t low[%n] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %0 = tensor.cast %padded : tensor<?xf32> to tensor<8xf32>
  %slice = tensor.extract_slice %t[2] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.cast %slice : tensor<?xf32> to tensor<3xf32>
  return %0, %1 : tensor<8xf32>, tensor<3xf32>
}

// CHECK-LABEL: @collapse_of_expansion(
// CHECK-NEXT: %collapsed = tensor.collapse_shape %arg0 [{{\[}}0], [1, 2]] : tensor<2x3x4xf32> into tensor<2x12xf32>
// CHECK-NEXT: return %collapsed : tensor<2x12xf32>
func.func @collapse_of_expansion(%t: tensor<2x3x4xf32>) -> tensor<2x12xf32> {
  %0 = tensor.expand_shape %t [[0], [1], [2, 3]] output_shape [2, 3, 2, 2] : tensor<2x3x4xf32> into tensor<2x3x2x2xf32>
  %1 = tensor.collapse_shape %0 [[0], [1, 2, 3]] : tensor<2x3x2x2xf32> into tensor<2x12xf32>
  return %1 : tensor<2x12xf32>
}
