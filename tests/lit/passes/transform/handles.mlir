// RUN: pyopt %s --transform-interpreter --verify-diagnostics | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt --transform-interpreter 2>/dev/null | FileCheck %s

!op = !transform.any_op
!value = !transform.any_value
!int = !transform.param<i64>

// CHECK{LITERAL}: [[[ IR printer: last ]]]
// CHECK-NEXT: %1 = arith.muli %0, %0 : i32
// CHECK: func.func @f(%arg0: i32) -> i32 attributes {parent}
// CHECK-NEXT: arith.addi %arg0, %arg0 {count = 2 : i64, producer, type = i32} : i32
// CHECK-NEXT: arith.muli %0, %0 {consumer, count = 2 : i64, visited} : i32
// expected-remark @+2 {{operand}}
// expected-note @+1 {{value handle points to a block argument #0 in block #0 in region #0}}
func.func @f(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  // expected-remark @+1 {{copies: 4 : i64}}
  %1 = arith.muli %0, %0 : i32
  return %1 : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @arithmetic(%op: !op {transform.readonly}) -> !op {
    transform.match.operation_name %op ["arith.addi", "arith.muli"] : !op
    transform.yield %op : !op
  }
  transform.named_sequence @twice_used(%op: !op {transform.readonly}) -> !op {
    transform.match.operation_name %op ["arith.muli"] : !op
    %operands = transform.get_operand %op[all] : (!op) -> !value
    %count = transform.num_associations %operands : (!value) -> !int
    %two = transform.param.constant 2 : i64 -> !int
    transform.match.param.cmpi ge %count, %two : !int
    transform.yield %op : !op
  }
  transform.named_sequence @visit(%op: !op {transform.readonly}) -> !op {
    transform.annotate %op "visited" : !op
    transform.yield %op : !op
  }
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %both = transform.collect_matching @arithmetic in %root : (!op) -> !op
    %add, %mul = transform.split_handle %both : (!op) -> (!op, !op)
    transform.print %mul {name = "last"} : !op
    %count = transform.num_associations %both : (!op) -> !int
    transform.annotate %both "count" = %count : !op, !int
    %producer = transform.get_producer_of_operand %mul[1] : (!op) -> !op
    transform.annotate %producer "producer" : !op
    %consumers = transform.get_consumers_of_result %add[0] : (!op) -> !op
    transform.annotate %consumers "consumer" : !op
    %sum = transform.get_result %add[-1] : (!op) -> !value
    %type = transform.get_type elemental %sum : (!value) -> !transform.type
    %again = transform.get_defining_op %sum : (!value) -> !op
    transform.annotate %again "type" = %type : !op, !transform.type
    %operand = transform.get_operand %add[except(0)] : (!op) -> !value
    transform.debug.emit_remark_at %operand, "operand" : !value
    %copies = transform.replicate num(%both) %both : !op, !op
    %four = transform.num_associations %copies : (!op) -> !int
    transform.debug.emit_param_as_remark %four, "copies:" at %mul : !int, !op
    %none = transform.select "arith.subi" in %both : (!op) -> !op
    transform.match.operation_empty %none : !op
    %parents = transform.foreach %both : !op -> !op {
    ^bb0(%each: !op):
      %parent = transform.get_parent_op %each {isolated_from_above} : (!op) -> !op
      transform.yield %parent : !op
    }
    %parent = transform.merge_handles deduplicate %parents : !op
    %function = transform.cast %parent : !op to !transform.op<"func.func">
    transform.annotate %function "parent" : !transform.op<"func.func">
    transform.verify %parent : !op
    %updated, %visited = transform.foreach_match in %parent @twice_used -> @visit : (!op) -> (!op, !op)
    %same = transform.include @visit failures(propagate) (%visited) : (!op) -> !op
    transform.yield
  }
}
