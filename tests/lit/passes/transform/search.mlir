// RUN: pyopt %s --mlir-print-op-generic | pyopt --transform-interpreter | FileCheck %s

// CHECK:      linalg.fill {on_floats, structured, tileable}
// CHECK-NEXT: scf.for
// CHECK-NEXT:   arith.addi %arg2, %arg2 {index_operands, tag = 1 : i64, tagged}
// CHECK-NEXT:   arith.addi %arg2, %arg2 {index_operands, tag = 2 : i64}
// CHECK-NEXT: } {loop}
func.func @f(%x: f32, %t: tensor<4xf32>, %n: index) {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  scf.for %i = %n to %n step %n {
    %1 = arith.addi %n, %n {tag = 1} : index
    %2 = arith.addi %n, %n {tag = 2} : index
  }
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    transform.annotate %0 "structured" : !op
    %1 = transform.structured.match interface{TilingInterface} in %root : (!op) -> !op
    transform.annotate %1 "tileable" : !op
    %2 = transform.structured.match interface{LoopLikeInterface} in %root : (!op) -> !op
    transform.annotate %2 "loop" : !op
    %3 = transform.structured.match attributes {tag = 1} in %root : (!op) -> !op
    transform.annotate %3 "tagged" : !op
    %4 = transform.structured.match filter_result_type = tensor<4xf32> in %root : (!op) -> !op
    transform.annotate %4 "on_floats" : !op
    %5 = transform.structured.match ops{["arith.addi"]} filter_operand_types = [index] in %root : (!op) -> !op
    transform.annotate %5 "index_operands" : !op
    transform.yield
  }
}
