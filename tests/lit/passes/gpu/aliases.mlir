// RUN: pyopt %s --fold-memref-alias-ops | FileCheck %s

!view = memref<64xf16, strided<[1], offset: ?>>
!matrix = !gpu.mma_matrix<16x16xf16, "COp">
// CHECK: gpu.subgroup_mma_load_matrix %arg0[
// CHECK: gpu.subgroup_mma_store_matrix %{{.*}}, %arg0[
func.func @matrices(%m: memref<?xf16>, %i: index) {
  %v = memref.subview %m[%i] [64] [1] : memref<?xf16> to !view
  %x = gpu.subgroup_mma_load_matrix %v[%i] {leadDimension = 16 : index} : !view -> !matrix
  gpu.subgroup_mma_store_matrix %x, %v[%i] {leadDimension = 16 : index} : !matrix, !view
  return
}
