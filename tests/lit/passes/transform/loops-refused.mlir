// RUN: not pyopt %s --split-input-file --transform-interpreter 2>&1 | FileCheck %s

// Each iteration reads what the one before has written.
// CHECK: error: failed to apply
// CHECK: note: it would reverse a dependence
func.func @recurrence(%m: memref<16xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c1 {
    %x = memref.load %m[%i] : memref<16xi32>
    %j = arith.addi %i, %c1 : index
    %y = arith.addi %x, %x : i32
    memref.store %y, %m[%j] : memref<16xi32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.pipeline %loop {iteration_interval = 1, read_latency = 3} : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: error: op failed to multibuffer
func.func @accumulates(%n: index) {
  %m = memref.alloc() : memref<4xindex>
  scf.for %i = %n to %n step %n {
    memref.store %i, %m[%i] : memref<4xindex>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %m = transform.structured.match ops{["memref.alloc"]} in %root : (!transform.any_op) -> !transform.op<"memref.alloc">
    transform.memref.multibuffer %m {factor = 2} : (!transform.op<"memref.alloc">) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: error: non-deterministic choice "size" is only resolved

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.tune.knob<"size"> options = [2, 4] -> !transform.any_param
    transform.yield
  }
}

// -----

// CHECK: error: the transform failed to simplify any of the target operations
func.func @undecided(%a: index, %b: index) -> index {
  %0 = affine.min affine_map<()[s0, s1] -> (s1, s0)>()[%a, %b]
  return %0 : index
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %0 = transform.structured.match ops{["affine.min"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.affine.simplify_min_max_affine_ops %0 : !transform.any_op
    transform.yield
  }
}
