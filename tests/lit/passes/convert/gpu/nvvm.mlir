// RUN: pyopt %s --convert-gpu-to-nvvm=has-redux | FileCheck %s

!a = !gpu.mma_matrix<32x16xf16, "AOp">
!b = !gpu.mma_matrix<16x8xf16, "BOp">
!c = !gpu.mma_matrix<32x8xf16, "COp">
gpu.module @device {
  // CHECK-LABEL: llvm.func @product(
  gpu.func @product(%m: memref<32x16xf16>, %i: index, %x: f16) kernel {
    // CHECK: nvvm.wmma.load {{.*}}<a>, k = 16 : i32, layout = #nvvm.mma_layout<row>, m = 32 : i32, n = 8 : i32}
    %a = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 16 : index} : memref<32x16xf16> -> !a
    %b = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 16 : index} : memref<32x16xf16> -> !b
    %c = gpu.subgroup_mma_constant_matrix %x : !c
    // CHECK: nvvm.wmma.mma
    %d = gpu.subgroup_mma_compute %a, %b, %c : !a, !b -> !c
    // CHECK-COUNT-4: llvm.fcmp "uno"
    %e = gpu.subgroup_mma_elementwise maxf %d, %c : (!c, !c) -> !c
    // CHECK: nvvm.wmma.store
    gpu.subgroup_mma_store_matrix %e, %m[%i, %i] {leadDimension = 16 : index} : !c, memref<32x16xf16>
    gpu.return
  }

  // CHECK-LABEL: llvm.func @library(
  gpu.func @library(%n: i32, %x: f16) -> (i32, f16) {
    // CHECK: nvvm.redux.sync min
    %least = gpu.subgroup_reduce minsi %n uniform : (i32) -> i32
    // CHECK: llvm.call @__nv_abs(
    %size = math.absi %least : i32
    // CHECK: llvm.fpext
    // CHECK: llvm.call @__nv_sincosf(
    %sin, %cos = math.sincos %x : f16
    // CHECK: llvm.call @__nv_finitef(
    %is_finite = math.isfinite %cos : f16
    // CHECK: llvm.call @__assertfail(
    cf.assert %is_finite, "not finite"
    gpu.return %size, %sin : i32, f16
  }
}
