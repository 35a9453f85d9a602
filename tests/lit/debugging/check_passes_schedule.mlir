// RUN: not pyopt %s --load-pass-plugin=%S/../passes/transform/Inputs/steps.py --transform-interpreter \
// RUN:   --check-passes --check-passes-reproducer=%t.mlir 2>&1 | FileCheck %s
// RUN: not pyopt %t.mlir --load-pass-plugin=%S/../passes/transform/Inputs/steps.py --run-reproducer \
// RUN:   --check-passes --check-passes-reproducer=/dev/null 2>&1 | FileCheck %s --check-prefix=AGAIN

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @f(%a: i32, %b: i32) -> i32 {
    %0 = arith.muli %a, %b : i32
    %1 = arith.subi %0, %b : i32
    return %1 : i32
  }
  transform.named_sequence @__transform_main(%root: !op) {
    %product = transform.structured.match ops{["arith.muli"]} in %root : (!op) -> !op
    %0 = transform.my.swap %product : (!op) -> !op
    %difference = transform.structured.match ops{["arith.subi"]} in %root : (!op) -> !op
    // CHECK: error: transform.my.swap at {{.*}}.mlir:19 changed what @f does
    // AGAIN: error: transform.my.swap at {{.*}} changed what @f does
    %1 = transform.my.swap %difference : (!op) -> !op
    transform.yield
  }
}
