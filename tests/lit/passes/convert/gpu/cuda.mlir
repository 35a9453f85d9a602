// RUN: pyopt %s --run-kernels-on-cuda | FileCheck %s

// CHECK: func.func @triple(%{{.*}}: memref<4xf32>)
// CHECK: llvm.call @mgpuMemAlloc(
// CHECK: gpu.binary @triple_kernel
func.func @triple(%host: memref<4xf32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %device = gpu.alloc host_shared () : memref<4xf32>
  gpu.memcpy %device, %host : memref<4xf32>, memref<4xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %three = arith.constant 3.0 : f32
    %i = gpu.global_id x
    %old = memref.load %device[%i] : memref<4xf32>
    %new = arith.mulf %old, %three : f32
    memref.store %new, %device[%i] : memref<4xf32>
    gpu.terminator
  }
  gpu.memcpy %host, %device : memref<4xf32>, memref<4xf32>
  gpu.dealloc %device : memref<4xf32>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %two = arith.constant 2.0 : f32
  %host = memref.alloc() : memref<4xf32>
  %unranked = memref.cast %host : memref<4xf32> to memref<*xf32>
  gpu.host_register %unranked : memref<*xf32>
  gpu.memset %host, %two : memref<4xf32>, f32
  call @triple(%host) : (memref<4xf32>) -> ()
  %all = vector.load %host[%c0] : memref<4xf32>, vector<4xf32>
  vector.print %all : vector<4xf32>
  return
}
