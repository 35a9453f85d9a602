// RUN: pyopt %s | pyopt | FileCheck %s

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  transform.apply_patterns to %op {
    // CHECK: apply_patterns.vector.cast_away_vector_leading_one_dim
    transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    // CHECK: apply_patterns.vector.rank_reducing_subview_patterns
    transform.apply_patterns.vector.rank_reducing_subview_patterns
    // CHECK: apply_patterns.vector.drop_unit_dims_with_shape_cast
    transform.apply_patterns.vector.drop_unit_dims_with_shape_cast
    // CHECK: apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops
    transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops
    // CHECK: apply_patterns.vector.transfer_permutation_patterns
    transform.apply_patterns.vector.transfer_permutation_patterns
    // CHECK: apply_patterns.vector.lower_bitcast
    transform.apply_patterns.vector.lower_bitcast
    // CHECK: apply_patterns.vector.lower_broadcast
    transform.apply_patterns.vector.lower_broadcast
    // CHECK: apply_patterns.vector.lower_create_mask
    transform.apply_patterns.vector.lower_create_mask
    // CHECK: apply_patterns.vector.lower_masks
    transform.apply_patterns.vector.lower_masks
    // CHECK: apply_patterns.vector.lower_masked_transfers
    transform.apply_patterns.vector.lower_masked_transfers
    // CHECK: apply_patterns.vector.materialize_masks
    transform.apply_patterns.vector.materialize_masks
    // CHECK: apply_patterns.vector.lower_outerproduct
    transform.apply_patterns.vector.lower_outerproduct
    // CHECK: apply_patterns.vector.lower_gather
    transform.apply_patterns.vector.lower_gather
    // CHECK: apply_patterns.vector.unroll_from_elements
    transform.apply_patterns.vector.unroll_from_elements
    // CHECK: apply_patterns.vector.unroll_to_elements
    transform.apply_patterns.vector.unroll_to_elements
    // CHECK: apply_patterns.vector.lower_scan
    transform.apply_patterns.vector.lower_scan
    // CHECK: apply_patterns.vector.lower_shape_cast
    transform.apply_patterns.vector.lower_shape_cast
    // CHECK: apply_patterns.vector.lower_interleave
    transform.apply_patterns.vector.lower_interleave
    // CHECK: apply_patterns.vector.interleave_to_shuffle
    transform.apply_patterns.vector.interleave_to_shuffle
    // CHECK: apply_patterns.vector.rewrite_narrow_types
    transform.apply_patterns.vector.rewrite_narrow_types
    // CHECK: apply_patterns.vector.fold_arith_extension
    transform.apply_patterns.vector.fold_arith_extension
    // CHECK: apply_patterns.vector.elementwise_to_vector
    transform.apply_patterns.vector.elementwise_to_vector
    // CHECK: apply_patterns.vector.reduction_to_contract
    transform.apply_patterns.vector.reduction_to_contract
    // CHECK: apply_patterns.vector.sink_ops
    transform.apply_patterns.vector.sink_ops
    // CHECK: apply_patterns.vector.sink_mem_ops
    transform.apply_patterns.vector.sink_mem_ops
    // CHECK: apply_patterns.vector.lower_contraction
    transform.apply_patterns.vector.lower_contraction
    // CHECK: apply_patterns.vector.lower_contraction lowering_strategy = dot
    transform.apply_patterns.vector.lower_contraction lowering_strategy = dot
    // CHECK: apply_patterns.vector.lower_multi_reduction lowering_strategy = innerreduction
    transform.apply_patterns.vector.lower_multi_reduction lowering_strategy = innerreduction
    // CHECK: apply_patterns.vector.lower_transpose lowering_strategy = shuffle_1d avx2_lowering_strategy = true
    transform.apply_patterns.vector.lower_transpose lowering_strategy = shuffle_1d avx2_lowering_strategy = true
    // CHECK: apply_patterns.vector.lower_transfer max_transfer_rank = 2
    transform.apply_patterns.vector.lower_transfer max_transfer_rank = 2
    // CHECK: apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "vector-transfer"
    transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "vector-transfer"
    // CHECK: apply_patterns.vector.transfer_to_scf max_transfer_rank = 2 full_unroll = true
    transform.apply_patterns.vector.transfer_to_scf max_transfer_rank = 2 full_unroll = true
    // CHECK: apply_patterns.linalg.pad_vectorization
    transform.apply_patterns.linalg.pad_vectorization
  } : !transform.any_op
  %size = transform.param.constant 4 : i64 -> !transform.param<i64>
  // CHECK: vectorize_children_and_apply_patterns %{{.*}} {vectorize_padding}
  %0 = transform.structured.vectorize_children_and_apply_patterns %op {vectorize_padding} : (!transform.any_op) -> !transform.any_op
  // CHECK: hoist_redundant_vector_transfers %{{.*}} {verify_non_zero_trip}
  %1 = transform.structured.hoist_redundant_vector_transfers %0 {verify_non_zero_trip} : (!transform.any_op) -> !transform.any_op
  // CHECK: hoist_redundant_vector_broadcasts
  %2 = transform.structured.hoist_redundant_vector_broadcasts %1 : (!transform.any_op) -> !transform.any_op
  // CHECK: vectorize %{{.*}} vector_sizes [%{{.*}}, [8], 2] {vectorize_nd_extract} : !transform.any_op, !transform.param<i64>
  transform.structured.vectorize %2 vector_sizes [%size, [8], 2] {vectorize_nd_extract} : !transform.any_op, !transform.param<i64>
}

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  transform.apply_conversion_patterns to %op {
    // CHECK: vector_to_llvm {reassociate_fp_reductions = true}
    transform.apply_conversion_patterns.vector.vector_to_llvm {reassociate_fp_reductions = true}
  } : !transform.any_op
}
