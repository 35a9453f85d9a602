// RUN: pyopt %s --spirv-attach-target='ver=v1.3 caps=Kernel,Addresses,Int8,GenericPointer,GroupNonUniformRotateKHR exts=SPV_KHR_subgroup_rotate' \
// RUN:   --convert-gpu-to-spirv \
// RUN:   | pyopt --pass-pipeline='builtin.module(gpu.module(spirv.module(spirv-lower-abi-attrs,spirv-update-vce)))' -o %t
// RUN: FileCheck %s < %t
// RUN: pyopt %t --gpu-module-to-binary=format=bin | FileCheck %s --check-prefix=BINARY

// BINARY: gpu.binary @k {{.*}} bin = "\03\02#\07
// CHECK: spirv.SpecConstantComposite @printfMsg0_scc (@printfMsg0_sc0, @printfMsg0_sc1, @printfMsg0_sc2)
gpu.module @k {
  gpu.func @f(%m: memref<?xi32>, %n: index) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<>} {
    // The offset is added once.
    // CHECK: %[[AT:.*]] = spirv.IAdd %arg1, %cst8_i32
    // CHECK: spirv.PtrAccessChain %arg0[%[[AT]]]
    %fixed = memref.reinterpret_cast %m to offset: [8], sizes: [%n], strides: [1]
      : memref<?xi32> to memref<?xi32, strided<[1], offset: 8>>
    %x = memref.load %fixed[%n] : memref<?xi32, strided<[1], offset: 8>>
    // CHECK: spirv.InBoundsPtrAccessChain %arg0[%arg1]
    %moved = memref.reinterpret_cast %m to offset: [%n], sizes: [%n], strides: [1]
      : memref<?xi32> to memref<?xi32, strided<[1], offset: ?>>
    // CHECK: spirv.PtrCastToGeneric %arg0
    // CHECK: spirv.GenericCastToPtr
    %shared = memref.memory_space_cast %m : memref<?xi32> to memref<?xi32, 3>
    // CHECK: %[[Y:.*]] = spirv.GroupNonUniformRotateKHR <Subgroup> {{.*}}cluster_size(%cst8_i32
    %y, %valid = gpu.rotate %x, 1, 8 : i32
    // CHECK: spirv.CL.printf %{{.*}} %[[Y]]
    gpu.printf "%d", %y : i32
    gpu.return
  }
}
