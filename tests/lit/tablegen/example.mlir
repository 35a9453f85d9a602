// RUN: cd %root/examples/tablegen
// RUN: not pyopt --load-dialect-plugin=MyOps.td %s 2>&1 | FileCheck %s
// RUN: pyopt --load-dialect-plugin=MyOps.td --load-pass-plugin=lower.py sum.mlir --cse --lower-my \
// RUN:   | FileCheck %s --check-prefix=LOWERED

// LOWERED: %0 = arith.addi %c10_i32, %c10_i32 : i32
// LOWERED-NEXT: %1 = arith.addi %0, %0 : i32

func.func @mismatched(%a: i32, %b: i64) {
  // CHECK: error: 'my.add' op failed to verify that all of {lhs, rhs, result} have same type
  %0 = "my.add"(%a, %b) : (i32, i64) -> i32
  return
}
