// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @f(%n: index, %c: i1) {
  // expected-error @+1 {{different number of region iter_args and yielded values: 1 != 2}}
  %r = scf.for %i = %n to %n step %n iter_args(%a = %n) -> index { scf.yield %a, %a : index, index }
  return
}

// -----

func.func @f(%n: index, %c: i1) {
  // expected-error @+1 {{0-th region iter_arg and 0-th yielded value have different type: 'index' != 'i1'}}
  %r = scf.for %i = %n to %n step %n iter_args(%a = %n) -> index { scf.yield %c : i1 }
  return
}

// -----

func.func @f(%n: index, %c: i1) {
  // expected-error @+1 {{mismatch in number of loop-carried values and defined values}}
  %r = scf.for %i = %n to %n step %n iter_args(%a = %n) -> (index, i1) {}
  return
}

// -----

func.func @f(%n: index, %c: i1) {
  // expected-error @+1 {{expected induction variable to be same type as bounds and step}}
  "scf.for"(%n, %n, %n) ({ ^bb0(%i: i32): scf.yield }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%n: index, %c: i1) {
  // expected-error @+1 {{must have an else block if defining values}}
  %r = scf.if %c -> i1 { scf.yield %c : i1 }
  return
}

// -----

func.func @f(%n: index, %c: i1) {
  // expected-error @+1 {{region needs to have at least one block}}
  scf.execute_region {}
  return
}

// -----

func.func @f(%n: index, %c: i1) {
  // expected-error @+1 {{has duplicate case value: 1}}
  scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default {}
  return
}

// -----

func.func @f(%n: index, %c: i1) {
  // expected-error @+1 {{expected as many input types as operands (expected 1 got 0)}}
  scf.while (%a = %n) : () -> () {} do {}
  return
}

// -----

func.func @f(%n: index, %c: i1) {
  // expected-error @+1 {{expects number of results: 1 to be the same as number of reductions: 0}}
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%c) -> i1 {}
  return
}

// -----

func.func @f(%n: index, %c: i1) {
  // expected-error @+1 {{must have type 'i1' (the type of the reduction inputs)}}
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%c) -> i1 { scf.reduce(%c : i1) { ^bb0(%a: i1, %b: i1): scf.reduce.return %n : index } }
  return
}

// -----

func.func @f(%n: index, %c: i1) {
  // expected-error @+1 {{expected 1 upper bound values, got 2}}
  scf.forall (%i) in (1, 2) {}
  return
}

// -----

func.func @f(%n: index, %c: i1) {
  // expected-error @+1 {{expected only ParallelCombiningOpInterface ops}}
  scf.forall (%i) in (2) { scf.forall.in_parallel { %x = arith.addi %i, %i : index } }
  return
}

// -----

func.func @f(%n: index, %c: i1) {
  // expected-error @+1 {{from Operation scf.yield to parent: successor operand type #0 'index' should match successor input type #0 'i1'}}
  %r = scf.if %c -> i1 {
    // expected-note @+1 {{region branch point}}
    scf.yield %n : index
  } else {
    scf.yield %c : i1
  }
  return
}
