// RUN: pyopt %s --transform-preload-library=transform-library-paths=%S/Inputs/library.mlir \
// RUN:   --transform-interpreter="entry-point=go debug-payload-root-tag=here debug-bind-trailing-args=func.return,#7" | FileCheck %s

// CHECK: func.func @f() attributes {from_library, transform.target_tag = "here"}
// CHECK-NEXT: return {number = 7 : i64}
// CHECK: transform.named_sequence private @helper_0()
func.func @f() attributes {transform.target_tag = "here"} {
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence private @mark(!transform.any_op {transform.readonly})
  transform.named_sequence private @helper() {
    transform.yield
  }
  transform.named_sequence @go(%root: !transform.any_op, %ops: !transform.any_op, %n: !transform.param<i64>) {
    transform.include @mark failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.annotate %ops "number" = %n : !transform.any_op, !transform.param<i64>
    transform.yield
  }
}
