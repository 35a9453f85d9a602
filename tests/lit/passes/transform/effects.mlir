// RUN: pyopt %s --transform-infer-effects --transform-dialect-check-uses --canonicalize --verify-diagnostics | FileCheck %s

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // CHECK: @steps(%arg0: !transform.any_op {transform.consumed}, %arg1: !transform.any_op {transform.readonly})
  // CHECK-NEXT: apply_registered_pass "cse" to %arg0
  // CHECK-NEXT: transform.annotate %arg0
  // CHECK-NEXT: transform.annotate %arg1
  // expected-note @+1 {{allocated here}}
  transform.named_sequence @steps(%a: !op, %b: !op) {
    // expected-note @+1 {{freed here}}
    %0 = transform.apply_registered_pass "cse" to %a : (!op) -> !op
    // expected-warning @+1 {{operand #0 may be used after free}}
    transform.annotate %a "late" : !op
    %unused = transform.get_parent_op %b : (!op) -> !op
    %same = transform.merge_handles %b : !op
    transform.annotate %same "fine" : !op
    transform.yield
  }
}
