// RUN: pyopt %s --mlir-print-op-generic | pyopt --transform-interpreter --test-transform-dialect-erase-schedule | FileCheck %s

!op = !transform.any_op

// The handle to both additions follows the second one to the first.
// CHECK-LABEL: func.func @f
// CHECK-NEXT:    %c0 = arith.constant 0 : index
// CHECK-NEXT:    %0 = arith.addi %arg0, %arg0 {followed} : index
// CHECK-NEXT:    scf.for
// CHECK-NEXT:      memref.store %0, %arg1[%0]
// CHECK-NOT:   transform.named_sequence
func.func @f(%n: index, %m: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  scf.for %i = %c0 to %n step %n {
    %0 = arith.addi %n, %n : index
    %1 = arith.addi %n, %n : index
    %2 = arith.subi %1, %c0 : index
    %unused = arith.muli %i, %i : index
    memref.store %0, %m[%2] : memref<?xindex>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    transform.with_pdl_patterns %root : !op {
    ^bb0(%scope: !op):
      pdl.pattern @double : benefit(1) {
        %x = operand
        %t = type
        %op = operation "arith.addi"(%x, %x : !pdl.value, !pdl.value) -> (%t : !pdl.type)
        rewrite %op with "transform.dialect"
      }
      sequence %scope : !op failures(propagate) {
      ^bb0(%all: !op):
        %doubles = pdl_match @double in %all : (!op) -> !op
        %first, %second = split_handle %doubles : (!op) -> (!op, !op)
        %loop = get_parent_op %first : (!op) -> !op
        %function = get_parent_op %loop : (!op) -> !op
        apply_dce to %function : !op
        apply_licm to %loop : !op
        apply_cse to %function : !op
        apply_patterns to %function {
          transform.apply_patterns.canonicalization
        } {apply_cse} : !op
        annotate %second "followed" : !op
        %limit = transform.param.constant 3 -> !transform.any_param
        %new = apply_registered_pass "canonicalize" with options = {"top-down" = false, "max-iterations" = %limit} to %function : (!op, !transform.any_param) -> !op
        alternatives %new : !op {
        ^bb0(%copy: !op):
          transform.annotate %copy "abandoned" : !op
          transform.match.operation_empty %copy : !op
        }, {
        ^bb0(%copy: !op):
        }
      }
    }
    transform.yield
  }
}
