// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @weights(%c: i1) {
  // expected-error @+1 {{expects number of branch weights to match number of successors: 1 vs 2}}
  cf.cond_br %c weights([1]), ^a, ^a
^a:
  return
}

// -----

func.func @zero_weights(%c: i1) {
  // expected-error @+1 {{branch weights cannot all be zero}}
  cf.cond_br %c weights([0, 0]), ^a, ^a
^a:
  return
}

// -----

func.func @no_default(%x: i32) {
  // expected-error @+1 {{expected 'default'}}
  cf.switch %x : i32, [1: ^a]
^a:
  return
}

// -----

func.func @case_type(%x: i32) {
  // expected-error @+1 {{'flag' type ('i32') should match case value type ('i8')}}
  "cf.switch"(%x)[^a, ^a] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^a:
  return
}
