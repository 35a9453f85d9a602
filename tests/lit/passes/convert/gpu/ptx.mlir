// RUN: pytranslate %s --mlir-to-ptx --mcpu=sm_80 | FileCheck %s
// RUN: env CUDA_ROOT=%t.none not pytranslate %s --mlir-to-ptx 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: not pytranslate %s --mlir-to-ptx --mcpu=sm_81 2>&1 | FileCheck %s --check-prefix=CHIP

// CHECK: .target sm_80
// CHECK-NOT: .extern
// CHECK: .visible .entry twice_kernel(
// CHECK: ex2.approx
// CHECK: .visible .entry twice_kernel_0(
// MISSING: error: '__nv_expf' needs libdevice, and nvvm/libdevice/libdevice.10.bc was not found: install pyopt-mlir[cuda]
// CHIP: error: unknown nvptx64 CPU 'sm_81'
func.func @twice(%m: memref<?xf32>, %n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%x, %y, %z) in (%sx = %n, %sy = %n, %sz = %n) {
    %a = memref.load %m[%x] : memref<?xf32>
    %b = math.exp %a : f32
    memref.store %b, %m[%x] : memref<?xf32>
    gpu.terminator
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%x, %y, %z) in (%sx = %n, %sy = %n, %sz = %n) {
    %a = memref.load %m[%y] : memref<?xf32>
    %b = math.exp %a : f32
    %whole = math.trunc %b : f32
    linalg.fill ins(%whole : f32) outs(%m : memref<?xf32>)
    gpu.terminator
  }
  return
}
