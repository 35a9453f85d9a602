// Each step of k updates a whole block, as vectors.
!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %block, %j, %i = transform.structured.tile_using_for %matmul
      tile_sizes [6, 16, 0] interchange = [1, 0] : (!op) -> (!op, !op, !op)
    %tile, %k = transform.structured.tile_using_for %block
      tile_sizes [0, 0, 1] : (!op) -> (!op, !op)
    transform.structured.vectorize %tile : !op
    transform.yield
  }
}
