// RUN: pyopt %s --gpu-eliminate-barriers | FileCheck %s

// CHECK-LABEL: @barriers
// CHECK: gpu.launch
// CHECK-NEXT: memref.store
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: memref.load
// CHECK-NEXT: memref.store
// CHECK-NEXT: scf.for
// CHECK-NEXT: memref.load
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: memref.store
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: }
// CHECK-NEXT: gpu.terminator
func.func @barriers(%n: index, %x: f32) {
  %a = memref.alloc() : memref<8xf32>
  %b = memref.alloc() : memref<8xf32>
  %c = memref.alloc() : memref<8xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.barrier
    memref.store %x, %a[%tx] : memref<8xf32>
    gpu.barrier
    %y = memref.load %a[%ty] : memref<8xf32>
    gpu.barrier
    memref.store %y, %b[%tx] : memref<8xf32>
    scf.for %i = %bx to %n step %n {
      %z = memref.load %c[%ty] : memref<8xf32>
      gpu.barrier
      memref.store %z, %c[%tx] : memref<8xf32>
      gpu.barrier
    }
    gpu.barrier
    gpu.terminator
  }
  return
}

// What its callers do is unknown.
// CHECK-LABEL: @called
// CHECK-NEXT: gpu.barrier
func.func @called() {
  gpu.barrier
  return
}
