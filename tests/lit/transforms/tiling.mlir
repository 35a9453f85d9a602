// RUN: pyopt %s --load-pass-plugin=%S/Inputs/tiles.py --tile-as-asked --split-input-file --remarks --verify-diagnostics --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @ragged_product
// CHECK:      scf.for %[[K:.*]] = %c0 to %c9 step %c3 iter_args(%[[OUTER:.*]] = %arg2)
// CHECK-NEXT:   scf.for %[[I:.*]] = %c0_0 to %c10 step %c4 iter_args(%[[C:.*]] = %[[OUTER]])
// CHECK:          %[[ROWS:.*]] = affine.min affine_map<(d0) -> (-d0 + 10, 4)>(%[[I]])
// CHECK:          tensor.extract_slice %arg0[%[[I]], %[[K]]] [%[[ROWS]], 3]
// CHECK-NEXT:     tensor.extract_slice %arg1[%[[K]], 0] [3, 6]
// CHECK-NEXT:     tensor.extract_slice %[[C]][%[[I]], 0] [%[[ROWS]], 6]
// CHECK-NEXT:     %[[PART:.*]] = linalg.matmul
// CHECK:          tensor.insert_slice %[[PART]] into %[[C]][%[[I]], 0] [%[[ROWS]], 6]
func.func @ragged_product(%a: tensor<10x9xf32>, %b: tensor<9x6xf32>, %c: tensor<10x6xf32>) -> tensor<10x6xf32> {
  %0 = linalg.matmul {for = [4, 0, 3], order = [2, 0, 1]} ins(%a, %b : tensor<10x9xf32>, tensor<9x6xf32>) outs(%c : tensor<10x6xf32>) -> tensor<10x6xf32>
  return %0 : tensor<10x6xf32>
}

// -----

// CHECK-LABEL: @windows_in_buffers
// CHECK:      scf.for %[[I:.*]] =
// CHECK:        %[[REACH:.*]] = affine.apply affine_map<(d0) -> (d0 + 2)>
// CHECK:        memref.subview %arg0[%[[I]]] [%[[REACH]]]
// CHECK:        linalg.conv_1d
func.func @windows_in_buffers(%x: memref<?xf32>, %w: memref<3xf32>, %y: memref<?xf32>) {
  linalg.conv_1d {for = [8]} ins(%x, %w : memref<?xf32>, memref<3xf32>) outs(%y : memref<?xf32>)
  return
}

// -----

// CHECK-LABEL: @shares_count_from_the_start
// CHECK:      scf.forall (%[[T:.*]]) in (3) shared_outs(%[[OUT:.*]] = %arg0)
// CHECK:        affine.max
// CHECK:          %[[LOCAL:.*]] = linalg.index 0
// CHECK-NEXT:     %[[I:.*]] = affine.apply {{.*}}(%[[T]])[%dim, %[[LOCAL]]]
// CHECK-NEXT:     linalg.yield %[[I]]
// CHECK:        tensor.parallel_insert_slice {{.*}} into %[[OUT]]
func.func @shares_count_from_the_start(%out: tensor<?xindex>) -> tensor<?xindex> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%out : tensor<?xindex>) attrs = {shares = [3]} {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<?xindex>
  return %0 : tensor<?xindex>
}

// -----

// CHECK-LABEL: @producer_follows
// CHECK:      scf.forall (%[[I:.*]]) = (0) to (8) step (2)
// CHECK:        tensor.extract_slice %arg0[0, %[[I]]] [6, 2]
// CHECK:        %[[PART:.*]] = linalg.transpose
// CHECK:        linalg.exp ins(%[[PART]] :
func.func @producer_follows(%x: tensor<6x8xf32>, %out: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %0 = linalg.transpose ins(%x : tensor<6x8xf32>) outs(%out : tensor<8x6xf32>) permutation = [1, 0]
  %1 = linalg.exp {forall = [2], fuse = [0]} ins(%0 : tensor<8x6xf32>) outs(%out : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %1 : tensor<8x6xf32>
}

// -----

// CHECK-LABEL: @op_of_a_plugin
// CHECK:      %[[EMPTY:.*]] = tensor.empty() : tensor<8x5xf32>
// CHECK:      scf.for %[[I:.*]] = {{.*}} iter_args(%[[OUT:.*]] = %[[EMPTY]])
// CHECK-NEXT:   tensor.extract_slice %arg0[%[[I]], 0] [4, 5]
// CHECK-NEXT:   %[[PART:.*]] = "tiles.reverse"
// CHECK-NEXT:   tensor.insert_slice %[[PART]] into %[[OUT]][%[[I]], 0] [4, 5]
func.func @op_of_a_plugin(%x: tensor<8x5xf32>) -> tensor<8x5xf32> {
  %0 = "tiles.reverse"(%x) {for = [4]} : (tensor<8x5xf32>) -> tensor<8x5xf32>
  return %0 : tensor<8x5xf32>
}

// -----

#maps = [affine_map<(i, j) -> (i floordiv 2, 5 - j)>, affine_map<(i, j) -> (i, j)>]

// CHECK-LABEL: @indices_that_are_not_sums
// CHECK:      memref.subview %arg0[%{{.*}}, 0] [2, 6]
// CHECK-NOT:  scf.for
func.func @indices_that_are_not_sums(%x: memref<4x6xf32>, %y: memref<8x6xf32>) {
  linalg.generic {indexing_maps = #maps, iterator_types = ["parallel", "parallel"]} ins(%x : memref<4x6xf32>) outs(%y : memref<8x6xf32>) attrs = {for = [4]} {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  // expected-remark @+1 {{not tiled: the index 'd0 floordiv 2' would not be the same from the start of each tile}}
  linalg.generic {indexing_maps = #maps, iterator_types = ["parallel", "parallel"]} ins(%x : memref<4x6xf32>) outs(%y : memref<8x6xf32>) attrs = {for = [3]} {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  // expected-remark @+1 {{not tiled: the index '-d1 + 5'}}
  linalg.generic {indexing_maps = #maps, iterator_types = ["parallel", "parallel"]} ins(%x : memref<4x6xf32>) outs(%y : memref<8x6xf32>) attrs = {for = [0, 2]} {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  return
}

// -----

func.func @refusals(%x: memref<8xf32>, %sum: memref<f32>) {
  // expected-remark @+1 {{not tiled: the tiles of a reduction cannot run at the same time}}
  linalg.dot {forall = [2]} ins(%x, %x : memref<8xf32>, memref<8xf32>) outs(%sum : memref<f32>)
  // expected-remark @+1 {{not tiled: it has fewer than 2 loops}}
  linalg.dot {for = [2, 2]} ins(%x, %x : memref<8xf32>, memref<8xf32>) outs(%sum : memref<f32>)
  // expected-remark @+1 {{not tiled: it has no model of the tiling interface}}
  memref.copy %x, %x {for = [2]} : memref<8xf32> to memref<8xf32>
  return
}
