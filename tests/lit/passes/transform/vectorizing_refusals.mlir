// RUN: not pyopt %s --split-input-file --transform-interpreter 2>&1 | FileCheck %s

// CHECK: error: Attempted to vectorize, but failed
// CHECK: dimension 0 is dynamic, so it needs vector_sizes
func.func @dynamic(%a: memref<?xf32>) {
  linalg.exp ins(%a : memref<?xf32>) outs(%a : memref<?xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: error: Attempted to vectorize, but failed
// CHECK: dimension 0 has size 9; tile it to at most 4 first
func.func @too_long(%a: memref<9xf32>) {
  linalg.exp ins(%a : memref<9xf32>) outs(%a : memref<9xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    %size = transform.param.constant 4 : i64 -> !transform.param<i64>
    transform.structured.vectorize %op vector_sizes [%size] : !transform.any_op, !transform.param<i64>
    transform.yield
  }
}

// -----

// CHECK: error: Unsupported Op, cannot vectorize
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.structured.vectorize %root : !transform.any_op
    transform.yield
  }
}
