// A fold makes a constant during the pass that lowers constants.
// RUN: pyopt %s --lower-to-llvm | FileCheck %s

// CHECK: %[[FIVE:.*]] = llvm.mlir.constant(5 : index)
// CHECK: llvm.return %[[FIVE]]
func.func @rows_and_one(%m: memref<4x?xf32>) -> index {
  %one = arith.constant 1 : index
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m
    : memref<4x?xf32> -> memref<f32>, index, index, index, index, index
  %sum = arith.addi %sizes#0, %one : index
  return %sum : index
}
