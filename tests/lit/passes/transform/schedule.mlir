// RUN: pyrun %s --entry-point-result=f32 | FileCheck %s --check-prefix=RESULT
// RUN: pyopt %s --lower-to-llvm=explain -o /dev/null 2>&1 | FileCheck %s --check-prefix=ROUTE
// RUN: pyopt %s --transform-interpreter --apply-schedule | FileCheck %s --check-prefix=ONCE
// RUN: pyopt %s --transform-interpreter --mlir-print-ir-diff --mlir-print-ir-after-all \
// RUN:   --html-report=%t.html -o /dev/null 2>&1 | FileCheck %s --check-prefix=DIFF
// RUN: FileCheck %s --check-prefix=PAGE < %t.html
// RUN: pyopt %s --transform-interpreter --check-passes -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CHECKED

// RESULT: 6.000000e+00
// ROUTE: --apply-schedule
// ONCE: scf.for
// ONCE-NOT: {{scf.for|transform}}
// CHECKED-NOT: warning
// CHECKED: ran 1 function around 2 passes: no result changed
// PAGE: transform.structured.generalize
func.func @main() -> f32 {
  %x = arith.constant dense<[1.0, 2.0, 1.0]> : tensor<3xf32>
  %zero = arith.constant dense<0.0> : tensor<f32>
  %dot = linalg.dot ins(%x, %x : tensor<3xf32>, tensor<3xf32>) outs(%zero : tensor<f32>) -> tensor<f32>
  %sum = tensor.extract %dot[] : tensor<f32>
  return %sum : f32
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %dot = transform.structured.match ops{["linalg.dot"]} in %root : (!op) -> !op
    // DIFF-NOT: structured.match at
    // DIFF: IR Diff After transform.structured.tile_using_for at {{.*}}schedule.mlir:32 //
    // DIFF: + %{{.*}} = scf.for
    %tile, %loop = transform.structured.tile_using_for %dot tile_sizes [2] : (!op) -> (!op, !op)
    // DIFF-NOT: IR Dump
    // DIFF: IR Diff After transform.structured.generalize at
    // DIFF: - %{{.*}} = linalg.dot
    // DIFF: IR Dump After InterpreterPass
    %generic = transform.structured.generalize %tile : (!op) -> !op
    transform.yield
  }
}
