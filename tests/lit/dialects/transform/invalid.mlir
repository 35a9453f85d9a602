// RUN: pyopt %s --split-input-file --verify-diagnostics

// expected-note @+1 {{symbol table operation}}
module {
  // expected-error @+1 {{expects the parent symbol table to have the 'transform.with_named_sequence' attribute}}
  transform.named_sequence @f() {
    transform.yield
  }
}

// -----
module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{recursion not allowed in named sequences}}
  transform.named_sequence @f() {
    transform.include @f failures(propagate) () : () -> ()
    transform.yield
  }
}

// -----
module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{argument #0 is consumed in the body but is not marked as such}}
  transform.named_sequence @f(%op: !transform.any_op {transform.readonly}) {
    %0 = transform.apply_registered_pass "cse" to %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----
module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{must provide consumed/readonly status for arguments of external or called ops}}
  transform.named_sequence private @f(!transform.any_op)
}

// -----
// expected-error @+1 {{block argument #0 has more than one potential consumer}}
transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-note @+1 {{used here as operand #0}}
  %0 = apply_registered_pass "cse" to %op : (!transform.any_op) -> !transform.any_op
  // expected-note @+1 {{used here as operand #0}}
  %1 = apply_registered_pass "cse" to %op : (!transform.any_op) -> !transform.any_op
}

// -----
transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @+1 {{expected children ops to implement PatternDescriptorOpInterface}}
  apply_patterns to %op {
    // expected-note @+1 {{op without interface}}
    transform.print
  } : !transform.any_op
}

// -----
// expected-error @+1 {{only supports integer types with width <=64}}
!t = !transform.param<f32>
