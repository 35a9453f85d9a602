// RUN: pyopt %s --split-input-file --mlir-print-op-generic | pyopt --split-input-file \
// RUN:   --transform-interpreter --canonicalize --cse | FileCheck %s

// CHECK-LABEL: func @sizes
// CHECK: scf.forall ({{.*}}) in (3, 2)
// CHECK:   scf.forall ({{.*}}) in (2)
// CHECK:     vector.vscale
// CHECK:     scf.for {{.*}} step %c3
// CHECK:       scf.for {{.*}} step %c2_vscale
// CHECK:         linalg.matmul
// CHECK: tile_sizes *(%
// CHECK: tile_sizes {{\[\[}}2], 0, %{{.*}}] interchange = [2, 1, 0]
func.func @sizes(%a: tensor<10x7xi32>, %b: tensor<7x8xi32>, %c: tensor<10x8xi32>) -> tensor<10x8xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<10x7xi32>, tensor<7x8xi32>) outs(%c : tensor<10x8xi32>) -> tensor<10x8xi32>
  return %0 : tensor<10x8xi32>
}
!op = !transform.any_op
!n = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %three = transform.param.constant 3 -> !n
    %four = transform.param.constant 4 -> !n
    %fours = transform.merge_handles %four, %four : !n
    %1, %outer = transform.structured.tile_using_forall %0 tile_sizes *(%fours) : (!op, !n) -> (!op, !op)
    %2, %inner = transform.structured.tile_using_forall %1 num_threads [0, 2] : (!op) -> (!op, !op)
    %3:3 = transform.structured.tile_using_for %2 tile_sizes [[2], 0, %three] interchange = [2, 1, 0] : (!op, !n) -> (!op, !op, !op)
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f { transform.apply_patterns.linalg.tiling_canonicalization } : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @parts
// CHECK: linalg.exp ins(%{{.*}} : tensor<3xf32>)
// CHECK: linalg.exp ins(%{{.*}} : tensor<8xf32>)
// CHECK: linalg.log ins(%{{.*}} : tensor<6xf32>)
// CHECK: linalg.log ins(%{{.*}} : tensor<4xf32>)
// CHECK: linalg.log ins(%{{.*}} : tensor<1xf32>)
// CHECK: cf.assert
// CHECK-COUNT-2: linalg.abs
// CHECK: scf.for
// CHECK: linalg.sqrt ins(%{{.*}} : tensor<1xf32>)
func.func @parts(%x: tensor<11xf32>, %y: tensor<?xf32>) -> (tensor<11xf32>, tensor<?xf32>) {
  %0 = linalg.exp ins(%x : tensor<11xf32>) outs(%x : tensor<11xf32>) -> tensor<11xf32>
  %1 = linalg.log ins(%0 : tensor<11xf32>) outs(%x : tensor<11xf32>) -> tensor<11xf32>
  %2 = linalg.abs ins(%y : tensor<?xf32>) outs(%y : tensor<?xf32>) -> tensor<?xf32>
  %3 = linalg.sqrt ins(%2 : tensor<?xf32>) outs(%y : tensor<?xf32>) -> tensor<?xf32>
  return %1, %3 : tensor<11xf32>, tensor<?xf32>
}
!op = !transform.any_op
!n = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %exp, %log, %abs, %sqrt = transform.split_handle %all : (!op) -> (!op, !op, !op, !op)
    %0:3 = transform.structured.multitile_sizes %exp {dimension = 0, target_size = 4} : (!op) -> !n
    %1 = transform.structured.split %exp after %0#2 {dimension = 0} : !op, !n
    %2:2 = transform.structured.continuous_tile_sizes %log {dimension = 0, target_size = 6} : (!op) -> !n
    %3 = transform.structured.split %log after %2#1 {dimension = 0, multiway} : !op, !n
    %4:3 = transform.structured.multitile_sizes %abs {dimension = 0, target_size = 4} : (!op) -> !op
    %5 = transform.structured.split %abs after %4#2 {dimension = 0} : !op, !op
    %6 = transform.structured.scalarize %sqrt : (!op) -> !op
    transform.yield
  }
}

// -----

// A tile of an unpack that starts inside an inner tile must skip the elements before it.
// CHECK-LABEL: func @models
// CHECK: scf.if
// CHECK:   tensor.generate
// CHECK:   tensor.pad
// CHECK: linalg.pack {{.*}} -> tensor<2x4xf32>
// CHECK: linalg.unpack {{.*}} : tensor<2x4xf32> -> tensor<8xf32>
// CHECK: %[[LONGER:.*]] = linalg.unpack {{.*}} : tensor<2x4xf32> -> tensor<8xf32>
// CHECK: tensor.extract_slice %[[LONGER]][2] [4]
// CHECK: linalg.softmax {{.*}} ins(%{{.*}} : tensor<2x6xf32>)
// CHECK: linalg.winograd_filter_transform {{.*}} -> tensor<4x4x1x2xf32>
// CHECK: linalg.winograd_input_transform {{.*}} -> tensor<4x4x1x2x1x1xf32>
// CHECK: linalg.winograd_output_transform {{.*}} -> tensor<1x2x4x1xf32>
!filter = tensor<4x4x1x4xf32>
!tiles = tensor<4x4x2x2x1x1xf32>
func.func @models(%x: tensor<9xf32>, %zero: f32, %tiles: tensor<4x4xf32>, %flat: tensor<16xf32>, %m: tensor<4x6xf32>,
    %w: tensor<4x3x3x1xf32>, %f: !filter, %image: tensor<1x6x6x1xf32>, %t: !tiles, %out: tensor<1x4x4x1xf32>)
    -> (tensor<16xf32>, tensor<4xf32>, tensor<4x6xf32>, !filter, tensor<1x4x4x1xf32>) {
  %0 = tensor.pad %x low[5] high[2] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } {two} : tensor<9xf32> to tensor<16xf32>
  %1 = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [4] into %tiles {two} : tensor<16xf32> -> tensor<4x4xf32>
  %2 = linalg.unpack %1 inner_dims_pos = [0] inner_tiles = [4] into %flat {eight} : tensor<4x4xf32> -> tensor<16xf32>
  %3 = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %flat {fused} : tensor<4x4xf32> -> tensor<16xf32>
  %4 = scf.execute_region -> tensor<4xf32> {
    %part = tensor.extract_slice %3[2] [4] [1] : tensor<16xf32> to tensor<4xf32>
    scf.yield %part : tensor<4xf32>
  }
  %5 = linalg.softmax {two} dimension(1) ins(%m : tensor<4x6xf32>) outs(%m : tensor<4x6xf32>) -> tensor<4x6xf32>
  %6 = linalg.winograd_filter_transform {two} fmr(F_2_3) ins(%w : tensor<4x3x3x1xf32>) outs(%f : !filter) -> !filter
  %7 = linalg.winograd_input_transform {row} fmr(F_2_3) ins(%image : tensor<1x6x6x1xf32>) outs(%t : !tiles) -> !tiles
  %8 = linalg.winograd_output_transform {row} fmr(F_2_3) ins(%7 : !tiles) outs(%out : tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  return %2, %4, %5, %6, %8 : tensor<16xf32>, tensor<4xf32>, tensor<4x6xf32>, !filter, tensor<1x4x4x1xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %two = transform.structured.match attributes {two} in %root : (!op) -> !op
    %0:2 = transform.structured.tile_using_for %two tile_sizes [2] : (!op) -> (!op, !op)
    %eight = transform.structured.match attributes {eight} in %root : (!op) -> !op
    %1:2 = transform.structured.tile_using_for %eight tile_sizes [8] : (!op) -> (!op, !op)
    %row = transform.structured.match attributes {row} in %root : (!op) -> !op
    %2:2 = transform.structured.tile_using_for %row tile_sizes [0, 0, 1] : (!op) -> (!op, !op)
    %fused = transform.structured.match attributes {fused} in %root : (!op) -> !op
    %region = transform.structured.match ops{["scf.execute_region"]} in %root : (!op) -> !op
    %3:2 = transform.structured.fuse_into_containing_op %fused into %region : (!op, !op) -> (!op, !op)
    transform.yield
  }
}
