// RUN: pyopt %s --allow-unregistered-dialect --loop-invariant-code-motion | FileCheck %s --check-prefix=HOIST
// RUN: pyopt %s --allow-unregistered-dialect --control-flow-sink | FileCheck %s --check-prefix=SINK

// HOIST-LABEL: @nest
// HOIST-NEXT: arith.muli
// HOIST-NEXT: scf.if
// HOIST:      scf.for
// HOIST-NEXT:   arith.subi
// HOIST-NEXT:   scf.for
// HOIST-NEXT:     arith.divui
// HOIST-NEXT:     "t.work"
func.func @nest(%n: index, %c: i1) {
  scf.for %i = %n to %n step %n {
    scf.for %j = %n to %n step %n {
      %square = arith.muli %n, %n : index
      %pick = scf.if %c -> index { scf.yield %square : index } else { scf.yield %n : index }
      %row = arith.subi %pick, %i : index
      %may_trap = arith.divui %square, %n : index
      "t.work"(%row, %may_trap, %j) : (index, index, index) -> ()
    }
  }
  return
}

// SINK-LABEL: @branches
// SINK-NEXT: "t.effect"
// SINK-NEXT: arith.subi
// SINK-NEXT: scf.if
// SINK-NEXT:   arith.addi
// SINK-NEXT:   arith.muli
func.func @branches(%x: i32, %c: i1) -> i32 {
  %effect = "t.effect"() : () -> i32
  %sum = arith.addi %x, %effect : i32
  %both = arith.subi %x, %x : i32
  %product = arith.muli %sum, %both : i32
  %r = scf.if %c -> i32 { scf.yield %product : i32 } else { scf.yield %both : i32 }
  return %r : i32
}
