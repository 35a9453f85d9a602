// RUN: pyopt %s --split-input-file --mlir-print-op-generic | pyopt --split-input-file \
// RUN:   --transform-interpreter --canonicalize --cse | FileCheck %s

// A fill may go into the loops only if they do not come back to its tile.
// CHECK-LABEL: func @fills
// CHECK: scf.for
// CHECK:   linalg.exp
// CHECK:   linalg.fill
// CHECK:   linalg.matvec
// CHECK: scf.yield
// CHECK: linalg.fill
// CHECK: scf.for
// CHECK-NOT: linalg.fill
// CHECK: return
!m = tensor<6x8xf32>
!v = tensor<6xf32>
func.func @fills(%m: !m, %x: tensor<8xf32>, %y: !v, %zero: f32) -> (!v, !v) {
  %exp = linalg.exp ins(%m : !m) outs(%m : !m) -> !m
  %0 = linalg.fill ins(%zero : f32) outs(%y : !v) -> !v
  %1 = linalg.matvec {rows} ins(%exp, %x : !m, tensor<8xf32>) outs(%0 : !v) -> !v
  %2 = linalg.fill ins(%zero : f32) outs(%1 : !v) -> !v
  %3 = linalg.matvec {columns} ins(%m, %x : !m, tensor<8xf32>) outs(%2 : !v) -> !v
  return %1, %3 : !v, !v
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %rows = transform.structured.match attributes {rows} in %root : (!op) -> !op
    %0:2 = transform.structured.fuse %rows tile_sizes [4] : (!op) -> (!op, !op)
    %columns = transform.structured.match attributes {columns} in %root : (!op) -> !op
    %1:3 = transform.structured.fuse %columns tile_sizes [3, 4] interchange [1, 0] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// The producer is also returned, so the loop gives it as a result.
// CHECK-LABEL: func @both_ways
// CHECK: %[[ALL:.*]]:2 = scf.forall
// CHECK:   linalg.generic
// CHECK:   linalg.fill
// CHECK:   %[[SUM:.*]] = linalg.add
// CHECK:   linalg.sqrt ins(%[[SUM]]
// CHECK: return %[[ALL]]#0, %[[ALL]]#1
!v = tensor<10xf32>
func.func @both_ways(%x: !v, %y: !v, %z: !v, %zero: f32) -> (!v, !v) {
  %0 = linalg.exp ins(%x : !v) outs(%y : !v) -> !v
  %1 = linalg.fill ins(%zero : f32) outs(%z : !v) -> !v
  %2 = linalg.add ins(%0, %x : !v, !v) outs(%1 : !v) -> !v
  %3 = linalg.sqrt ins(%2 : !v) outs(%x : !v) -> !v
  return %0, %3 : !v, !v
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %exp, %fill, %add, %sqrt = transform.split_handle %all : (!op) -> (!op, !op, !op, !op)
    %generic = transform.structured.generalize %exp : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_forall %add tile_sizes [4] : (!op) -> (!op, !op)
    %producers = transform.merge_handles %generic, %fill : !op
    %0:2 = transform.structured.fuse_into_containing_op %producers into %loop : (!op, !op) -> (!op, !op)
    %1 = transform.structured.fuse_consumer %sqrt into %loop : (!op, !op) -> !op
    transform.yield
  }
}

// -----

// Every other tile is taken, so the whole result cannot come from the loop.
// CHECK-LABEL: func @gaps
// CHECK: %[[WHOLE:.*]] = linalg.generic
// CHECK: scf.forall
// CHECK:   linalg.generic
// CHECK: return %[[WHOLE]]
!v = tensor<8xf32>
func.func @gaps(%x: !v, %y: !v) -> (!v, !v) {
  %0 = linalg.exp ins(%x : !v) outs(%x : !v) -> !v
  %1 = scf.forall (%i) = (0) to (8) step (4) shared_outs(%out = %y) -> !v {
    %part = tensor.extract_slice %0[%i] [2] [1] : !v to tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [2] [1] : tensor<2xf32> into !v
    }
  }
  return %0, %1 : !v, !v
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %exp = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %generic = transform.structured.generalize %exp : (!op) -> !op
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %0:2 = transform.structured.fuse_into_containing_op %generic into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}
