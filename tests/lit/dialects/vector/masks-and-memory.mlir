// RUN: pyopt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @empty_mask_region(
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg2 : vector<4xi1>, vector<4xf32>
// CHECK-NEXT: return %0 : vector<4xf32>
func.func @empty_mask_region(%mask: vector<4xi1>, %a: vector<4xf32>, %b: vector<4xf32>) -> vector<4xf32> {
  %0 = vector.mask %mask, %b { vector.yield %a : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %0 : vector<4xf32>
}

// CHECK-LABEL: @parts_of_masks(
// CHECK-NEXT: %cst = arith.constant dense<false> : vector<8xi1>
// CHECK-NEXT: %0 = vector.create_mask %arg0 : vector<8xi1>
// CHECK-NEXT: %1 = vector.constant_mask [2] : vector<3xi1>
// CHECK-NEXT: %2 = vector.create_mask %arg0 : vector<8xi1>
// CHECK-NEXT: return %0, %cst, %1, %2 : vector<8xi1>, vector<8xi1>, vector<3xi1>, vector<8xi1>
func.func @parts_of_masks(%n: index) -> (vector<8xi1>, vector<8xi1>, vector<3xi1>, vector<8xi1>) {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %rows = vector.create_mask %two, %n : vector<4x8xi1>
  %0 = vector.extract %rows[1] : vector<8xi1> from vector<4x8xi1>
  %1 = vector.extract %rows[2] : vector<8xi1> from vector<4x8xi1>
  %five = vector.constant_mask [5] : vector<8xi1>
  %2 = vector.extract_strided_slice %five {offsets = [3], sizes = [3], strides = [1]} : vector<8xi1> to vector<3xi1>
  %column = vector.create_mask %n, %one : vector<8x1xi1>
  %3 = vector.shape_cast %column : vector<8x1xi1> to vector<8xi1>
  return %0, %1, %2, %3 : vector<8xi1>, vector<8xi1>, vector<3xi1>, vector<8xi1>
}

// CHECK-LABEL: @uniform_masks(
// CHECK-NEXT: vector.store %arg2, %arg0[%arg1] : memref<8xf32>, vector<4xf32>
// CHECK-NEXT: return %arg2 : vector<4xf32>
func.func @uniform_masks(%m: memref<8xf32>, %i: index, %v: vector<4xf32>) -> vector<4xf32> {
  %none = arith.constant dense<false> : vector<4xi1>
  %all = arith.constant dense<true> : vector<4xi1>
  %unsized = memref.cast %m : memref<8xf32> to memref<?xf32>
  vector.compressstore %m[%i], %none, %v : memref<8xf32>, vector<4xi1>, vector<4xf32>
  vector.maskedstore %unsized[%i], %all, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  %0 = vector.maskedload %m[%i], %none, %v : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %0 : vector<4xf32>
}

// CHECK-LABEL: @consecutive_scatter(
// CHECK-NEXT: vector.maskedstore %arg0[%arg1], %arg2, %arg3 : memref<8xf32>, vector<4xi1>, vector<4xf32>
// CHECK-NEXT: return
func.func @consecutive_scatter(%m: memref<8xf32>, %i: index, %mask: vector<4xi1>, %v: vector<4xf32>) {
  %places = arith.constant dense<[0, 1, 2, 3]> : vector<4xindex>
  vector.scatter %m[%i] [%places], %mask, %v : memref<8xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32>
  return
}

// CHECK-LABEL: @read_back_transposed(
// CHECK-NEXT: %0 = vector.transpose %arg2, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
// CHECK-NEXT: return %0 : vector<4x2xf32>
func.func @read_back_transposed(%t: tensor<8x8xf32>, %i: index, %v: vector<2x4xf32>, %pad: f32) -> vector<4x2xf32> {
  %0 = vector.transfer_write %v, %t[%i, %i] {in_bounds = [true, true]} : vector<2x4xf32>, tensor<8x8xf32>
  %1 = vector.transfer_read %0[%i, %i], %pad {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<8x8xf32>, vector<4x2xf32>
  return %1 : vector<4x2xf32>
}

// CHECK-LABEL: @overwritten(
// CHECK-NEXT: %0 = vector.transfer_write %arg3, %arg0[%arg1] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
// CHECK-NEXT: return %0 : tensor<8xf32>
func.func @overwritten(%t: tensor<8xf32>, %i: index, %old: vector<4xf32>, %new: vector<4xf32>) -> tensor<8xf32> {
  %0 = vector.transfer_write %old, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  %1 = vector.transfer_write %new, %0[%i] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: @written_through_scratch(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg1[5] [%arg3] [1] : tensor<16xf32> to tensor<?xf32>
// CHECK-NEXT: %0 = vector.transfer_write %arg2, %extracted_slice[%c0] : vector<4xf32>, tensor<?xf32>
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %0 into %arg1[5] [%arg3] [1] : tensor<?xf32> into tensor<16xf32>
// CHECK-NEXT: return %inserted_slice : tensor<16xf32>
func.func @written_through_scratch(%scratch: tensor<4xf32>, %dest: tensor<16xf32>, %v: vector<4xf32>, %n: index) -> tensor<16xf32> {
  %zero = arith.constant 0 : index
  %0 = vector.transfer_write %v, %scratch[%zero] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %1 = tensor.extract_slice %0[0] [%n] [1] : tensor<4xf32> to tensor<?xf32>
  %2 = tensor.insert_slice %1 into %dest[5] [%n] [1] : tensor<?xf32> into tensor<16xf32>
  return %2 : tensor<16xf32>
}
