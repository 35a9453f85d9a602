// RUN: pyopt %s | pyopt | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

!a = !gpu.mma_matrix<16x8xf16, "AOp">
!b = !gpu.mma_matrix<8x16xf16, "BOp">
!c = !gpu.mma_matrix<16x16xf32, "COp">
module attributes {gpu.container_module} {
  // CHECK: gpu.module @device<#gpu.select_object<0 : i64>> {
  gpu.module @device <#gpu.select_object<0>> {
    // CHECK: gpu.func @where(%arg0: f32) workgroup(%arg1 : memref<4xf32, 3> {llvm.align = 16 : i64}) private(%arg2 : memref<1xf32, 5>) kernel attributes {known_block_size = array<i32: 4, 1, 1>} {
    gpu.func @where(%x: f32) workgroup(%w: memref<4xf32, 3> {llvm.align = 16}) private(%p: memref<1xf32, 5>)
        kernel attributes {known_block_size = array<i32: 4, 1, 1>} {
      // CHECK: %thread_id_x = gpu.thread_id  x upper_bound 4
      %0 = gpu.thread_id x upper_bound 4
      %1 = gpu.block_dim y
      %2 = gpu.block_id z
      %3 = gpu.grid_dim x
      %4 = gpu.global_id x
      %5 = gpu.cluster_id x
      %6 = gpu.cluster_dim x
      %7 = gpu.cluster_block_id x
      %8 = gpu.cluster_dim_blocks x
      %9 = gpu.lane_id upper_bound 32
      %10 = gpu.subgroup_id : index
      %11 = gpu.num_subgroups : index
      %12 = gpu.subgroup_size : index
      %13 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      // CHECK: gpu.printf "%d\0A", %thread_id_x : index
      gpu.printf "%d\n", %0 : index
      gpu.return
    }
    gpu.func @together(%x: f32, %n: i32, %l: index, %v: vector<2xf32>) -> f32 {
      gpu.barrier
      %0 = gpu.all_reduce add %x uniform {} : (f32) -> f32
      %1 = gpu.all_reduce %x {
      ^bb0(%p: f32, %q: f32):
        gpu.yield %p : f32
      } : (f32) -> f32
      // CHECK: gpu.subgroup_reduce  maxnumf %arg0 cluster(size = 4, stride = 2) : (f32) -> f32
      %2 = gpu.subgroup_reduce maxnumf %x cluster(size = 4, stride = 2) : (f32) -> f32
      // CHECK: %shuffleResult, %valid = gpu.shuffle  xor %arg0, %arg1, %arg1 : f32
      %3:2 = gpu.shuffle xor %x, %n, %n : f32
      %4:2 = gpu.rotate %x, 1, 16 : f32
      %5 = gpu.subgroup_broadcast %x, specific_lane %n : f32
      %6 = gpu.warp_execute_on_lane_0(%l)[32] args(%v : vector<2xf32>) -> (vector<2xf32>) {
      ^bb0(%whole: vector<64xf32>):
        gpu.yield %whole : vector<64xf32>
      }
      gpu.return %0 : f32
    }
    gpu.func @matrices(%m: memref<16x16xf16>, %o: memref<16x16xf32>, %i: index, %x: f32) {
      %a = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 16 : index} : memref<16x16xf16> -> !a
      %b = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 16 : index, transpose} : memref<16x16xf16> -> !b
      %c = gpu.subgroup_mma_constant_matrix %x : !c
      // CHECK: gpu.subgroup_mma_compute %0, %1, %2 : !gpu.mma_matrix<16x8xf16, "AOp">
      %d = gpu.subgroup_mma_compute %a, %b, %c : !a, !b -> !c
      %e = gpu.subgroup_mma_elementwise addf %c, %d : (!c, !c) -> !c
      %f = gpu.subgroup_mma_extract_thread_local %e[%i] : !c -> f32
      %g = gpu.subgroup_mma_insert_thread_local %f, %e[%i] : f32, !c -> !c
      gpu.subgroup_mma_store_matrix %g, %o[%i, %i] {leadDimension = 16 : index} : !c, memref<16x16xf32>
      gpu.return
    }
  }

  func.func @host(%n: index, %s: i32, %x: f32, %h: memref<?xf32>, %u: memref<*xf32>) {
    gpu.set_default_device %s
    gpu.host_register %u : memref<*xf32>
    %t0 = gpu.wait async
    // CHECK: %memref, %asyncToken = gpu.alloc async [%0] (%arg0) : memref<?xf32>
    %d, %t1 = gpu.alloc async [%t0] (%n) : memref<?xf32>
    %e = gpu.alloc host_shared () : memref<2xf32>
    %t2 = gpu.memcpy async [%t1] %d, %h : memref<?xf32>, memref<?xf32>
    gpu.memset %d, %x : memref<?xf32>, f32
    %t3 = gpu.launch_func async [%t2] @device::@where clusters in (%n, %n, %n) blocks in (%n, %n, %n)
        threads in (%n, %n, %n) dynamic_shared_memory_size %s args(%x : f32)
    gpu.launch_func <%n : index> @device::@where blocks in (%s, %s, %s) threads in (%s, %s, %s) : i32 args(%x : f32)
    // CHECK: gpu.launch async [%2] clusters(%arg17, %arg18, %arg19) in (%arg20 = %arg0,
    %t4 = gpu.launch async [%t3] clusters(%cx, %cy, %cz) in (%ux = %n, %uy = %n, %uz = %n)
        blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
        threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) dynamic_shared_memory_size %s
        module(@m) function(@f) workgroup(%w: memref<4xf32, 3>) private(%p: memref<1xf32, 5>) {
      gpu.terminator
    }
    gpu.wait [%t4]
    gpu.wait
    gpu.dealloc %d : memref<?xf32>
    gpu.host_unregister %u : memref<*xf32>
    // CHECK: {mapping = [#gpu.warp<linear_dim_0>, #gpu.mask<5>]}
    scf.forall (%i) in (2) {} {mapping = [#gpu.warp<linear_dim_0>, #gpu.mask<5>]}
    return
  }

  // CHECK: #gpu.kernel_table<[#gpu.kernel_metadata<"a", () -> ()>, #gpu.kernel_metadata<"b", (i32) -> (), metadata = {regs = 2 : i64}>]>
  func.func private @terms() attributes {
    kernels = #gpu.kernel_table<[#gpu.kernel_metadata<"b", (i32) -> (), metadata = {regs = 2}>, #gpu.kernel_metadata<"a", () -> ()>]>,
    loop = #gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0 * 2)>,
    others = [#gpu.block<x>, #gpu.thread<y>, #gpu.lane<linear_dim_1>, #gpu.warpgroup<z>, #gpu.memory_space<private>]}
}
