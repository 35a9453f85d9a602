// RUN: pyopt %s --fold-tensor-subset-ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @read(
// CHECK-NEXT: %0 = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%arg1]
// CHECK-NEXT: %1 = vector.transfer_read %arg0[%0, %arg1], %arg2 {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>} : tensor<8x8xf32>, vector<4xf32>
// CHECK-NEXT: %2 = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%arg1]
// CHECK-NEXT: %3 = vector.mask %arg3 { vector.transfer_read %arg0[%2, %arg1], %arg2 {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>} : tensor<8x8xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
// CHECK-NEXT: return %1, %3 : vector<4xf32>, vector<4xf32>
func.func @read(%t: tensor<8x8xf32>, %i: index, %pad: f32, %mask: vector<4xi1>) -> (vector<4xf32>, vector<4xf32>) {
  %column = tensor.extract_slice %t[2, %i] [6, 1] [1, 1] : tensor<8x8xf32> to tensor<6xf32>
  %0 = vector.transfer_read %column[%i], %pad {in_bounds = [true]} : tensor<6xf32>, vector<4xf32>
  %1 = vector.mask %mask { vector.transfer_read %column[%i], %pad {in_bounds = [true]} : tensor<6xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %0, %1 : vector<4xf32>, vector<4xf32>
}

// CHECK-LABEL: @write(
// CHECK-NEXT: %c3 = arith.constant 3 : index
// CHECK-NEXT: %0 = vector.transfer_write %arg2, %arg0[%arg3, %c3] {in_bounds = [true]} : vector<4xf32>, tensor<8x8xf32>
// CHECK-NEXT: return %0 : tensor<8x8xf32>
func.func @write(%t: tensor<8x8xf32>, %row: tensor<4xf32>, %v: vector<4xf32>, %i: index) -> tensor<8x8xf32> {
  %zero = arith.constant 0 : index
  %0 = vector.transfer_write %v, %row[%zero] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %1 = tensor.insert_slice %0 into %t[%i, 3] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}

// CHECK-LABEL: @insertions(
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %arg2 into %arg0[%arg3, 3] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x8xf32>
// CHECK-NEXT: return %inserted_slice : tensor<8x8xf32>
func.func @insertions(%t: tensor<8x8xf32>, %row: tensor<1x4xf32>, %part: tensor<4xf32>, %i: index) -> tensor<8x8xf32> {
  %0 = tensor.insert_slice %part into %row[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
  %1 = tensor.insert_slice %0 into %t[%i, 3] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}
