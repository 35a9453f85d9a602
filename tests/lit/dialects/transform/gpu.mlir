// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

module attributes {transform.with_named_sequence} {
  transform.named_sequence @map(%f: !transform.any_op) {
    // CHECK: transform.gpu.map_forall_to_blocks %arg0 generate_gpu_launch
    %l = transform.gpu.map_forall_to_blocks %f generate_gpu_launch : (!transform.any_op) -> !transform.any_op
    // CHECK: transform.gpu.map_nested_forall_to_threads %0 block_dims = [32, 2, 1]
    %t = transform.gpu.map_nested_forall_to_threads %l block_dims = [32, 2, 1] : (!transform.any_op) -> !transform.any_op
    // CHECK: transform.structured.gpu.map_copy_to_threads %1 total_num_threads = 32 desired_bit_alignment = 128
    %loop, %tile = transform.structured.gpu.map_copy_to_threads %t total_num_threads = 32 desired_bit_alignment = 128
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    // CHECK: transform.apply_patterns.gpu.eliminate_barriers
    transform.apply_patterns to %loop { transform.apply_patterns.gpu.eliminate_barriers } : !transform.any_op
    transform.yield
  }
}
