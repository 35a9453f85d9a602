// RUN: pyrun %s --entry-point-result=void | FileCheck %s

!shared = memref<40xi32, #gpu.address_space<workgroup>>
!own = memref<3xi32, #gpu.address_space<private>>
module attributes {gpu.container_module} {
  gpu.module @device {
    gpu.func @places() kernel {
      %g = gpu.global_id z
      %y = gpu.thread_id y
      %last = arith.addi %g, %y : index
      %c7 = arith.constant 7 : index
      %x = gpu.thread_id x
      %c4 = arith.constant 4 : index
      %a = arith.cmpi eq, %last, %c7 : index
      %b = arith.cmpi eq, %x, %c4 : index
      %both = arith.andi %a, %b : i1
      scf.if %both {
        %0 = gpu.block_id z
        %1 = gpu.block_dim y
        %2 = gpu.grid_dim z
        %3 = gpu.lane_id
        %4 = gpu.subgroup_id : index
        %5 = gpu.num_subgroups : index
        %6 = gpu.subgroup_size : index
        %7 = gpu.cluster_id z
        %8 = gpu.cluster_dim z
        %9 = gpu.cluster_block_id z
        %10 = gpu.cluster_dim_blocks z
        %f = arith.constant 0.5 : f16
        %n = arith.constant -3 : i8
        gpu.printf "%ld %ld %ld, %ld %ld %ld %ld, %ld %ld %ld %ld, %g %d\n", %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %f, %n
          : index, index, index, index, index, index, index, index, index, index, index, f16, i8
      }
      gpu.return
    }

    func.func @rotated(%x: i32, %s: !shared) -> i32 {
      %t = gpu.thread_id x
      %next = affine.apply affine_map<()[t] -> ((t + 1) mod 40)>()[%t]
      memref.store %x, %s[%t] : !shared
      gpu.barrier
      %y = memref.load %s[%next] : !shared
      gpu.barrier
      return %y : i32
    }

    gpu.func @together(%out: memref<9x40xi32>) workgroup(%s: !shared) private(%p: !own) kernel {
      %t = gpu.thread_id x
      %x = arith.index_cast %t : index to i32
      %one = arith.constant 1 : i32
      %two = arith.constant 2 : i32
      %all = arith.constant 32 : i32
      affine.store %x, %p[2] : !own
      %0 = affine.for %i = 0 to 3 iter_args(%v = %x) -> i32 {
        %w = func.call @rotated(%v, %s) : (i32, !shared) -> i32
        affine.yield %w : i32
      }
      affine.store %0, %out[0, symbol(%t)] : memref<9x40xi32>
      %1, %ok = gpu.shuffle down %x, %two, %all : i32
      affine.store %1, %out[1, symbol(%t)] : memref<9x40xi32>
      %2 = gpu.subgroup_reduce add %x : (i32) -> i32
      affine.store %2, %out[2, symbol(%t)] : memref<9x40xi32>
      %3 = gpu.subgroup_reduce add %x cluster(size = 2, stride = 2) : (i32) -> i32
      affine.store %3, %out[3, symbol(%t)] : memref<9x40xi32>
      %4 = gpu.all_reduce maxsi %x uniform {} : (i32) -> i32
      affine.store %4, %out[4, symbol(%t)] : memref<9x40xi32>
      %5, %ok5 = gpu.rotate %x, 1, 4 : i32
      affine.store %5, %out[5, symbol(%t)] : memref<9x40xi32>
      %odd = arith.trunci %x : i32 to i1
      // The lanes meet again after the branch, in each iteration.
      %6 = affine.for %i = 0 to 2 iter_args(%v = %x) -> i32 {
        %n = gpu.subgroup_reduce add %one : (i32) -> i32
        %w = scf.if %odd -> i32 {
          %first = gpu.subgroup_broadcast %x, first_active_lane : i32
          scf.yield %first : i32
        } else {
          scf.yield %n : i32
        }
        affine.yield %w : i32
      }
      affine.store %6, %out[6, symbol(%t)] : memref<9x40xi32>
      %7 = affine.load %p[2] : !own
      affine.store %7, %out[7, symbol(%t)] : memref<9x40xi32>
      %bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      %c0 = arith.constant 0 : index
      %d = memref.view %bytes[%c0][] : memref<?xi8, #gpu.address_space<workgroup>> to !shared
      %8 = func.call @rotated(%x, %d) : (i32, !shared) -> i32
      %c8 = arith.constant 8 : index
      %old = memref.atomic_rmw addi %8, %out[%c8, %t] : (i32, memref<9x40xi32>) -> i32
      gpu.return
    }
  }

  func.func @main() {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %c5 = arith.constant 5 : index
    %c40 = arith.constant 40 : index
    %zero = arith.constant 0 : i32
    %bytes = arith.constant 160 : i32
    // CHECK: 1 3 2, 12 1 2 32, 0 1 1 2, 0.5 -3
    gpu.launch_func @device::@places clusters in (%c1, %c1, %c2) blocks in (%c1, %c1, %c2) threads in (%c5, %c3, %c3)
    %out = gpu.alloc host_shared () : memref<9x40xi32>
    gpu.memset %out, %zero : memref<9x40xi32>, i32
    gpu.launch_func @device::@together blocks in (%c2, %c1, %c1) threads in (%c40, %c1, %c1)
      dynamic_shared_memory_size %bytes args(%out : memref<9x40xi32>)
    // The last lanes of a full subgroup, and a partial one.
    // CHECK-NEXT: ( 31, 32, 33, 34, 35, 36, 37, 38, 39, 0, 1, 2 )
    // CHECK-NEXT: ( 30, 31, 30, 31, 34, 35, 36, 37, 38, 39, 38, 39 )
    // CHECK-NEXT: ( 496, 496, 496, 496, 284, 284, 284, 284, 284, 284, 284, 284 )
    // CHECK-NEXT: ( 58, 60, 58, 60, 66, 68, 66, 68, 74, 76, 74, 76 )
    // CHECK-NEXT: ( 39, 39, 39, 39, 39, 39, 39, 39, 39, 39, 39, 39 )
    // CHECK-NEXT: ( 29, 30, 31, 28, 33, 34, 35, 32, 37, 38, 39, 36 )
    // CHECK-NEXT: ( 32, 1, 32, 1, 8, 33, 8, 33, 8, 33, 8, 33 )
    // CHECK-NEXT: ( 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39 )
    // CHECK-NEXT: ( 58, 60, 62, 64, 66, 68, 70, 72, 74, 76, 78, 0 )
    affine.for %i = 0 to 9 {
      %v = affine.vector_load %out[%i, 28] : memref<9x40xi32>, vector<12xi32>
      vector.print %v : vector<12xi32>
    }
    gpu.dealloc %out : memref<9x40xi32>
    return
  }
}
