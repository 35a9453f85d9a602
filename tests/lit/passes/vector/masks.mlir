// RUN: pyopt %s --lower-vector-mask --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @copy(
// CHECK-NEXT: %0 = vector.transfer_read %arg0[%arg1], %arg3, %arg4 : memref<?xf32>, vector<4xf32>
// CHECK-NEXT: vector.transfer_write %0, %arg0[%arg2], %arg4 : vector<4xf32>, memref<?xf32>
// CHECK-NEXT: return
func.func @copy(%m: memref<?xf32>, %i: index, %j: index, %pad: f32, %mask: vector<4xi1>) {
  %0 = vector.mask %mask { vector.transfer_read %m[%i], %pad : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %mask { vector.transfer_write %0, %m[%j] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  return
}
