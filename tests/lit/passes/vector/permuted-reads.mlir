// RUN: pyopt %s --convert-vector-to-scf=target-rank=2 --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @transposed(
// CHECK-NEXT: %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 {in_bounds = [true, true]} : memref<8x8xf32>, vector<4x2xf32>
// CHECK-NEXT: %1 = vector.transpose %0, [1, 0] : vector<4x2xf32> to vector<2x4xf32>
// CHECK-NEXT: return %1 : vector<2x4xf32>
func.func @transposed(%m: memref<8x8xf32>, %i: index, %pad: f32) -> vector<2x4xf32> {
  %0 = vector.transfer_read %m[%i, %i], %pad {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : memref<8x8xf32>, vector<2x4xf32>
  return %0 : vector<2x4xf32>
}

// CHECK-LABEL: @repeated(
// CHECK-NEXT: %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 {in_bounds = [true]} : memref<8x8xf32>, vector<4xf32>
// CHECK-NEXT: %1 = vector.broadcast %0 : vector<4xf32> to vector<2x4xf32>
// CHECK-NEXT: return %1 : vector<2x4xf32>
func.func @repeated(%m: memref<8x8xf32>, %i: index, %pad: f32) -> vector<2x4xf32> {
  %0 = vector.transfer_read %m[%i, %i], %pad {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (0, j)>} : memref<8x8xf32>, vector<2x4xf32>
  return %0 : vector<2x4xf32>
}
