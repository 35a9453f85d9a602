// RUN: pyopt %s --symbol-privatize=exclude=kept --topological-sort | FileCheck %s
// RUN: pyopt %s --composite-fixed-point-pass='pipeline=func.func(canonicalize{max-iterations=1 max-num-rewrites=1})' | FileCheck %s --check-prefix=FIXED
// RUN: pyopt %s --composite-fixed-point-pass='name=short max-iterations=1 pipeline=canonicalize' 2>&1 | FileCheck %s --check-prefix=SHORT

// CHECK:      %[[FIRST:.*]] = arith.constant 1
// CHECK-NEXT: func.func private @hidden
// CHECK:      func.func @kept
// CHECK:      arith.muli %[[FIRST]]
// CHECK-NEXT: arith.subi
// CHECK-NEXT: arith.addi
%third = arith.subi %cycle, %cycle : i32
%second = arith.muli %first, %first : i32
%cycle = arith.addi %third, %second : i32
%first = arith.constant 1 : i32

// FIXED-LABEL: @hidden
// FIXED-NEXT:  %c3_i32 = arith.constant 3
// FIXED-NEXT:  arith.addi %arg0, %c3_i32
// SHORT: warning: Composite pass "short"+ didn't converge in 1 iterations
func.func @hidden(%x: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %0 = arith.addi %x, %c1 : i32
  %1 = arith.addi %0, %c1 : i32
  %2 = arith.addi %1, %c1 : i32
  return %2 : i32
}

func.func @kept() {
  return
}
