// RUN: not pyopt %s --split-input-file --transform-interpreter 2>&1 | FileCheck %s
// MLIR 22 goes ahead with the first three, and gives other results or a race.

// CHECK: note: each tile would be scaled by its own sum
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @softmax(%x: tensor<8xf32>) {
    %0 = linalg.softmax dimension(0) ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
    return
  }
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.softmax"]} in %root : (!op) -> !op
    %1:2 = transform.structured.tile_using_for %0 tile_sizes [4] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK: note: the tiles of a reduction cannot run at the same time
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @race(%x: memref<8xf32>, %sum: memref<f32>) {
    linalg.dot ins(%x, %x : memref<8xf32>, memref<8xf32>) outs(%sum : memref<f32>)
    return
  }
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.dot"]} in %root : (!op) -> !op
    %1:2 = transform.structured.tile_using_forall %0 num_threads [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK: note: its operands are not all in the order of its loops
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @transposition(%x: memref<4x4xf32>, %y: memref<4x4xf32>) {
    linalg.transpose ins(%x : memref<4x4xf32>) outs(%y : memref<4x4xf32>) permutation = [1, 0]
    return
  }
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.transpose"]} in %root : (!op) -> !op
    %1 = transform.structured.flatten_elementwise %0 : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK: note: the loop does not write each element of that result once
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @unfinished(%x: tensor<8xf32>, %sum: tensor<f32>) {
    %0 = linalg.dot ins(%x, %x : tensor<8xf32>, tensor<8xf32>) outs(%sum : tensor<f32>) -> tensor<f32>
    %1 = linalg.sqrt ins(%0 : tensor<f32>) outs(%sum : tensor<f32>) -> tensor<f32>
    return
  }
  transform.named_sequence @__transform_main(%root: !op) {
    %dot = transform.structured.match ops{["linalg.dot"]} in %root : (!op) -> !op
    %sqrt = transform.structured.match ops{["linalg.sqrt"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_for %dot tile_sizes [4] : (!op) -> (!op, !op)
    %0 = transform.structured.fuse_consumer %sqrt into %loop : (!op, !op) -> !op
    transform.yield
  }
}
