// RUN: pyopt %s --gpu-launch-sink-index-computations --gpu-kernel-outlining='data-layout-str=#dlti.dl_spec<index=32>' | FileCheck %s
// RUN: pyopt %s --gpu-kernel-outlining --gpu-async-region | FileCheck %s --check-prefix=ASYNC
// RUN: pyopt %s --gpu-kernel-outlining --gpu-async-region | pyrun --entry-point-result=void | FileCheck %s --check-prefix=OUT
// RUN: pyopt %s --gpu-decompose-memrefs | FileCheck %s --check-prefix=FLAT
// RUN: pyopt %s --gpu-decompose-memrefs | pyrun --entry-point-result=void | FileCheck %s --check-prefix=OUT

// CHECK: gpu.launch_func @main_kernel::@main_kernel {{.*}} args(%alloc : memref<2x4xindex>)
// CHECK: gpu.module @main_kernel attributes {dlti.dl_spec
// CHECK: kernel attributes {known_block_size = array<i32: 4, 1, 1>, known_grid_size = array<i32: 2, 1, 1>}
// CHECK: func.func @square
// ASYNC: %[[T:.*]] = gpu.wait async
// ASYNC: %[[U:.*]] = gpu.launch_func async [%[[T]]]
// ASYNC: gpu.wait [%[[U]]]
// FLAT: memref.store %{{.*}}, %reinterpret_cast{{.*}}[] : memref<index, strided<[], offset: ?>>
// OUT: ( 1, 4, 9, 16 )
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloc() : memref<2x4xindex>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %row = memref.subview %m[%bx, 0] [1, 4] [1, 1] : memref<2x4xindex> to memref<4xindex, strided<[1], offset: ?>>
    %sum = arith.addi %bx, %tx : index
    %same = arith.muli %sum, %c1 : index
    %y = func.call @square(%same) : (index) -> index
    memref.store %y, %row[%tx] : memref<4xindex, strided<[1], offset: ?>>
    gpu.terminator
  }
  %v = vector.load %m[%c1, %c0] : memref<2x4xindex>, vector<4xindex>
  vector.print %v : vector<4xindex>
  return
}

func.func @square(%x: index) -> index {
  %y = arith.muli %x, %x : index
  return %y : index
}

// CHECK-LABEL: gpu.func @cluster_size_kernel
// CHECK: %[[SIZE:.*]] = gpu.cluster_dim_blocks  x
// CHECK-NEXT: gpu.cluster_dim  y
// CHECK: gpu.printf "%ld", %[[SIZE]]
func.func @cluster_size(%n: index) {
  gpu.launch clusters(%cx, %cy, %cz) in (%kx = %n, %ky = %n, %kz = %n)
             blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%x, %y, %z) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.printf "%ld", %kx : index
    gpu.terminator
  }
  return
}
