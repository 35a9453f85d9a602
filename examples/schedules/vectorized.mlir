// Each step of k updates a whole block, as vectors.
!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %block, %j, %i = transform.structured.tile_using_for %matmul
      tile_sizes [6, 16, 0] interchange = [1, 0] : (!op) -> (!op, !op, !op)
    %tile, %k = transform.structured.tile_using_for %block
      tile_sizes [0, 0, 1] : (!op) -> (!op, !op)
    transform.structured.vectorize %tile {create_named_contraction} : !op
    %function = transform.get_parent_op %k {op_name = "func.func"} : (!op) -> !op
    transform.apply_patterns to %function {
      transform.apply_patterns.canonicalization
      transform.apply_patterns.tensor.fold_tensor_subset_ops
      transform.apply_patterns.vector.lower_contraction lowering_strategy = outerproduct
    } : !op
    transform.yield
  }
}
