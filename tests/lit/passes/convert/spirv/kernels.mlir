// RUN: pyopt %s --convert-gpu-to-spirv --spirv-lower-abi-attrs --spirv-update-vce | FileCheck %s

module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader, Int64, GroupNonUniformArithmetic, GroupNonUniformShuffle], []>, #spirv.resource_limits<>>} {
  // CHECK: spirv.module @__spv__k Logical GLSL450 requires #spirv.vce<v1.3, [Shader, GroupNonUniformShuffle, GroupNonUniformArithmetic, Matrix, GroupNonUniform], [SPV_KHR_storage_buffer_storage_class]>
  // CHECK: spirv.GlobalVariable @sum_arg_1 bind(0, 1) : !spirv.ptr<!spirv.struct<(i32 [0])>, StorageBuffer>
  gpu.module @k {
    gpu.func @sum(%out: memref<?xi32>, %x: i32) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>} {
      %width = arith.constant 32 : i32
      %lane = gpu.lane_id
      // CHECK: spirv.GroupNonUniformShuffleXor <Subgroup>
      %other, %valid = gpu.shuffle xor %x, %x, %width : i32
      // CHECK: spirv.GroupNonUniformIAdd <Subgroup> <Reduce>
      %sum = gpu.subgroup_reduce add %other : (i32) -> i32
      // CHECK: spirv.GroupNonUniformBitwiseXor <Subgroup> <Reduce>
      %bits = gpu.subgroup_reduce xor %sum : (i32) -> i32
      // CHECK: %[[FIRST:.*]] = spirv.GroupNonUniformUMin <Subgroup> <Reduce>
      // CHECK: spirv.GroupNonUniformShuffle <Subgroup> %{{.*}}, %[[FIRST]]
      %first = gpu.subgroup_broadcast %bits, first_active_lane : i32
      memref.store %first, %out[%lane] : memref<?xi32>
      gpu.return
    }
  }
  // CHECK: spirv.ExecutionMode @sum "LocalSize", 32, 1, 1
}
