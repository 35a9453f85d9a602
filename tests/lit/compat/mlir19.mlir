// Each function is valid in MLIR 19.
// RUN: pyopt %s | pyopt --mlir-version=22 | FileCheck %s
// RUN: pyopt %s --mlir-version=18 2>&1 | FileCheck %s --check-prefix=SILENT
// SILENT-NOT: warning

// CHECK-LABEL: @tensors
func.func @tensors(%t: tensor<4xf32>, %m: memref<4xf32>, %a: tensor<2x3x4xf32>, %c: tensor<2x4x4xf32>) {
  // CHECK: bufferization.to_buffer %arg0 read_only : tensor<4xf32> to memref<4xf32>
  %0 = bufferization.to_memref %t read_only : memref<4xf32>
  // CHECK: bufferization.to_tensor %arg1 restrict writable : memref<4xf32> to tensor<4xf32>
  %1 = bufferization.to_tensor %m restrict writable : memref<4xf32>
  // CHECK: memref.assume_alignment %arg1, 16
  "memref.assume_alignment"(%m) <{alignment = 16 : i32}> : (memref<4xf32>) -> ()
  // CHECK: linalg.batch_matmul indexing_maps
  %2 = linalg.batch_matmul_transpose_a ins(%a, %a : tensor<2x3x4xf32>, tensor<2x3x4xf32>)
      outs(%c : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  // CHECK: math.exp
  %3 = linalg.elemwise_unary ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  // CHECK: vector.constant_mask [2]
  %4 = "vector.constant_mask"() <{mask_dim_sizes = [2]}> : () -> vector<4xi1>
  return
}

// CHECK: other = read, argMem = none, inaccessibleMem = write, errnoMem = read, targetMem0 = write
llvm.func @effects() attributes {memory = #llvm.memory_effects<other = read, argMem = none, inaccessibleMem = write>}

// CHECK-LABEL: @intrinsics
// CHECK-SAME: vector<[4]x!llvm.ptr>
llvm.func @intrinsics(%c: i1, %v: !llvm.vec<? x 4 x ptr>) {
  // CHECK: llvm.intr.assume %arg0
  "llvm.intr.assume"(%c) : (i1) -> ()
  // CHECK: llvm.intr.stepvector
  %0 = llvm.intr.experimental.stepvector : vector<[4]xi32>
  llvm.return
}
