// RUN: pyopt %s --gpu-share-allocations | FileCheck %s
// RUN: pyrun %s --entry-point-result=void | FileCheck %s --check-prefix=OUT

// CHECK-NOT: memref.alloc
// CHECK: workgroup(%[[A:.*]] : memref<2xindex, 3>, %[[B:.*]] : memref<2xindex, 3>) private(%[[P:.*]] : memref<index>)
// CHECK: memref.store %{{.*}}, %[[P]][]
// CHECK-NOT: memref.dealloc
// OUT: 0 1
// OUT-NEXT: 1 0
func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = memref.alloc() : memref<2xindex, 3>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) private(%p: memref<index>) {
    %b = memref.alloc() : memref<2xindex, 3>
    %other = arith.subi %c1, %tx : index
    memref.store %tx, %p[] : memref<index>
    memref.store %tx, %a[%other] : memref<2xindex, 3>
    memref.store %tx, %b[%tx] : memref<2xindex, 3>
    gpu.barrier
    %i = memref.load %a[%tx] : memref<2xindex, 3>
    %y = memref.load %b[%i] : memref<2xindex, 3>
    %x = memref.load %p[] : memref<index>
    gpu.printf "%ld %ld\n", %x, %y : index, index
    memref.dealloc %b : memref<2xindex, 3>
    gpu.terminator
  }
  memref.dealloc %a : memref<2xindex, 3>
  return
}
