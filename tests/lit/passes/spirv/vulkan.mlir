// REQUIRES: vulkan
// RUN: pyrun --gpu=vulkan --entry-point-result=void %S/Inputs/scan.mlir | FileCheck %s --check-prefix=SCAN
// RUN: not pyrun --gpu=vulkan --entry-point-result=void %s 2>&1 | FileCheck %s

// SCAN: ( 280, 3, 3, 4, 35, 5, 45, 95, 155 )

// CHECK: the Vulkan device cannot run [1, 1, 1] blocks of [1000000, 1, 1] threads
func.func @main() {
  %c1 = arith.constant 1 : index
  %many = arith.constant 1000000 : index
  %small = memref.alloc() : memref<1xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %many, %sy = %c1, %sz = %c1) {
    %x = arith.index_cast %tx : index to i32
    memref.store %x, %small[%bx] : memref<1xi32>
    gpu.terminator
  }
  return
}
