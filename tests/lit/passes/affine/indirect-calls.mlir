// RUN: pyopt %s --affine-parallelize | FileCheck %s

// The only call is indirect, and passes one buffer twice.
// CHECK: affine.for
func.func private @shift(%from: memref<9xi32>, %to: memref<9xi32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %from[%i] : memref<9xi32>
    affine.store %x, %to[%i + 1] : memref<9xi32>
  }
  return
}

func.func @caller(%m: memref<9xi32>) {
  %shift = constant @shift : (memref<9xi32>, memref<9xi32>) -> ()
  call_indirect %shift(%m, %m) : (memref<9xi32>, memref<9xi32>) -> ()
  return
}
