// RUN: pyopt %s | pyopt --transform-interpreter | FileCheck %s

// CHECK: arith.constant {found} 1 : i32
// CHECK: arith.constant 1 : i8
// CHECK: arith.addi %c1_i32, %c1_i32 : i32
func.func @f() {
  %0 = arith.constant 1 : i32
  %1 = arith.constant 1 : i8
  %2 = arith.addi %0, %0 : i32
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.irdl.collect_matching in %root : (!transform.any_op) -> !transform.any_op {
      irdl.dialect @any {
        irdl.operation @source {
          %word = irdl.is i32
          irdl.results(value: %word)
        }
      }
    }
    transform.annotate %0 "found" : !transform.any_op
    transform.yield
  }
}
