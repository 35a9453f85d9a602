// RUN: pyopt %s --transform-interpreter --split-input-file --verify-diagnostics

!op = !transform.any_op
// expected-note @+1 {{ancestor payload op}}
func.func @nested_handle() {
  // expected-note @+1 {{nested payload op}}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_return(%op: !op {transform.readonly}) -> !op {
    transform.match.operation_name %op ["func.return"] : !op
    transform.yield %op : !op
  }
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-note @+1 {{handle to invalidated ops}}
    %return = transform.collect_matching @is_return in %root : (!op) -> !op
    %function = transform.get_parent_op %return : (!op) -> !op
    // expected-note @+1 {{invalidated by this transform op that consumes its operand #0}}
    %new = transform.apply_registered_pass "cse" to %function : (!op) -> !op
    // expected-error @+1 {{op uses a handle invalidated by a previously executed transform op}}
    transform.annotate %return "late" : !op
    transform.yield
  }
}

// -----
!op = !transform.any_op
// expected-remark @+1 {{went on}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%op: !op):
      transform.match.operation_empty %op : !op
      transform.debug.emit_remark_at %op, "went on" : !op
    }
    // expected-error @+1 {{wrong operation name}}
    transform.match.operation_name %root ["func.func"] : !op
    transform.debug.emit_remark_at %root, "not reached" : !op
    transform.yield
  }
}

// -----
// expected-note @+1 {{target payload op}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{cannot apply transform to itself (or one of its ancestors)}}
    transform.apply_cse to %root : !transform.any_op
    transform.yield
  }
}

// -----
// expected-note @+1 {{payload operation}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{incompatible payload operation name expected scf.for vs builtin.module}}
    %loop = transform.cast %root : !transform.any_op to !transform.op<"scf.for">
    transform.yield
  }
}

// -----
// expected-error @+1 {{could not find a nested named sequence with name: __transform_main}}
module {}
