// RUN: pyopt %s | pyopt --emit-bytecode | pyopt | FileCheck %s
// RUN: pyopt %s --finalize-memref-to-llvm | FileCheck %s --check-prefix=LLVM

// CHECK: memref.load %arg0[] {invariant = true} : memref<f32>
// LLVM:  llvm.load %{{.*}} invariant
func.func @invariant(%m: memref<f32>) -> f32 {
  %0 = "memref.load"(%m) <{invariant = true}> : (memref<f32>) -> f32
  return %0 : f32
}
