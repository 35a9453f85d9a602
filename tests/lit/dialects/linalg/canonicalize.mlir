// RUN: pyopt %s --canonicalize | FileCheck %s

#id = affine_map<(i) -> (i)>
!v = tensor<4xf32>
!d = tensor<?xf32>

// CHECK-LABEL: @buffers
// CHECK-NEXT: linalg.exp ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT: return
func.func @buffers(%m: memref<4xf32>, %none: memref<0xf32>) {
  %c = memref.cast %m : memref<4xf32> to memref<?xf32>
  linalg.exp ins(%c : memref<?xf32>) outs(%m : memref<4xf32>)
  linalg.exp ins(%none : memref<0xf32>) outs(%none : memref<0xf32>)
  linalg.copy ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

// CHECK-LABEL: @static_sizes_spread
// CHECK: %[[SUM:.*]] = linalg.add ins(%{{.*}} : tensor<4xf32>, tensor<4xf32>) outs(%{{.*}} : tensor<4xf32>)
// CHECK-NEXT: tensor.cast %[[SUM]] : tensor<4xf32> to tensor<?xf32>
func.func @static_sizes_spread(%a: !v, %b: !d) -> !d {
  %r = linalg.add ins(%a, %b : !v, !d) outs(%b : !d) -> !d
  return %r : !d
}

// CHECK-LABEL: @cast_of_result
// CHECK: %[[R:.*]] = linalg.exp ins(%{{.*}} : tensor<4xf32>) outs(%{{.*}} : tensor<4xf32>)
// CHECK-NEXT: return %[[R]]
func.func @cast_of_result(%a: !d) -> !v {
  %r = linalg.exp ins(%a : !d) outs(%a : !d) -> !d
  %c = tensor.cast %r : !d to !v
  return %c : !v
}

// CHECK-LABEL: @identity
// CHECK-NEXT: return %arg0
func.func @identity(%a: !v, %b: !v) -> !v {
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]} ins(%a : !v) outs(%b : !v) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> !v
  %t = linalg.transpose ins(%r : !v) outs(%b : !v) permutation = [0]
  return %t : !v
}

// CHECK-LABEL: @index_of_unit_loop
// CHECK: linalg.yield %c0
func.func @index_of_unit_loop(%m: memref<1xindex>) {
  linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%m : memref<1xindex>) {
  ^bb0(%x: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  return
}

// CHECK-LABEL: @fill_moves_down
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<6xf32>
// CHECK-NEXT: %[[BOTH:.*]] = tensor.concat dim(0) %[[EMPTY]], %arg1
// CHECK-NEXT: %[[MATRIX:.*]] = tensor.expand_shape %[[BOTH]]
// CHECK-NEXT: %[[R:.*]] = linalg.fill ins(%arg0 : f32) outs(%[[MATRIX]] :
// CHECK-NEXT: return %[[R]], %arg0
func.func @fill_moves_down(%x: f32, %a: !v, %i: index) -> (tensor<2x5xf32>, f32) {
  %f = linalg.fill ins(%x : f32) outs(%a : !v) -> !v
  %p = tensor.pad %f low[1] high[1] {
  ^bb0(%j: index):
    tensor.yield %x : f32
  } : !v to tensor<6xf32>
  %c = tensor.concat dim(0) %p, %f : (tensor<6xf32>, !v) -> tensor<10xf32>
  %e = tensor.expand_shape %c [[0, 1]] output_shape [2, 5] : tensor<10xf32> into tensor<2x5xf32>
  %y = tensor.extract %f[%i] : !v
  return %e, %y : tensor<2x5xf32>, f32
}

// CHECK-LABEL: @copy_and_fill
// CHECK-NEXT: linalg.fill ins(%arg0 : f32) outs(%arg2 :
// CHECK-NEXT: linalg.copy ins(%arg2 : tensor<4xf32>) outs(%arg1 :
func.func @copy_and_fill(%x: f32, %a: !v, %b: !v) -> (!v, !v) {
  %f = linalg.fill ins(%x : f32) outs(%a : !v) -> !v
  %from = linalg.copy ins(%f : !v) outs(%b : !v) -> !v
  %into = linalg.copy ins(%b : !v) outs(%f : !v) -> !v
  return %from, %into : !v, !v
}

// CHECK-LABEL: @unsigned_copy_into_fill
// CHECK-NEXT: linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg2 : tensor<4xi8>) outs(%arg1 :
func.func @unsigned_copy_into_fill(%x: f32, %a: !v, %b: tensor<4xi8>) -> !v {
  %f = linalg.fill ins(%x : f32) outs(%a : !v) -> !v
  %r = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%b : tensor<4xi8>) outs(%f : !v) -> !v
  return %r : !v
}

// With a stride of 2, three elements of padding move the source by 6.
// CHECK-LABEL: @strided_insertion_of_padding
// CHECK: tensor.insert_slice %arg1 into %{{.*}}[7] [4] [2]
func.func @strided_insertion_of_padding(%x: f32, %a: !v, %b: tensor<20xf32>) -> tensor<20xf32> {
  %f = linalg.fill ins(%x : f32) outs(%b : tensor<20xf32>) -> tensor<20xf32>
  %p = tensor.pad %a low[3] high[0] {
  ^bb0(%j: index):
    tensor.yield %x : f32
  } : !v to tensor<7xf32>
  %r = tensor.insert_slice %p into %f[1] [7] [2] : tensor<7xf32> into tensor<20xf32>
  return %r : tensor<20xf32>
}

// CHECK-LABEL: @rearrangements
// CHECK: %[[T:.*]] = linalg.transpose ins(%arg0 : tensor<2x3xf32>) outs(%{{.*}} : tensor<3x2xf32>) permutation = [1, 0]
// CHECK-NEXT: linalg.broadcast ins(%[[T]] : tensor<3x2xf32>) outs(%arg3 : tensor<3x5x4x2xf32>) dimensions = [2, 1]
func.func @rearrangements(%a: tensor<2x3xf32>, %b: tensor<2x4x3xf32>, %c: tensor<2x4x3x5xf32>, %e: tensor<3x5x4x2xf32>) -> tensor<3x5x4x2xf32> {
  %0 = linalg.broadcast ins(%a : tensor<2x3xf32>) outs(%b : tensor<2x4x3xf32>) dimensions = [1]
  %1 = linalg.broadcast ins(%0 : tensor<2x4x3xf32>) outs(%c : tensor<2x4x3x5xf32>) dimensions = [3]
  %2 = linalg.transpose ins(%1 : tensor<2x4x3x5xf32>) outs(%e : tensor<3x5x4x2xf32>) permutation = [2, 3, 1, 0]
  return %2 : tensor<3x5x4x2xf32>
}

// CHECK-LABEL: @transposes_merge
// CHECK-NEXT: linalg.transpose ins(%arg0 : {{.*}} permutation = [2, 0, 1]
func.func @transposes_merge(%a: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %0 = linalg.transpose ins(%a : tensor<2x2x2xf32>) outs(%a : tensor<2x2x2xf32>) permutation = [1, 2, 0]
  %1 = linalg.transpose ins(%0 : tensor<2x2x2xf32>) outs(%a : tensor<2x2x2xf32>) permutation = [1, 2, 0]
  return %1 : tensor<2x2x2xf32>
}

// CHECK-LABEL: @pack_and_unpack_cancel
// CHECK-NEXT: return %arg0
func.func @pack_and_unpack_cancel(%a: !v, %t: tensor<2x2xf32>, %x: f32) -> !v {
  %p = linalg.pack %a padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [2] into %t : !v -> tensor<2x2xf32>
  %u = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [2] into %a : tensor<2x2xf32> -> !v
  return %u : !v
}

// CHECK-LABEL: @packed_splat
// CHECK-DAG: %[[ONES:.*]] = arith.constant dense<1.000000e+00> : tensor<2x3xf32>
// CHECK-DAG: %[[OTHER:.*]] = linalg.pack
// CHECK: return %[[ONES]], %[[OTHER]]
func.func @packed_splat(%t: tensor<2x3xf32>, %x: f32) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %one = arith.constant 1.0 : f32
  %ones = arith.constant dense<1.0> : !v
  %0 = linalg.pack %ones padding_value(%one : f32) inner_dims_pos = [0] inner_tiles = [3] into %t : !v -> tensor<2x3xf32>
  %1 = linalg.pack %ones padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [3] into %t : !v -> tensor<2x3xf32>
  return %0, %1 : tensor<2x3xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: @slice_of_unpack
// CHECK-NEXT: %[[DEST:.*]] = tensor.extract_slice %arg1[0] [3] [1]
// CHECK-NEXT: linalg.unpack %arg0 {{.*}} into %[[DEST]] : tensor<2x2xf32> -> tensor<3xf32>
func.func @slice_of_unpack(%t: tensor<2x2xf32>, %a: !v, %x: f32) -> tensor<3xf32> {
  %f = linalg.fill ins(%x : f32) outs(%a : !v) -> !v
  %u = linalg.unpack %t inner_dims_pos = [0] inner_tiles = [2] into %f : tensor<2x2xf32> -> !v
  %s = tensor.extract_slice %u[0] [3] [1] : !v to tensor<3xf32>
  return %s : tensor<3xf32>
}

// CHECK-LABEL: @pack_learns_sizes
// CHECK: linalg.pack {{.*}} inner_tiles = [2] {{.*}} : tensor<5x?xf32> -> tensor<5x?x2xf32>
func.func @pack_learns_sizes(%a: tensor<5x?xf32>, %t: tensor<?x?x2xf32>) -> tensor<?x?x?xf32> {
  %two = arith.constant 2 : index
  %c = tensor.cast %t : tensor<?x?x2xf32> to tensor<?x?x?xf32>
  %p = linalg.pack %a inner_dims_pos = [1] inner_tiles = [%two] into %c : tensor<5x?xf32> -> tensor<?x?x?xf32>
  return %p : tensor<?x?x?xf32>
}

// CHECK-LABEL: @copy_of_a_diagonal
// CHECK-NEXT: linalg.generic
#diagonal = affine_map<(i) -> (i, i)>
func.func @copy_of_a_diagonal(%a: tensor<2x2xf32>, %b: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = linalg.generic {indexing_maps = [#diagonal, #diagonal], iterator_types = ["parallel"]} ins(%a : tensor<2x2xf32>) outs(%b : tensor<2x2xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
