// RUN: pyopt %s --load-pass-plugin=%S/Inputs/steps.py --apply-schedule --canonicalize | FileCheck %s

// CHECK-LABEL: func @sums
// CHECK: scf.for
// CHECK:   "my.sum"({{.*}} : (tensor<?xi32>, tensor<i32>)
// CHECK: scf.for {{.*}} -> (tensor<5xi32>)
// CHECK:   linalg.add
// CHECK: linalg.reduce
// CHECK: scf.forall ({{.*}}) in (2)
// CHECK:   "my.sum"({{.*}} : (tensor<5xi32>, tensor<i32>)
// CHECK: linalg.reduce
// CHECK-NEXT: (
// CHECK-NEXT: arith.addi
// CHECK-COUNT-2: "my.sum"
// CHECK: arith.muli
func.func @sums(%x: tensor<10xi32>, %start: tensor<i32>, %n: i32) -> (tensor<i32>, i32) {
  %0 = "my.sum"(%x, %start) : (tensor<10xi32>, tensor<i32>) -> tensor<i32>
  %1 = "my.sum"(%x, %0) : (tensor<10xi32>, tensor<i32>) -> tensor<i32>
  %2 = "my.sum"(%x, %1) : (tensor<10xi32>, tensor<i32>) -> tensor<i32>
  %3 = "my.sum"(%x, %2) : (tensor<10xi32>, tensor<i32>) -> tensor<i32>
  %twice = arith.addi %n, %n : i32
  return %3, %twice : tensor<i32>, i32
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match interface{TilingInterface} in %root : (!op) -> !op
    %a, %b, %c, %d = transform.split_handle %all : (!op) -> (!op, !op, !op, !op)
    %0:2 = transform.structured.tile_using_for %a tile_sizes [4] : (!op) -> (!op, !op)
    %1:4 = transform.structured.tile_reduction_using_for %b by tile_sizes = [5] : (!op) -> (!op, !op, !op, !op)
    %2:4 = transform.structured.tile_reduction_using_forall %c by num_threads = [2] : (!op) -> (!op, !op, !op, !op)
    %3 = transform.structured.split %d after 3 {dimension = 0} : !op
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %function { transform.apply_patterns.my.doubling } : !op
    transform.yield
  }
}
