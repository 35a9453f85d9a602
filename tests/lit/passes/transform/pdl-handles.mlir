// RUN: pyopt %s --transform-interpreter 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WARNING < %t

// !pdl.operation is a handle to ops of any kind. An argument may claim more than it needs.
// CHECK: func.func private @f() attributes {seen}
// WARNING: warning: op argument #0 is not consumed in the body but is marked as consumed
func.func private @f()

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !pdl.operation {transform.consumed}) {
    %0 = transform.structured.match ops{["func.func"]} in %root : (!pdl.operation) -> !pdl.operation
    transform.annotate %0 "seen" : !pdl.operation
    transform.yield
  }
}
