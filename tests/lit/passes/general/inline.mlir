// RUN: pyopt %s --inline | FileCheck %s
// RUN: pyopt %s --inline=default-pipeline= | FileCheck %s --check-prefix=PLAIN
// RUN: pyopt %s --inline='op-pipelines=func.func(cse)' | FileCheck %s --check-prefix=PLAIN
// RUN: pyopt %s --inline=inlining-threshold=0 | FileCheck %s --check-prefix=NONE
// RUN: pyopt %s --inline=max-iterations=1 | FileCheck %s --check-prefix=ONCE
// RUN: not pyopt %s --inline=default-pipeline=nothing 2>&1 | FileCheck %s --check-prefix=BAD

// BAD: error: {{.*}}'nothing' does not refer to a registered pass

// CHECK-NOT: @double
func.func private @double(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32
  return %sum : i32
}

// CHECK-LABEL: @folded
// CHECK-NEXT: arith.constant 6
// PLAIN-LABEL: @folded
// PLAIN-NEXT: arith.constant 3
// PLAIN-NEXT: arith.addi
// NONE: call @double
func.func @folded() -> i32 {
  %three = arith.constant 3 : i32
  %result = call @double(%three) : (i32) -> i32
  return %result : i32
}

func.func private @apply(%f: (i32) -> i32, %x: i32) -> i32 {
  %result = call_indirect %f(%x) : (i32) -> i32
  return %result : i32
}

// The second call only becomes direct once the first is inlined and simplified.
// CHECK-LABEL: @indirect
// CHECK-NEXT: arith.addi %arg0, %arg0
// ONCE-LABEL: @indirect
// ONCE: call_indirect
func.func @indirect(%x: i32) -> i32 {
  %f = constant @double : (i32) -> i32
  %result = call @apply(%f, %x) : ((i32) -> i32, i32) -> i32
  return %result : i32
}

func.func private @choose(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^same, ^square
^same:
  return %x : i32
^square:
  %square = arith.muli %x, %x : i32
  return %square : i32
}

// PLAIN-LABEL: @branches_in_loop
// PLAIN: ^bb1(%[[X:.*]]: i32):
// PLAIN-NEXT: cf.cond_br %arg0, ^bb2, ^bb3
// PLAIN: cf.br ^bb4(%[[X]] : i32)
// PLAIN: ^bb4(%[[Y:.*]]: i32):
// PLAIN-NEXT: cf.br ^bb1(%[[Y]] : i32)
func.func @branches_in_loop(%c: i1, %start: i32) {
  cf.br ^loop(%start : i32)
^loop(%x: i32):
  %y = call @choose(%c, %x) : (i1, i32) -> i32
  cf.br ^loop(%y : i32)
}

func.func private @forever() {
  call @forever() : () -> ()
  return
}

// CHECK-LABEL: @refused
// CHECK: call @choose
// CHECK: call @folded
// CHECK: call @forever
func.func @refused(%c: i1, %x: i32) {
  scf.if %c {
    %in_single_block = func.call @choose(%c, %x) : (i1, i32) -> i32
  }
  %marked = call @folded() {no_inline} : () -> i32
  call @forever() : () -> ()
  return
}
