// RUN: pyopt %s --convert-vector-to-gpu | FileCheck %s

#a = affine_map<(i,j,k)->(i,k)>
#b = affine_map<(i,j,k)->(k,j)>
#bt = affine_map<(i,j,k)->(j,k)>
#c = affine_map<(i,j,k)->(i,j)>
func.func @plain(%a: memref<16x16xf16>, %b: memref<16x16xf16>, %c: memref<16x16xf16>, %bias: memref<16xf16>, %s: f16) {
  %z = arith.constant 0 : index
  %p = arith.constant 0.0 : f16
  %k = arith.constant dense<1.0> : vector<16x16xf16>
  %A = vector.transfer_read %a[%z, %z], %p {in_bounds = [true, true]} : memref<16x16xf16>, vector<16x16xf16>
  // CHECK: gpu.subgroup_mma_load_matrix %arg1[%c0, %c0] {leadDimension = 16 : index, transpose}
  %B = vector.transfer_read %b[%z, %z], %p {in_bounds = [true, true]} : memref<16x16xf16>, vector<16x16xf16>
  // CHECK: gpu.subgroup_mma_compute
  %D = vector.contract {indexing_maps = [#a, #bt, #c], iterator_types = ["parallel", "parallel", "reduction"]} %A, %B, %k : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf16>
  // CHECK: {leadDimension = 0 : index} : memref<16xf16>
  %E = vector.transfer_read %bias[%z], %p {in_bounds = [true, true], permutation_map = affine_map<(d)->(0,d)>} : memref<16xf16>, vector<16x16xf16>
  %F = arith.addf %D, %E : vector<16x16xf16>
  %S = vector.broadcast %s : f16 to vector<16x16xf16>
  // CHECK: gpu.subgroup_mma_elementwise mulf
  %G = arith.mulf %F, %S : vector<16x16xf16>
  // CHECK: gpu.subgroup_mma_store_matrix
  vector.transfer_write %G, %c[%z, %z] {in_bounds = [true, true]} : vector<16x16xf16>, memref<16x16xf16>
  return
}
func.func @loop(%a: memref<128x128xi8>, %b: memref<128x128xi8>, %c: memref<128x128xi32>, %n: index, %st: index) {
  %z = arith.constant 0 : index
  %p = arith.constant 0 : i8
  %q = arith.constant 0 : i32
  %C = vector.transfer_read %c[%z, %z], %q {in_bounds = [true, true]} : memref<128x128xi32>, vector<16x16xi32>
  // CHECK: %[[R:.*]]:2 = scf.for
  %r = scf.for %i = %z to %n step %st iter_args(%acc = %C) -> vector<16x16xi32> {
    // CHECK: !gpu.mma_matrix<16x16xsi8, "AOp">
    %A = vector.transfer_read %a[%z, %i], %p {in_bounds = [true, true]} : memref<128x128xi8>, vector<16x16xi8>
    %B = vector.transfer_read %b[%i, %z], %p {in_bounds = [true, true]} : memref<128x128xi8>, vector<16x16xi8>
    %Ae = arith.extsi %A : vector<16x16xi8> to vector<16x16xi32>
    %Be = arith.extsi %B : vector<16x16xi8> to vector<16x16xi32>
    %D = vector.contract {indexing_maps = [#a, #b, #c], iterator_types = ["parallel", "parallel", "reduction"]} %Ae, %Be, %acc : vector<16x16xi32>, vector<16x16xi32> into vector<16x16xi32>
    scf.yield %D : vector<16x16xi32>
  }
  // CHECK: gpu.subgroup_mma_store_matrix %[[R]]#1
  vector.transfer_write %r, %c[%z, %z] {in_bounds = [true, true]} : vector<16x16xi32>, memref<128x128xi32>
  return
}

// A result that leaves as a vector keeps all that it comes from as it is.
// CHECK-LABEL: @escapes
// CHECK-NOT: gpu.
func.func @escapes(%a: vector<16x16xf16>) -> vector<16x16xf16> {
  %D = vector.contract {indexing_maps = [#a, #b, #c], iterator_types = ["parallel", "parallel", "reduction"]} %a, %a, %a : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf16>
  return %D : vector<16x16xf16>
}
