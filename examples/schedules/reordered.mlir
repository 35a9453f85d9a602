// The innermost loop runs along the rows of %b and %c.
!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %generic = transform.structured.generalize %matmul : (!op) -> !op
    %ikj = transform.structured.interchange %generic iterator_interchange = [0, 2, 1] : (!op) -> !op
    transform.yield
  }
}
