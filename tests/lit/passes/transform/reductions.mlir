// RUN: pyopt %s --mlir-print-op-generic | pyopt --transform-interpreter -o %t
// RUN: FileCheck %s < %t
// RUN: pyrun %s --entry-point-result=i32 | FileCheck %s --check-prefix=RESULT

// Four times, 0 + 1 + ... + 11 is added up from the indices or the elements.
// RESULT: {{^}}264{{$}}
// CHECK: scf.for {{.*}} -> (tensor<5xi32>)
// CHECK: linalg.reduce
// CHECK: scf.forall {{.*}} -> (tensor<3xi32>)
// CHECK: linalg.reduce
// CHECK: tensor.expand_shape {{.*}} into tensor<3x4xi32>
// CHECK: tensor.empty() : tensor<6x2xi1>
#sum = {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
!v = tensor<12xi32>
!s = tensor<i32>
func.func @main() -> i32 {
  %x = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]> : !v
  %ones = arith.constant dense<1> : !v
  %zero = arith.constant dense<0> : !s
  %0 = linalg.generic #sum ins(%ones : !v) outs(%zero : !s) {
  ^bb0(%in: i32, %out: i32):
    %i = linalg.index 0 : index
    %n = arith.index_cast %i : index to i32
    %new = arith.addi %n, %out : i32
    linalg.yield %new : i32
  } -> !s
  %1 = linalg.dot ins(%x, %ones : !v, !v) outs(%0 : !s) -> !s
  %2 = linalg.dot ins(%x, %ones : !v, !v) outs(%1 : !s) -> !s
  %3 = linalg.dot ins(%x, %ones : !v, !v) outs(%2 : !s) -> !s
  %sum = tensor.extract %3[] : !s
  return %sum : i32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %a, %b, %c, %d = transform.split_handle %all : (!op) -> (!op, !op, !op, !op)
    %0:4 = transform.structured.tile_reduction_using_for %a by tile_sizes = [5] : (!op) -> (!op, !op, !op, !op)
    %1:4 = transform.structured.tile_reduction_using_forall %b reduction_dims = [0] by tile_sizes = [5] : (!op) -> (!op, !op, !op, !op)
    %2:4 = transform.structured.split_reduction %c {split_factor = 4, inner_parallel} : (!op) -> (!op, !op, !op, !op)
    %3:4 = transform.structured.split_reduction %d {split_factor = 2, use_scaling_algorithm} : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}
