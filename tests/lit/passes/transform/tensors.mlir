// RUN: pyopt %s --split-input-file --mlir-print-op-generic | pyopt --split-input-file --transform-interpreter --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --split-input-file | pyopt --split-input-file -o /dev/null

// CHECK-LABEL: @merge
// CHECK: extract_slice %arg0[%{{.*}}, 5] [2, 3] [1, 2] : tensor<?x32xf32> to tensor<2x3xf32>
// CHECK: insert_slice %arg2 into %arg0[0, 0] [1, 4] [1, 1] : tensor<4xf32> into
func.func @merge(%t: tensor<?x32xf32>, %i: index, %v: tensor<4xf32>, %w: tensor<1x4xf32>) -> (tensor<2x3xf32>, tensor<?x32xf32>) {
  %0 = tensor.extract_slice %t[%i, 1] [8, 8] [1, 2] : tensor<?x32xf32> to tensor<8x8xf32>
  %1 = tensor.extract_slice %0[3, 2] [2, 3] [1, 1] : tensor<8x8xf32> to tensor<2x3xf32>
  %2 = tensor.insert_slice %v into %w[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
  %3 = tensor.insert_slice %2 into %t[0, 0] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<?x32xf32>
  return %1, %3 : tensor<2x3xf32>, tensor<?x32xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.merge_consecutive_insert_extract_slice
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @ranks
// CHECK-NEXT: extract_slice %arg0[1, 0] [2, 4] [1, 1] : tensor<8x4xf32> to tensor<2x4xf32>
// CHECK-NEXT: extract_slice %arg1[0, 1, 0] [1, 1, 4] [1, 1, 1] : tensor<2x2x4xf32> to tensor<1x4xf32>
func.func @ranks(%t: tensor<8x4xf32>, %u: tensor<2x2x4xf32>) -> (tensor<2x4xf32>, tensor<1x4xf32>) {
  %e = tensor.empty() : tensor<1x8x4xf32>
  %0 = tensor.insert_slice %t into %e[0, 0, 0] [1, 8, 4] [1, 1, 1] : tensor<8x4xf32> into tensor<1x8x4xf32>
  %1 = tensor.extract_slice %0[0, 1, 0] [1, 2, 4] [1, 1, 1] : tensor<1x8x4xf32> to tensor<2x4xf32>
  %2 = tensor.extract_slice %u[0, 1, 0] [1, 1, 4] [1, 1, 1] : tensor<2x2x4xf32> to tensor<4xf32>
  %f = tensor.empty() : tensor<1x4xf32>
  %3 = tensor.insert_slice %2 into %f[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
  return %1, %3 : tensor<2x4xf32>, tensor<1x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @reshapes
// CHECK-NEXT: extract_slice %arg0[1, 0] [1, 4] [1, 1] : tensor<8x4xf32> to tensor<1x4xf32>
// CHECK-NEXT: extract_slice %arg0[2, 0] [1, 4] [1, 1] : tensor<8x4xf32> to tensor<4xf32>
// CHECK-NEXT: insert_slice %arg1 into
// CHECK-NEXT: insert_slice %arg2 into
func.func @reshapes(%t: tensor<8x4xf32>, %w: tensor<1x4xf32>, %v: tensor<4xf32>) -> (tensor<1x4xf32>, tensor<4xf32>, tensor<8x4xf32>) {
  %0 = tensor.extract_slice %t[1, 0] [1, 4] [1, 1] : tensor<8x4xf32> to tensor<4xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [1, 4] : tensor<4xf32> into tensor<1x4xf32>
  %2 = tensor.extract_slice %t[2, 0] [1, 4] [1, 1] : tensor<8x4xf32> to tensor<1x4xf32>
  %3 = tensor.collapse_shape %2 [[0, 1]] : tensor<1x4xf32> into tensor<4xf32>
  %4 = tensor.collapse_shape %w [[0, 1]] : tensor<1x4xf32> into tensor<4xf32>
  %5 = tensor.insert_slice %4 into %t[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x4xf32>
  %6 = tensor.expand_shape %v [[0, 1]] output_shape [1, 4] : tensor<4xf32> into tensor<1x4xf32>
  %7 = tensor.insert_slice %6 into %5[1, 0] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<8x4xf32>
  return %1, %3, %7 : tensor<1x4xf32>, tensor<4xf32>, tensor<8x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.reassociative_reshape_folding
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @bubble
// CHECK: affine.linearize_index disjoint [%arg2, %c1, %c0] by (2, 3, 10)
// CHECK: tensor<60xf32> to tensor<20xf32>
// CHECK: tensor<2x3x10xf32> to tensor<1x2x5xf32>
// CHECK: extract_slice %arg1[1, 0, 0] [1, 2, 10] [1, 1, 1]
// CHECK: [8] [5] [1] : tensor<60xf32> to tensor<5xf32>
func.func @bubble(%t: tensor<60xf32>, %u: tensor<2x3x10xf32>, %i: index) -> (tensor<1x2x10xf32>, tensor<1x2x5xf32>, tensor<20xf32>, tensor<5xf32>) {
  %0 = tensor.expand_shape %t [[0, 1, 2]] output_shape [2, 3, 10] : tensor<60xf32> into tensor<2x3x10xf32>
  %1 = tensor.extract_slice %0[%i, 1, 0] [1, 2, 10] [1, 1, 1] : tensor<2x3x10xf32> to tensor<1x2x10xf32>
  %2 = tensor.extract_slice %0[0, 0, 0] [1, 2, 5] [1, 1, 1] : tensor<2x3x10xf32> to tensor<1x2x5xf32>
  %3 = tensor.collapse_shape %u [[0, 1, 2]] : tensor<2x3x10xf32> into tensor<60xf32>
  %4 = tensor.extract_slice %3[30] [20] [1] : tensor<60xf32> to tensor<20xf32>
  %5 = tensor.extract_slice %3[8] [5] [1] : tensor<60xf32> to tensor<5xf32>
  return %1, %2, %4, %5 : tensor<1x2x10xf32>, tensor<1x2x5xf32>, tensor<20xf32>, tensor<5xf32>
}

// CHECK-LABEL: @to_end_of_row
func.func @to_end_of_row(%u: tensor<6x10xf32>, %w: tensor<1x?xf32>, %i: index) -> (tensor<5xf32>, tensor<?xf32>) {
  %0 = tensor.collapse_shape %u [[0, 1]] : tensor<6x10xf32> into tensor<60xf32>
  %1 = tensor.extract_slice %0[15] [5] [1] : tensor<60xf32> to tensor<5xf32>
  // CHECK: extract_slice %arg1[0, 1] [1, %arg2] [1, 1]
  %2 = tensor.collapse_shape %w [[0, 1]] : tensor<1x?xf32> into tensor<?xf32>
  %3 = tensor.extract_slice %2[1] [%i] [1] : tensor<?xf32> to tensor<?xf32>
  return %1, %3 : tensor<5xf32>, tensor<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.bubble_up_extract_slice
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @creation
// CHECK-DAG: dense<[0, 1, 2, 0, 0]>
// CHECK-DAG: dense<0> : tensor<3xi32>
// CHECK: insert_slice %arg0 into %{{.*}}[0] [%dim] [1]
// CHECK: insert_slice %{{.*}}[%dim] [5] [1]
// CHECK: tensor.empty() : tensor<2xi32>
// CHECK: tensor<9xi32> to tensor<2xi32>
func.func @creation(%t: tensor<?xi32>) -> (tensor<?xi32>, tensor<3xi32>, tensor<2xi32>, tensor<2xi32>, tensor<9xi32>) {
  %zero = arith.constant 0 : i32
  %k = arith.constant dense<[1, 2]> : tensor<2xi32>
  %0 = tensor.pad %k low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %zero : i32
  } : tensor<2xi32> to tensor<5xi32>
  %1 = tensor.concat dim(0) %t, %0 : (tensor<?xi32>, tensor<5xi32>) -> tensor<?xi32>
  %2 = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %zero : i32
  } : tensor<3xi32>
  %e = tensor.empty() : tensor<8xi32>
  %3 = tensor.extract_slice %e[0] [2] [1] : tensor<8xi32> to tensor<2xi32>
  %shared = tensor.empty() : tensor<9xi32>
  %4 = tensor.extract_slice %shared[0] [2] [1] : tensor<9xi32> to tensor<2xi32>
  return %1, %2, %3, %4, %shared : tensor<?xi32>, tensor<3xi32>, tensor<2xi32>, tensor<2xi32>, tensor<9xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.decompose_concat
      transform.apply_patterns.tensor.rewrite_as_constant
      transform.apply_patterns.tensor.fold_tensor_empty {fold_single_use_only = true}
      transform.apply_patterns.tensor.fold_tensor_subset_ops
      transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @independent
// CHECK: tensor.pad %arg0 low[%{{.*}}] high[2]
// CHECK: extract_slice %padded
// CHECK: %[[ALL:.*]] = tensor.empty(
// CHECK: extract_slice %[[ALL]][0] [%arg3] [1]
func.func private @use(tensor<?xf32>, tensor<?xf32>)
func.func @independent(%t: tensor<4xf32>, %n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %0 = tensor.pad %t low[%i] high[2] {
    ^bb0(%j: index):
      tensor.yield %x : f32
    } : tensor<4xf32> to tensor<?xf32>
    %1 = tensor.empty(%i) : tensor<?xf32>
    func.call @use(%0, %1) : (tensor<?xf32>, tensor<?xf32>) -> ()
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
    %empty = transform.structured.match ops{["tensor.empty"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.tensor.make_loop_independent %pad {num_loops = 1} : (!transform.any_op) -> !transform.any_op
    transform.tensor.make_loop_independent %empty {num_loops = 1} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @bufferize(%arg0: memref<4xf32>
// CHECK: memref.alloc
// CHECK: linalg.copy
func.func @bufferize(%t: tensor<4xf32>, %x: f32, %i: index) -> (tensor<4xf32>, f32, f32) {
  %0 = tensor.insert %x into %t[%i] : tensor<4xf32>
  %1 = tensor.extract %t[%i] : tensor<4xf32>
  %e = tensor.empty() : tensor<2xf32>
  %2 = tensor.extract %e[%i] : tensor<2xf32>
  return %0, %1, %2 : tensor<4xf32>, f32, f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    transform.bufferization.eliminate_empty_tensors %root : !transform.any_op
    %e = transform.structured.match ops{["tensor.empty"]} in %root : (!transform.any_op) -> !transform.op<"tensor.empty">
    transform.bufferization.empty_tensor_to_alloc_tensor %e : (!transform.op<"tensor.empty">) -> !transform.op<"bufferization.alloc_tensor">
    %new = transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %root {bufferize_function_boundaries = true, memcpy_op = "linalg.copy"} : (!transform.any_op) -> !transform.any_op
    transform.bufferization.buffer_loop_hoisting %new : !transform.any_op
    transform.yield
  }
}
