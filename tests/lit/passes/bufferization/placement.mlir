// RUN: pyopt %s --buffer-loop-hoisting | FileCheck %s --check-prefix=LOOP
// RUN: pyopt %s --buffer-hoisting | FileCheck %s --check-prefix=HOIST
// RUN: pyopt %s --promote-buffers-to-stack=max-alloc-size-in-bytes=16 | FileCheck %s --check-prefix=STACK
// RUN: pyopt %s --drop-equivalent-buffer-results --buffer-results-to-out-params=hoist-static-allocs | FileCheck %s --check-prefix=OUT
// RUN: pyopt %s --eliminate-empty-tensors | FileCheck %s --check-prefix=EMPTY

// LOOP-LABEL: func @scratch
// LOOP-NEXT: memref.alloc() : memref<4xf32>
// LOOP-NEXT: scf.for
// LOOP-NEXT: memref.alloc(%
// STACK-LABEL: func @scratch
// STACK: memref.alloca() : memref<4xf32>
// STACK-NEXT: memref.alloc(%
func.func @scratch(%from: index, %to: index, %step: index) {
  scf.for %i = %from to %to step %step {
    %0 = memref.alloc() : memref<4xf32>
    %1 = memref.alloc(%i) : memref<?xf32>
  }
  return
}

// HOIST-LABEL: func private @escapes
// HOIST-NEXT: memref.alloc
// HOIST-NEXT: scf.if
// STACK-LABEL: func private @escapes
// STACK: memref.alloc()
// OUT-LABEL: func private @escapes(%arg0: i1, %arg1: memref<4xf32>, %arg2: memref<4xf32>) {
// OUT: memref.copy %0, %arg2
func.func private @escapes(%c: i1, %m: memref<4xf32>) -> (memref<4xf32>, memref<4xf32>) {
  %0 = scf.if %c -> memref<4xf32> {
    %1 = memref.alloc() : memref<4xf32>
    scf.yield %1 : memref<4xf32>
  } else {
    scf.yield %m : memref<4xf32>
  }
  return %0, %m : memref<4xf32>, memref<4xf32>
}

// EMPTY: %[[PART:.*]] = tensor.extract_slice %arg0[1] [2] [1]
// EMPTY: linalg.fill {{.*}} outs(%[[PART]]
func.func @inserted(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %0 = tensor.empty() : tensor<2xf32>
  %1 = linalg.fill ins(%x : f32) outs(%0 : tensor<2xf32>) -> tensor<2xf32>
  %2 = tensor.insert_slice %1 into %t[1][2][1] : tensor<2xf32> into tensor<4xf32>
  return %2 : tensor<4xf32>
}
