// RUN: pyopt %s --cse --cse --mlir-print-ir-diff -o /dev/null 2>&1 | FileCheck %s
// The values after the one that goes keep their names, so their lines do not show.
// CHECK: IR Diff After CSE (cse) //
// CHECK-NEXT: @@ in @chain
// CHECK: {{^}}- %1 = arith.addi %arg0, %arg0 : i32
// CHECK-NEXT: {{^}}- %2 = arith.muli %0, %1 : i32
// CHECK-NEXT: {{^}}+ %2 = arith.muli %0, %0 : i32
// CHECK-NOT: {{^[-+]}}
// CHECK: IR Diff After CSE (cse): no change

// RUN: pyopt %s -p 'builtin.module(func.func(cse,loop-invariant-code-motion),convert-arith-to-llvm)' \
// RUN:   --mlir-print-ir-diff -o /dev/null 2>&1 | FileCheck %s --check-prefix=NESTED
// NESTED: (cse) ('func.func' operation: @chain) //
// NESTED: (loop-invariant-code-motion) ('func.func' operation: @chain): no change
// NESTED: (loop-invariant-code-motion) ('func.func' operation: @loop) //
// NESTED: %0:2 = scf.for
// A replacement takes the name of what it replaces.
// NESTED: (convert-arith-to-llvm)
// NESTED: {{^}}- %4 = arith.subi %3, %arg0 : i32
// NESTED: {{^}}+ %4 = llvm.sub %3, %arg0 : i32
// NESTED-NEXT: {{^}} return {erase} %4 : i32

// The passes that a pass runs get diffs of their own, and the output is as without the flags.
// RUN: pyopt %s --inline --lower-to-llvm --mlir-print-debuginfo -o %t --mlir-print-ir-diff \
// RUN:   --html-report=%t.html 2>&1 | FileCheck %s --check-prefix=INNER
// RUN: pyopt %s --inline --lower-to-llvm --mlir-print-debuginfo | diff - %t
// INNER-NOT: (canonicalize)
// INNER: (inline)
// INNER: (convert-scf-to-cf)
// INNER: {{^}}+ cf.br ^bb1(
// INNER-NOT: (lower-to-llvm)

// RUN: not pyopt %s --load-pass-plugin=%S/Inputs/sabotage.py --sabotage --mlir-print-ir-diff 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FAILED
// FAILED: IR Diff After Sabotage Failed (sabotage)
// FAILED: error:

func.func @chain(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %x, %x : i32
  %c = arith.muli %a, %b : i32
  %d = arith.xori %c, %x : i32
  %e = arith.subi %d, %x : i32
  return {erase} %e : i32
}

func.func @loop(%m: index, %n: index, %x: i32) -> i32 {
  %r:2 = scf.for %i = %m to %n step %m iter_args(%a = %x, %b = %x) -> (i32, i32) {
    %y = arith.muli %x, %x : i32
    %z = func.call @chain(%a) : (i32) -> i32
    scf.yield %y, %z : i32, i32
  }
  return %r#1 : i32
}
