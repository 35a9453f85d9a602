// RUN: pyopt %s --convert-gpu-to-nvvm --gpu-to-llvm | FileCheck %s
// RUN: pyopt %s --gpu-lower-to-nvvm-pipeline=cubin-chip=sm_80 | FileCheck %s --check-prefix=FAT

// FAT: gpu.binary @device {{.*}} "P\EDU\BA

module attributes {gpu.container_module} {
  gpu.module @device {
    // CHECK: llvm.func @kernel
    gpu.func @kernel(%m: memref<?xf32>) kernel { gpu.return }
  }
  func.func @host(%h: memref<?xf32>, %u: memref<*xf32>, %n: index, %x: f32, %device: i32) {
    // CHECK: llvm.call @mgpuSetDefaultDevice(
    gpu.set_default_device %device
    // CHECK: llvm.call @mgpuMemHostRegisterMemRef(
    gpu.host_register %u : memref<*xf32>
    // CHECK: %[[FIRST:.*]] = llvm.call @mgpuStreamCreate()
    %0 = gpu.wait async
    // CHECK: llvm.call @mgpuMemAlloc(%{{.*}}, %[[FIRST]],
    %d, %1 = gpu.alloc async [%0] (%n) : memref<?xf32>
    // CHECK: llvm.call @mgpuMemset32(
    %2 = gpu.memset async [%1] %d, %x : memref<?xf32>, f32
    // CHECK: gpu.launch_func <%[[FIRST]] : !llvm.ptr> @device::@kernel
    %3 = gpu.launch_func async [%2] @device::@kernel blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%d : memref<?xf32>)
    // CHECK: llvm.call @mgpuEventRecord(%[[EVENT:.*]], %[[FIRST]])
    // CHECK: llvm.call @mgpuStreamWaitEvent(%[[SECOND:.*]], %[[EVENT]])
    %4 = gpu.wait async [%3]
    // CHECK: llvm.call @mgpuMemcpy({{.*}}, %[[SECOND]])
    %5 = gpu.memcpy async [%4] %h, %d : memref<?xf32>, memref<?xf32>
    // CHECK: llvm.call @mgpuMemFree(
    %6 = gpu.dealloc async [%5] %d : memref<?xf32>
    // CHECK: llvm.call @mgpuStreamSynchronize(%[[SECOND]])
    gpu.wait [%6]
    return
  }
}
