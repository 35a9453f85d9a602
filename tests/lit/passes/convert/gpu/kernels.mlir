// RUN: pyopt %s --convert-gpu-to-nvvm | FileCheck %s --check-prefixes=CHECK,NVVM
// RUN: pyopt %s --convert-gpu-to-rocdl='runtime=HIP' | FileCheck %s --check-prefixes=CHECK,ROCDL
// RUN: pyopt %s --convert-gpu-to-rocdl='runtime=OpenCL' | FileCheck %s --check-prefix=OPENCL

!shared = memref<4xf32, #gpu.address_space<workgroup>>
!private = memref<2xf32, #gpu.address_space<private>>
!bytes = memref<?xi8, #gpu.address_space<workgroup>>

gpu.module @device {
  // CHECK: llvm.mlir.global internal @__wg_memory_0() {addr_space = 3 : i32} : !llvm.array<4 x f32>
  // NVVM: llvm.func @memory({{.*}} nvvm.kernel, nvvm.maxntid = array<i32: 4, 2, 1>
  // ROCDL: llvm.func @memory({{.*}} rocdl.flat_work_group_size = "8,8", rocdl.kernel
  gpu.func @memory(%x: f32, %b: i8) workgroup(%w: !shared) private(%p: !private) kernel
      attributes {known_block_size = array<i32: 4, 2, 1>} {
    // NVVM: llvm.alloca %{{.*}} x f32 : (i64) -> !llvm.ptr{{$}}
    // ROCDL: llvm.alloca %{{.*}} x f32 : (i64) -> !llvm.ptr<5>
    // NVVM: nvvm.read.ptx.sreg.tid.x range <i32, 0, 4>
    // ROCDL: rocdl.workitem.id.x range <i32, 0, 4>
    %i = gpu.global_id x
    memref.store %x, %w[%i] : !shared
    // NVVM: nvvm.barrier0
    // ROCDL: rocdl.barrier
    gpu.barrier
    // NVVM: nvvm.read.ptx.sreg.laneid range <i32, 0, 32>
    // ROCDL: rocdl.mbcnt.hi
    %lane = gpu.lane_id
    memref.store %x, %p[%lane] : !private
    // CHECK: llvm.mlir.addressof @__dynamic_shmem__0 : !llvm.ptr<3>
    %bytes = gpu.dynamic_shared_memory : !bytes
    memref.store %b, %bytes[%i] : !bytes
    gpu.return
  }

  // CHECK-LABEL: llvm.func @together(
  gpu.func @together(%x: f64, %n: i32) kernel {
    // NVVM-COUNT-2: nvvm.shfl.sync down
    // ROCDL-COUNT-2: rocdl.ds_bpermute
    %y, %valid = gpu.shuffle down %x, %n, %n : f64
    // CHECK: llvm.cond_br
    // CHECK: llvm.intr.smax
    %most = gpu.all_reduce maxsi %n uniform {} : (i32) -> i32
    // NVVM: llvm.call @__nv_tanh(
    // ROCDL: llvm.call @__ocml_tanh_f64(
    %z = math.tanh %y : f64
    // NVVM: llvm.call @vprintf(
    // ROCDL: llvm.call @__ockl_printf_append_args(
    // OPENCL: llvm.call @printf({{.*}} vararg(!llvm.func<i32 (ptr<4>, ...)>)
    gpu.printf "%f %d\n", %z, %most : f64, i32
    gpu.return
  }
}
