// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

#id = affine_map<(i) -> (i)>
#ki = affine_map<(i, j, k) -> (k, i)>
#kj = affine_map<(i, j, k) -> (k, j)>
#ij = affine_map<(i, j, k) -> (i, j)>
!v = tensor<4xf32>
!m = tensor<4x4xf32>

// CHECK-LABEL: @generic
// CHECK: linalg.generic {doc = "iota", indexing_maps = [#map], iterator_types = ["parallel"]} outs(%arg0 : memref<?xindex>) attrs = {tag} {
// CHECK-NEXT: ^bb0(%out: index):
// CHECK-NEXT: %0 = linalg.index 0 : index
// CHECK-NEXT: linalg.yield %0 : index
func.func @generic(%m: memref<?xindex>) {
  linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"], doc = "iota", tag} outs(%m : memref<?xindex>) {
  ^bb0(%x: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  return
}

// CHECK-LABEL: @named
// CHECK-NEXT: linalg.matmul ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
// CHECK-NEXT: linalg.matmul indexing_maps = [#map1, #map2, #map3] {cast = #linalg.type_fn<cast_unsigned>} ins(
// CHECK-NEXT: linalg.contract indexing_maps = [#map1, #map2, #map3] ins(
// CHECK-NEXT: linalg.elementwise kind=#linalg.elementwise_kind<tanh> ins(
// CHECK-NEXT: linalg.elementwise kind=#linalg.elementwise_kind<exp> indexing_maps = [#map4, #map5] ins(
// CHECK-NEXT: linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>} ins(
func.func @named(%m: !m, %v: !v, %image: tensor<1x?x2xf32>) {
  linalg.matmul ins(%m, %m : !m, !m) outs(%m : !m) -> !m
  linalg.matmul indexing_maps = [#ki, #kj, #ij] ins(%m, %m : !m, !m) outs(%m : !m) {cast = #linalg.type_fn<cast_unsigned>} -> !m
  linalg.contract indexing_maps = [#ki, #kj, #ij] ins(%m, %m : !m, !m) outs(%m : !m) -> !m
  linalg.elementwise kind=#linalg.elementwise_kind<tanh> ins(%m : !m) outs(%m : !m) -> !m
  linalg.elementwise kind=#linalg.elementwise_kind<exp> indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>] ins(%v : !v) outs(%m : !m) -> !m
  linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>} ins(%image, %v : tensor<1x?x2xf32>, !v) outs(%image : tensor<1x?x2xf32>) -> tensor<1x?x2xf32>
  return
}

// A body of one op that takes the arguments in order is written as that op's name.
// CHECK-LABEL: @payloads
// CHECK-NEXT: %mapped = linalg.map { arith.subf } ins(%arg1, %arg1 :
// CHECK-NEXT: %reduced = linalg.reduce { arith.addf {fastmath = #arith.fastmath<fast>} } ins(%arg0 : tensor<4x4xf32>) outs(%arg1 : tensor<4xf32>) dimensions = [1]
// CHECK-NEXT: %reduced_0 = linalg.reduce ins(%arg0 : tensor<4x4xf32>) outs(%arg1 : tensor<4xf32>) dimensions = [0] {tag}
// CHECK-NEXT: (%in: f32, %init: f32) {
// CHECK-NEXT: arith.subf %in, %init
func.func @payloads(%m: !m, %v: !v) {
  linalg.map ins(%v, %v : !v, !v) outs(%v : !v) (%x: f32, %y: f32, %z: f32) {
    %d = arith.subf %x, %y : f32
    linalg.yield %d : f32
  }
  linalg.reduce { arith.addf {fastmath = #arith.fastmath<fast>} } ins(%m : !m) outs(%v : !v) dimensions = [1]
  linalg.reduce ins(%m : !m) outs(%v : !v) dimensions = [0] {tag} (%x: f32, %y: f32) {
    %d = arith.subf %x, %y : f32
    linalg.yield %d : f32
  }
  return
}

// CHECK-LABEL: @layouts
// CHECK-NEXT: %transposed = linalg.transpose ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) permutation = [1, 0]
// CHECK-NEXT: %broadcasted = linalg.broadcast ins(%arg1 : tensor<4xf32>) outs(%arg0 : tensor<4x4xf32>) dimensions = [0]
// CHECK-NEXT: %pack = linalg.pack %arg0 padding_value(%arg3 : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [%arg4] into %arg2 : tensor<4x4xf32> -> tensor<4x?x?xf32>
// CHECK-NEXT: %unpack = linalg.unpack %pack inner_dims_pos = [1] inner_tiles = [%arg4] into %arg0 : tensor<4x?x?xf32> -> tensor<4x4xf32>
func.func @layouts(%m: !m, %v: !v, %tiles: tensor<4x?x?xf32>, %zero: f32, %n: index) {
  linalg.transpose ins(%m : !m) outs(%m : !m) permutation = [1, 0]
  linalg.broadcast ins(%v : !v) outs(%m : !m) dimensions = [0]
  %p = linalg.pack %m padding_value(%zero : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [%n] into %tiles : !m -> tensor<4x?x?xf32>
  linalg.unpack %p inner_dims_pos = [1] inner_tiles = [%n] into %m : tensor<4x?x?xf32> -> !m
  return
}

// CHECK-LABEL: @composites
// CHECK-NEXT: linalg.softmax dimension(1) ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
// CHECK-NEXT: linalg.winograd_filter_transform fmr(F_2_3) ins(%arg1 : tensor<7x3x1x5xf32>) outs(%arg2 : tensor<4x1x5x7xf32>) -> tensor<4x1x5x7xf32>
func.func @composites(%m: !m, %filter: tensor<7x3x1x5xf32>, %out: tensor<4x1x5x7xf32>) {
  linalg.softmax dimension(1) ins(%m : !m) outs(%m : !m) -> !m
  linalg.winograd_filter_transform fmr(F_2_3) ins(%filter : tensor<7x3x1x5xf32>) outs(%out : tensor<4x1x5x7xf32>) -> tensor<4x1x5x7xf32>
  return
}
