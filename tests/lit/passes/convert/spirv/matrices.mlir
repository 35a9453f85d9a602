// RUN: pyopt %s --gpu-lower-to-spirv | FileCheck %s

!a = !gpu.mma_matrix<16x16xsi8, "AOp">
!b = !gpu.mma_matrix<16x16xui8, "BOp">
!c = !gpu.mma_matrix<16x16xi32, "COp">
!f = !gpu.mma_matrix<16x16xf32, "COp">
// CHECK: requires #spirv.vce<v1.6, {{.*}}CooperativeMatrixKHR
gpu.module @k [#spirv.target_env<#spirv.vce<v1.6, [Shader, Int8, StorageBuffer8BitAccess, CooperativeMatrixKHR], [SPV_KHR_cooperative_matrix]>, #spirv.resource_limits<>>] {
  gpu.func @f(%in: memref<16x32xi8>, %out: memref<16x16xi32>, %floats: memref<16x16xf32>, %x: f32) kernel
      attributes {known_block_size = array<i32: 32, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c16 = arith.constant 16 : index
    %zero = arith.constant 0 : i32
    // CHECK: spirv.KHR.CooperativeMatrixLoad {{.*}}, %cst32_i32{{.*}}, <RowMajor> {{.*}}<16x16xsi8, Subgroup, MatrixA>
    // CHECK: spirv.KHR.CooperativeMatrixLoad {{.*}}, <ColumnMajor>
    %a = gpu.subgroup_mma_load_matrix %in[%c0, %c0] {leadDimension = 32 : index} : memref<16x32xi8> -> !a
    %b = gpu.subgroup_mma_load_matrix %in[%c0, %c16] {leadDimension = 32 : index, transpose} : memref<16x32xi8> -> !b
    %c = gpu.subgroup_mma_constant_matrix %zero : !c
    // CHECK: %[[D:.*]] = spirv.KHR.CooperativeMatrixMulAdd {{.*}}, <ASigned> :
    // CHECK: %[[E:.*]] = spirv.IAdd %[[D]], %[[D]]
    // CHECK: spirv.KHR.CooperativeMatrixStore %{{.*}}, %[[E]], %cst16_i32
    %d = gpu.subgroup_mma_compute %a, %b, %c : !a, !b -> !c
    %e = gpu.subgroup_mma_elementwise addi %d, %d : (!c, !c) -> !c
    gpu.subgroup_mma_store_matrix %e, %out[%c0, %c0] {leadDimension = 16 : index} : !c, memref<16x16xi32>

    // CHECK: spirv.MatrixTimesScalar
    // CHECK: spirv.CompositeExtract
    // CHECK: spirv.CompositeInsert
    %f = gpu.subgroup_mma_load_matrix %floats[%c0, %c0] {leadDimension = 16 : index} : memref<16x16xf32> -> !f
    %factor = gpu.subgroup_mma_constant_matrix %x : !f
    %g = gpu.subgroup_mma_elementwise mulf %factor, %f : (!f, !f) -> !f
    %own = gpu.subgroup_mma_extract_thread_local %g[%c0] : !f -> f32
    %h = gpu.subgroup_mma_insert_thread_local %own, %f[%c0] : f32, !f -> !f
    gpu.subgroup_mma_store_matrix %h, %floats[%c0, %c0] {leadDimension = 16 : index} : !f, memref<16x16xf32>
    gpu.return
  }
}
