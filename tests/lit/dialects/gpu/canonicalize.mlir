// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @launch
// CHECK: gpu.barrier
// CHECK-NEXT: gpu.all_reduce  add %arg1 uniform
// CHECK: gpu.subgroup_broadcast
// CHECK-NEXT: memref.store %{{.*}}, %arg2[%c0]
func.func @launch(%n: index, %x: f32, %m: memref<?xf32>) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {
    gpu.barrier
    gpu.barrier
    %0 = gpu.subgroup_reduce add %x cluster(size = 1) : (f32) -> f32
    %1 = gpu.all_reduce add %0 {} : (f32) -> f32
    %2 = gpu.subgroup_broadcast %1, first_active_lane : f32
    %3 = gpu.subgroup_broadcast %2, first_active_lane : f32
    memref.store %3, %m[%ty] : memref<?xf32>
    gpu.terminator
  }
  return
}

// CHECK-LABEL: @host
// CHECK-NOT: gpu.{{wait|memcpy}}
// CHECK: gpu.memset  %arg1, %arg2 : memref<4xf32>, f32
// CHECK-NEXT: return %arg0
func.func @host(%n: index, %h: memref<4xf32>, %x: f32) -> index {
  %c0 = arith.constant 0 : index
  %t = gpu.wait async
  gpu.wait [%t]
  %d = gpu.alloc (%n) : memref<?xf32>
  %size = memref.dim %d, %c0 : memref<?xf32>
  %any = memref.cast %h : memref<4xf32> to memref<?xf32>
  gpu.memcpy %d, %any : memref<?xf32>, memref<?xf32>
  gpu.dealloc %d : memref<?xf32>
  gpu.memset %any, %x : memref<?xf32>, f32
  return %size : index
}
