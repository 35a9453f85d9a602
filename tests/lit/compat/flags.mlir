// RUN: pyopt %s --affine-loop-unroll="unroll-full unroll-factor=2" --canonicalize=region-simplify=false 2>&1 | FileCheck %s
// CHECK: warning: the option 'unroll-full' of --affine-loop-unroll is now 'unroll-factor=-1'
// CHECK: warning: the option 'region-simplify=false' of --canonicalize is now 'region-simplify=disabled'
// CHECK-NOT: affine.for

// RUN: pyopt %s -p 'builtin.module(convert-memref-to-llvm{use-opaque-pointers=1 index-bitwidth=32})' 2>&1 | FileCheck %s --check-prefix=DROPPED
// DROPPED: 'use-opaque-pointers=1' of --convert-memref-to-llvm is no longer needed

// RUN: not pyopt %s --affine-loop-unroll=unroll-full --mlir-version=22 2> %t
// RUN: not pyopt %s --one-shot-bufferize=create-deallocs 2>> %t
// RUN: not pyopt %s --func-bufferize 2>> %t
// RUN: not pyopt %s -p 'builtin.module(buffer-deallocation)' 2>> %t
// RUN: not pyopt %s --convert-openacc-to-scf 2>> %t
// RUN: not pyopt %s --convert-math-to-apfloat 2>> %t
// RUN: FileCheck %s --check-prefix=REFUSED < %t
// REFUSED: no such option unroll-full
// REFUSED: create-deallocs was removed from MLIR: use --buffer-deallocation-pipeline
// REFUSED: it was removed from MLIR: use --one-shot-bufferize=bufferize-function-boundaries
// REFUSED: it was removed from MLIR: use --buffer-deallocation-pipeline
// REFUSED: the acc dialect is not supported
// REFUSED: error: 'convert-math-to-apfloat' is a pass of MLIR that pyopt does not have

// RUN: echo '"acc.yield"() : () -> ()' | not pyopt 2>&1 | FileCheck %s --check-prefix=DIALECT
// DIALECT: note: the MLIR dialect 'acc' is not supported by pyopt

func.func @f(%m: memref<4xf32>, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.store %x, %m[%i] : memref<4xf32>
  }
  return
}
