// The patterns that combine vector ops and drop their unit dimensions.
// RUN: pyopt %s --split-input-file --transform-interpreter --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @sum_of_products(
// CHECK: vector.contract {{.*}} %arg0, %arg1, %arg2 : vector<2x4xf32>, vector<2x4xf32> into vector<2xf32>
func.func @sum_of_products(%a: vector<2x4xf32>, %b: vector<2x4xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %p = arith.mulf %a, %b : vector<2x4xf32>
  %r = vector.multi_reduction <add>, %p, %c [1] : vector<2x4xf32> to vector<2xf32>
  return %r : vector<2xf32>
}

// CHECK-LABEL: @transposed_factor(
// CHECK: vector.contract {{.*}} %arg0, %arg1, %arg2 : vector<4x2x3xf32>, vector<3x4xf32> into vector<2xf32>
func.func @transposed_factor(%x: vector<4x2x3xf32>, %b: vector<3x4xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %a = vector.transpose %x, [1, 2, 0] : vector<4x2x3xf32> to vector<2x3x4xf32>
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i)>], iterator_types = ["parallel", "reduction", "reduction"]} %a, %b, %c : vector<2x3x4xf32>, vector<3x4xf32> into vector<2xf32>
  return %r : vector<2xf32>
}

// CHECK-LABEL: @masked_broadcasts(
// CHECK: vector.shape_cast %arg3 : vector<1x8x8x4xi1> to vector<8x8x4xi1>
// CHECK: vector.mask %0 { vector.contract {{.*}} %arg0, %arg1, %arg2 : vector<8x4xi32>, vector<8x4xi32> into vector<8x8xi32> }
func.func @masked_broadcasts(%x: vector<8x4xi32>, %y: vector<8x4xi32>, %c: vector<8x8xi32>, %m: vector<1x8x8x4xi1>) -> vector<8x8xi32> {
  %a = vector.broadcast %x : vector<8x4xi32> to vector<1x8x4xi32>
  %b = vector.broadcast %y : vector<8x4xi32> to vector<1x8x4xi32>
  %r = vector.mask %m { vector.contract {indexing_maps = [affine_map<(i, j, k, l) -> (i, j, l)>, affine_map<(i, j, k, l) -> (i, k, l)>, affine_map<(i, j, k, l) -> (j, k)>], iterator_types = ["reduction", "parallel", "parallel", "reduction"]} %a, %b, %c : vector<1x8x4xi32>, vector<1x8x4xi32> into vector<8x8xi32> } : vector<1x8x8x4xi1> -> vector<8x8xi32>
  return %r : vector<8x8xi32>
}

// CHECK-LABEL: @transposed_total(
// CHECK: vector.contract {{.*}} %arg0, %arg1, %arg2 : vector<2x4xf32>, vector<4x3xf32> into vector<3x2xf32>
func.func @transposed_total(%a: vector<2x4xf32>, %b: vector<4x3xf32>, %z: vector<3x2xf32>) -> vector<3x2xf32> {
  %c = vector.transpose %z, [1, 0] : vector<3x2xf32> to vector<2x3xf32>
  %s = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x4xf32>, vector<4x3xf32> into vector<2x3xf32>
  %r = vector.transpose %s, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  return %r : vector<3x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.reduction_to_contract
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @extended_factors(
// CHECK: vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2
func.func @extended_factors(%x: vector<4xi8>, %y: vector<4xi8>, %c: i32) -> i32 {
  %a = arith.extsi %x : vector<4xi8> to vector<4xi32>
  %b = arith.extsi %y : vector<4xi8> to vector<4xi32>
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} %a, %b, %c : vector<4xi32>, vector<4xi32> into i32
  return %r : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.fold_arith_extension
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @outer_product(
// CHECK: vector.outerproduct %arg0, %arg1 : vector<2xf32>, vector<3xf32>
func.func @outer_product(%x: vector<2xf32>, %y: vector<3xf32>) -> vector<2x3xf32> {
  %a = vector.broadcast %x : vector<2xf32> to vector<3x2xf32>
  %t = vector.transpose %a, [1, 0] : vector<3x2xf32> to vector<2x3xf32>
  %b = vector.broadcast %y : vector<3xf32> to vector<2x3xf32>
  %r = arith.mulf %b, %t : vector<2x3xf32>
  return %r : vector<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.elementwise_to_vector
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @after_transpose(
// CHECK: arith.cmpf olt, %cst, %arg0 : vector<2x3xf32>
// CHECK: vector.transpose %0, [1, 0] : vector<2x3xi1> to vector<3x2xi1>
func.func @after_transpose(%x: vector<2x3xf32>) -> vector<3x2xi1> {
  %k = arith.constant dense<1.0> : vector<3x2xf32>
  %t = vector.transpose %x, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %r = arith.cmpf olt, %k, %t : vector<3x2xf32>
  return %r : vector<3x2xi1>
}

// CHECK-LABEL: @after_broadcast(
// CHECK: arith.extsi %arg0 : i8 to i32
// CHECK: vector.broadcast %0 : i32 to vector<2x4xi32>
// CHECK: arith.muli %arg1, %cst : vector<4xi32>
// CHECK: vector.broadcast %2 : vector<4xi32> to vector<2x4xi32>
// CHECK: arith.addi %3, %1 : vector<2x4xi32>
func.func @after_broadcast(%x: i8, %y: vector<4xi32>) -> vector<2x4xi32> {
  %k = arith.constant dense<3> : vector<2x4xi32>
  %a = vector.broadcast %x : i8 to vector<2x4xi8>
  %e = arith.extsi %a : vector<2x4xi8> to vector<2x4xi32>
  %b = vector.broadcast %y : vector<4xi32> to vector<2x4xi32>
  %s = arith.muli %k, %b : vector<2x4xi32>
  %r = arith.addi %s, %e : vector<2x4xi32>
  return %r : vector<2x4xi32>
}

// CHECK-LABEL: @before_extract(
// CHECK: vector.extract %arg0[1, 2] : f32 from vector<2x4xf32>
// CHECK: vector.extract %arg1[1, 2] : f32 from vector<2x4xf32>
// CHECK: arith.addf %0, %1 : f32
// CHECK: vector.extract %arg1[1, 2] : f32 from vector<2x4xf32>
// CHECK: arith.mulf %2, %3 : f32
func.func @before_extract(%x: vector<2x4xf32>, %y: vector<2x4xf32>) -> f32 {
  %s = arith.addf %x, %y : vector<2x4xf32>
  %p = arith.mulf %s, %y : vector<2x4xf32>
  %r = vector.extract %p[1, 2] : f32 from vector<2x4xf32>
  return %r : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.sink_ops
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @load_part(
// CHECK: arith.addi %arg1, %c1 overflow<nsw> : index
// CHECK: vector.load %arg0[%arg1, %0, %arg1] : memref<?x?x?xf32>, vector<4xf32>
func.func @load_part(%m: memref<?x?x?xf32>, %i: index) -> vector<4xf32> {
  %l = vector.load %m[%i, %i, %i] : memref<?x?x?xf32>, vector<2x4xf32>
  %r = vector.extract %l[1] : vector<4xf32> from vector<2x4xf32>
  return %r : vector<4xf32>
}

// CHECK-LABEL: @load_element(
// CHECK: arith.addi %arg1, %arg1 overflow<nsw> : index
// CHECK: memref.load %arg0[%0] : memref<?xindex>
func.func @load_element(%m: memref<?xindex>, %i: index) -> index {
  %l = vector.load %m[%i] : memref<?xindex>, vector<4xindex>
  %r = vector.extract %l[%i] : index from vector<4xindex>
  return %r : index
}

// CHECK-LABEL: @store_element(
// CHECK: memref.store %arg2, %arg0[%arg1] : memref<?xf32>
func.func @store_element(%m: memref<?xf32>, %i: index, %x: f32) {
  %b = vector.broadcast %x : f32 to vector<1xf32>
  vector.store %b, %m[%i] : memref<?xf32>, vector<1xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.sink_mem_ops
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @leading_slices(
// CHECK: vector.extract %arg0[0, 4] : vector<8xf16> from vector<1x8x8xf16>
// CHECK: vector.extract %arg1[0, 0] : vector<4x8xf16> from vector<1x1x4x8xf16>
// CHECK: vector.insert_strided_slice %0, %1 {offsets = [2, 0], strides = [1]} : vector<8xf16> into vector<4x8xf16>
// CHECK: vector.broadcast %2 : vector<4x8xf16> to vector<1x1x4x8xf16>
func.func @leading_slices(%x: vector<1x8x8xf16>, %y: vector<1x1x4x8xf16>) -> vector<1x1x4x8xf16> {
  %s = vector.extract_strided_slice %x {offsets = [0, 4], sizes = [1, 1], strides = [1, 1]} : vector<1x8x8xf16> to vector<1x1x8xf16>
  %r = vector.insert_strided_slice %s, %y {offsets = [0, 0, 2, 0], strides = [1, 1, 1]} : vector<1x1x8xf16> into vector<1x1x4x8xf16>
  return %r : vector<1x1x4x8xf16>
}

// CHECK-LABEL: @leading_slice(
// CHECK: vector.extract %arg0[0] : vector<8x8xf16> from vector<1x8x8xf16>
// CHECK: vector.extract_strided_slice %0 {offsets = [4, 1], sizes = [2, 4], strides = [1, 1]} : vector<8x8xf16> to vector<2x4xf16>
// CHECK: vector.broadcast %1 : vector<2x4xf16> to vector<1x2x4xf16>
func.func @leading_slice(%x: vector<1x8x8xf16>) -> vector<1x2x4xf16> {
  %r = vector.extract_strided_slice %x {offsets = [0, 4, 1], sizes = [1, 2, 4], strides = [1, 1, 1]} : vector<1x8x8xf16> to vector<1x2x4xf16>
  return %r : vector<1x2x4xf16>
}

// CHECK-LABEL: @leading_insert(
// CHECK: vector.extract %arg0[0] : vector<4xf32> from vector<1x4xf32>
// CHECK: vector.extract %arg1[0] : vector<2x1x4xf32> from vector<1x2x1x4xf32>
// CHECK: vector.insert %0, %1 [1, 0] : vector<4xf32> into vector<2x1x4xf32>
// CHECK: vector.broadcast %2 : vector<2x1x4xf32> to vector<1x2x1x4xf32>
func.func @leading_insert(%x: vector<1x4xf32>, %y: vector<1x2x1x4xf32>) -> vector<1x2x1x4xf32> {
  %r = vector.insert %x, %y[0, 1] : vector<1x4xf32> into vector<1x2x1x4xf32>
  return %r : vector<1x2x1x4xf32>
}

// CHECK-LABEL: @leading_mask(
// CHECK: vector.constant_mask [6, 1] : vector<8x2xi1>
// CHECK: vector.broadcast %0 : vector<8x2xi1> to vector<1x1x8x2xi1>
func.func @leading_mask() -> vector<1x1x8x2xi1> {
  %r = vector.constant_mask [1, 1, 6, 1] : vector<1x1x8x2xi1>
  return %r : vector<1x1x8x2xi1>
}

// CHECK-LABEL: @leading_transfers(
// CHECK: vector.extract %arg2[0] : vector<4xi1> from vector<1x4xi1>
// CHECK: vector.transfer_read %arg0[%c0, %c0, %c0], %arg1, %0 {in_bounds = [true]} : memref<1x4x8xf16>, vector<4xf16>
// CHECK: arith.addf %1, %1 : vector<4xf16>
// CHECK: vector.extract %arg2[0] : vector<4xi1> from vector<1x4xi1>
// CHECK: vector.transfer_write %2, %arg0[%c0, %c0, %c0], %3 {in_bounds = [true]} : vector<4xf16>, memref<1x4x8xf16>
func.func @leading_transfers(%m: memref<1x4x8xf16>, %p: f16, %k: vector<1x4xi1>) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %m[%c0, %c0, %c0], %p, %k {in_bounds = [true, true]} : memref<1x4x8xf16>, vector<1x4xf16>
  %s = arith.addf %v, %v : vector<1x4xf16>
  vector.transfer_write %s, %m[%c0, %c0, %c0], %k {in_bounds = [true, true]} : vector<1x4xf16>, memref<1x4x8xf16>
  return
}

// CHECK-LABEL: @leading_contraction(
// CHECK: vector.transpose %arg0, [1, 0, 2] : vector<2x1x4xf32> to vector<1x2x4xf32>
// CHECK: vector.extract %0[0] : vector<2x4xf32> from vector<1x2x4xf32>
// CHECK: vector.extract %arg3[0] : vector<2x3x4xi1> from vector<1x2x3x4xi1>
// CHECK: vector.mask %4 { vector.contract {{.*}} %1, %2, %3 : vector<2x4xf32>, vector<4x3xf32> into vector<2x3xf32> } : vector<2x3x4xi1> -> vector<2x3xf32>
// CHECK: vector.broadcast %5 : vector<2x3xf32> to vector<1x2x3xf32>
func.func @leading_contraction(%a: vector<2x1x4xf32>, %b: vector<1x4x3xf32>, %c: vector<1x2x3xf32>, %m: vector<1x2x3x4xi1>) -> vector<1x2x3xf32> {
  %r = vector.mask %m { vector.contract {indexing_maps = [affine_map<(i, j, k, l) -> (j, i, l)>, affine_map<(i, j, k, l) -> (i, l, k)>, affine_map<(i, j, k, l) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x1x4xf32>, vector<1x4x3xf32> into vector<1x2x3xf32> } : vector<1x2x3x4xi1> -> vector<1x2x3xf32>
  return %r : vector<1x2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @unit_ops(
// CHECK: vector.shape_cast %arg0 : vector<1x[4]x1x2xf32> to vector<[4]x2xf32>
// CHECK: vector.shape_cast %arg0 : vector<1x[4]x1x2xf32> to vector<[4]x2xf32>
// CHECK: arith.mulf %0, %1 : vector<[4]x2xf32>
// CHECK: vector.transpose %2, [1, 0] : vector<[4]x2xf32> to vector<2x[4]xf32>
// CHECK: vector.shape_cast %3 : vector<2x[4]xf32> to vector<2x1x[4]x1xf32>
func.func @unit_ops(%x: vector<1x[4]x1x2xf32>) -> vector<2x1x[4]x1xf32> {
  %s = arith.mulf %x, %x : vector<1x[4]x1x2xf32>
  %r = vector.transpose %s, [3, 0, 1, 2] : vector<1x[4]x1x2xf32> to vector<2x1x[4]x1xf32>
  return %r : vector<2x1x[4]x1xf32>
}

// CHECK-LABEL: @unit_loop(
// CHECK: vector.shape_cast %arg0 : vector<4x1xf32> to vector<4xf32>
// CHECK: scf.for %arg2 = %c0 to %arg1 step %arg1 iter_args(%arg3 = %0) -> (vector<4xf32>) {
// CHECK: math.sqrt %arg3 : vector<4xf32>
// CHECK: scf.yield %3 : vector<4xf32>
// CHECK: vector.shape_cast %1 : vector<4xf32> to vector<4x1xf32>
func.func @unit_loop(%x: vector<4x1xf32>, %n: index) -> vector<4x1xf32> {
  %c0 = arith.constant 0 : index
  %r = scf.for %i = %c0 to %n step %n iter_args(%t = %x) -> vector<4x1xf32> {
    %s = math.sqrt %t : vector<4x1xf32>
    scf.yield %s : vector<4x1xf32>
  }
  return %r : vector<4x1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.drop_unit_dims_with_shape_cast
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @squeezed_view(
// CHECK: memref.subview %arg0[0, 0, 0, 0] [1, 1, 3, 2] [1, 1, 1, 1]
// CHECK: vector.transfer_read %subview[%c0, %c0], %arg1 {in_bounds = [true, true]}
// CHECK: memref.subview %arg0[0, 0, 0, 0] [1, 1, 3, 2] [1, 1, 1, 1]
// CHECK: vector.shape_cast %2 : vector<1x3x2xi8> to vector<3x2xi8>
// CHECK: vector.transfer_write %3, %subview_0[%c0, %c0] {in_bounds = [true, true]}
func.func @squeezed_view(%m: memref<1x1x3x2xi8, strided<[6, 6, 2, 1], offset: ?>>, %p: i8) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %m[%c0, %c0, %c0, %c0], %p : memref<1x1x3x2xi8, strided<[6, 6, 2, 1], offset: ?>>, vector<1x3x2xi8>
  %s = arith.addi %v, %v : vector<1x3x2xi8>
  vector.transfer_write %s, %m[%c0, %c0, %c0, %c0] : vector<1x3x2xi8>, memref<1x1x3x2xi8, strided<[6, 6, 2, 1], offset: ?>>
  return
}

// CHECK-LABEL: @squeezed_mask(
// CHECK: vector.create_mask %arg2 : vector<[16]xi1>
// CHECK: memref.dim %arg0, %c0 : memref<?x1xi8, strided<[?, ?], offset: ?>>
// CHECK: memref.subview %arg0[0, 0] [%dim, 1] [1, 1] : memref<?x1xi8, strided<[?, ?], offset: ?>> to memref<?xi8, affine_map<(d0)[s0, s1] -> (d0 * s1 + s0)>>
// CHECK: vector.transfer_read %subview[%c0], %arg1, %0 {in_bounds = [true]} : memref<?xi8, affine_map<(d0)[s0, s1] -> (d0 * s1 + s0)>>, vector<[16]xi8>
// CHECK: vector.shape_cast %1 : vector<[16]xi8> to vector<[16]x1xi8>
func.func @squeezed_mask(%m: memref<?x1xi8, strided<[?, ?], offset: ?>>, %p: i8, %n: index) -> vector<[16]x1xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k = vector.create_mask %n, %c1 : vector<[16]x1xi1>
  %r = vector.transfer_read %m[%c0, %c0], %p, %k {in_bounds = [true, true]} : memref<?x1xi8, strided<[?, ?], offset: ?>>, vector<[16]x1xi8>
  return %r : vector<[16]x1xi8>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.rank_reducing_subview_patterns
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @inner_units(
// CHECK: memref.dim %arg0, %c0 : memref<?x8x1x1xf32>
// CHECK: memref.subview %arg0[0, 0, 0, 0] [%dim, 8, 1, 1] [1, 1, 1, 1] : memref<?x8x1x1xf32> to memref<?x8xf32, strided<[8, 1]>>
// CHECK: memref.subview %arg0[0, 0, 0, 0] [%dim_0, 8, 1, 1] [1, 1, 1, 1] : memref<?x8x1x1xf32> to memref<?x8xf32, strided<[8, 1]>>
// CHECK: vector.shape_cast %2 : vector<4x1x1xf32> to vector<4xf32>
// CHECK: vector.transfer_write %3, %subview_1[%arg2, %c0] {in_bounds = [true]} : vector<4xf32>, memref<?x8xf32, strided<[8, 1]>>
func.func @inner_units(%m: memref<?x8x1x1xf32>, %p: f32, %i: index) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %m[%i, %i, %c0, %c0], %p : memref<?x8x1x1xf32>, vector<4x1x1xf32>
  %s = arith.addf %v, %v : vector<4x1x1xf32>
  vector.transfer_write %s, %m[%i, %c0, %c0, %c0] : vector<4x1x1xf32>, memref<?x8x1x1xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops
    } : !transform.any_op
    transform.yield
  }
}
