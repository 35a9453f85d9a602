// The patterns that lower vector ops.
// RUN: pyopt %s --split-input-file --transform-interpreter --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @exclusive_scan(
// CHECK: vector.extract_strided_slice %arg0 {offsets = [0, 0], sizes = [2, 1], strides = [1, 1]} : vector<2x3xi32> to vector<2x1xi32>
// CHECK: vector.shape_cast %arg1 : vector<2xi32> to vector<2x1xi32>
// CHECK: vector.insert_strided_slice %4, %2 {offsets = [0, 1], strides = [1, 1]} : vector<2x1xi32> into vector<2x3xi32>
// CHECK: arith.muli %4, %3 : vector<2x1xi32>
// CHECK: vector.insert_strided_slice %6, %5 {offsets = [0, 2], strides = [1, 1]} : vector<2x1xi32> into vector<2x3xi32>
func.func @exclusive_scan(%x: vector<2x3xi32>, %s: vector<2xi32>) -> vector<2x3xi32> {
  %r, %t = vector.scan <mul>, %x, %s {inclusive = false, reduction_dim = 1 : i64} : vector<2x3xi32>, vector<2xi32>
  return %r : vector<2x3xi32>
}

// CHECK-LABEL: @row_scan(
// CHECK: vector.extract_strided_slice %arg0 {offsets = [0], sizes = [1], strides = [1]} : vector<2xf32> to vector<1xf32>
// CHECK: vector.extract_strided_slice %arg0 {offsets = [1], sizes = [1], strides = [1]} : vector<2xf32> to vector<1xf32>
// CHECK: arith.addf %0, %1 : vector<1xf32>
// CHECK: vector.extract %2[0] : f32 from vector<1xf32>
// CHECK: vector.broadcast %3 : f32 to vector<f32>
func.func @row_scan(%x: vector<2xf32>, %s: vector<f32>) -> vector<f32> {
  %t, %r = vector.scan <add>, %x, %s {inclusive = true, reduction_dim = 0 : i64} : vector<2xf32>, vector<f32>
  return %r : vector<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_scan
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @interleave(
// CHECK: vector.extract %arg0[0] : vector<3xi8> from vector<2x3xi8>
// CHECK: vector.extract %arg1[0] : vector<3xi8> from vector<2x3xi8>
// CHECK: vector.extract %arg1[1] : vector<3xi8> from vector<2x3xi8>
// CHECK: vector.shuffle %4, %5 [0, 3, 1, 4, 2, 5] : vector<3xi8>, vector<3xi8>
// CHECK: vector.insert %6, %3 [1] : vector<6xi8> into vector<2x6xi8>
func.func @interleave(%x: vector<2x3xi8>, %y: vector<2x3xi8>) -> vector<2x6xi8> {
  %r = vector.interleave %x, %y : vector<2x3xi8> -> vector<2x6xi8>
  return %r : vector<2x6xi8>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_interleave
      transform.apply_patterns.vector.interleave_to_shuffle
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @avx2_4x8(
// CHECK: vector.extract %arg0[0] : vector<8xf32> from vector<4x8xf32>
// CHECK: vector.extract %arg0[1] : vector<8xf32> from vector<4x8xf32>
// CHECK: vector.insert %14, %17 [2] : vector<8xf32> into vector<4x8xf32>
// CHECK: vector.insert %15, %18 [3] : vector<8xf32> into vector<4x8xf32>
// CHECK: vector.shape_cast %19 : vector<4x8xf32> to vector<8x4xf32>
func.func @avx2_4x8(%x: vector<4x8xf32>) -> vector<8x4xf32> {
  %r = vector.transpose %x, [1, 0] : vector<4x8xf32> to vector<8x4xf32>
  return %r : vector<8x4xf32>
}

// CHECK-LABEL: @avx2_8x8(
// CHECK: vector.extract %arg0[0] : vector<8xf32> from vector<8x8xf32>
// CHECK: vector.extract %arg0[1] : vector<8xf32> from vector<8x8xf32>
// CHECK: vector.insert %33, %40 [5] : vector<8xf32> into vector<8x8xf32>
// CHECK: vector.insert %34, %41 [6] : vector<8xf32> into vector<8x8xf32>
// CHECK: vector.insert %35, %42 [7] : vector<8xf32> into vector<8x8xf32>
func.func @avx2_8x8(%x: vector<8x8xf32>) -> vector<8x8xf32> {
  %r = vector.transpose %x, [1, 0] : vector<8x8xf32> to vector<8x8xf32>
  return %r : vector<8x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_transpose avx2_lowering_strategy = true
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @lowered_tr_shuffle_1d2(
// CHECK: vector.shape_cast %arg0 : vector<2x3xf32> to vector<6xf32>
// CHECK: vector.shuffle %0, %0 [0, 3, 1, 4, 2, 5] : vector<6xf32>, vector<6xf32>
// CHECK: vector.shape_cast %1 : vector<6xf32> to vector<3x2xf32>
func.func @lowered_tr_shuffle_1d2(%x: vector<2x3xf32>) -> vector<3x2xf32> {
  %r = vector.transpose %x, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  return %r : vector<3x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_transpose lowering_strategy = shuffle_1d
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @lowered_con_dot(
// CHECK: vector.transpose %arg1, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
// CHECK: vector.extract %arg0[0] : vector<2xf32> from vector<2x2xf32>
// CHECK: vector.reduction <add>, %21 : vector<2xf32> into f32
// CHECK: vector.insert %22, %20 [1, 2] : f32 into vector<2x3xf32>
// CHECK: arith.addf %23, %arg2 : vector<2x3xf32>
func.func @lowered_con_dot(%a: vector<2x2xf32>, %b: vector<2x3xf32>, %c: vector<2x3xf32>) -> vector<2x3xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x2xf32>, vector<2x3xf32> into vector<2x3xf32>
  return %r : vector<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = dot
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @lowered_mrinnerreduction(
// CHECK: vector.transpose %arg0, [1, 0, 2] : vector<2x2x3xf32> to vector<2x2x3xf32>
// CHECK: vector.shape_cast %0 : vector<2x2x3xf32> to vector<2x6xf32>
// CHECK: vector.extract %arg1[1] : f32 from vector<2xf32>
// CHECK: vector.reduction <mul>, %6, %7 : vector<6xf32> into f32
// CHECK: vector.insert %8, %5 [1] : f32 into vector<2xf32>
func.func @lowered_mrinnerreduction(%a: vector<2x2x3xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %r = vector.multi_reduction <mul>, %a, %c [0, 2] : vector<2x2x3xf32> to vector<2xf32>
  return %r : vector<2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_multi_reduction lowering_strategy = innerreduction
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @pack_bits(
// CHECK: vector.shuffle %arg0, %arg0 [0, 2, 5] : vector<8xi32>, vector<8xi32>
// CHECK: arith.andi %0, %cst_6 : vector<3xi32>
// CHECK: arith.shli %12, %cst : vector<3xi32>
// CHECK: arith.ori %10, %13 : vector<3xi32>
// CHECK: arith.trunci %14 : vector<3xi32> to vector<3xi8>
func.func @pack_bits(%x: vector<8xi32>) -> vector<3xi8> {
  %t = arith.trunci %x : vector<8xi32> to vector<8xi3>
  %r = vector.bitcast %t : vector<8xi3> to vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: @unpack_bits(
// CHECK: vector.shuffle %arg0, %arg0 [0, 0, 1, 1, 2, 3, 3, 4] : vector<5xi8>, vector<5xi8>
// CHECK: arith.andi %0, %cst_2 : vector<8xi8>
// CHECK: arith.shli %4, %cst : vector<8xi8>
// CHECK: arith.ori %2, %5 : vector<8xi8>
// CHECK: arith.extui %6 : vector<8xi8> to vector<8xi16>
func.func @unpack_bits(%x: vector<5xi8>) -> vector<8xi16> {
  %t = vector.bitcast %x : vector<5xi8> to vector<8xi5>
  %r = arith.extui %t : vector<8xi5> to vector<8xi16>
  return %r : vector<8xi16>
}

// CHECK-LABEL: @unpack_signed_bits(
// CHECK: vector.shuffle %arg0, %arg0 [0, 0, 1, 1, 2, 3, 3, 4] : vector<5xi8>, vector<5xi8>
// CHECK: arith.andi %0, %cst_3 : vector<8xi8>
// CHECK: arith.shli %6, %cst : vector<8xi8>
// CHECK: arith.shrsi %7, %cst : vector<8xi8>
// CHECK: arith.extsi %8 : vector<8xi8> to vector<8xi16>
func.func @unpack_signed_bits(%x: vector<5xi8>) -> vector<8xi16> {
  %t = vector.bitcast %x : vector<5xi8> to vector<8xi5>
  %r = arith.extsi %t : vector<8xi5> to vector<8xi16>
  return %r : vector<8xi16>
}

// CHECK-LABEL: @extui_i2_i32(
// CHECK: vector.bitcast %arg0 : vector<2x8xi2> to vector<2x2xi8>
// CHECK: arith.andi %0, %cst_2 : vector<2x2xi8>
// CHECK: vector.interleave %3, %6 : vector<2x2xi8> -> vector<2x4xi8>
// CHECK: vector.interleave %7, %8 : vector<2x4xi8> -> vector<2x8xi8>
// CHECK: arith.extui %9 : vector<2x8xi8> to vector<2x8xi32>
func.func @extui_i2_i32(%x: vector<2x8xi2>) -> vector<2x8xi32> {
  %r = arith.extui %x : vector<2x8xi2> to vector<2x8xi32>
  return %r : vector<2x8xi32>
}

// CHECK-LABEL: @sitofp_i2_f32(
// CHECK: vector.bitcast %arg0 : vector<2x8xi2> to vector<2x2xi8>
// CHECK: arith.shli %0, %cst_1 : vector<2x2xi8>
// CHECK: vector.interleave %4, %7 : vector<2x2xi8> -> vector<2x4xi8>
// CHECK: vector.interleave %8, %9 : vector<2x4xi8> -> vector<2x8xi8>
// CHECK: arith.sitofp %10 : vector<2x8xi8> to vector<2x8xf32>
func.func @sitofp_i2_f32(%x: vector<2x8xi2>) -> vector<2x8xf32> {
  %r = arith.sitofp %x : vector<2x8xi2> to vector<2x8xf32>
  return %r : vector<2x8xf32>
}

// CHECK-LABEL: @trunci_i32_i4(
// CHECK: arith.trunci %arg0 : vector<2x8xi32> to vector<2x8xi8>
// CHECK: vector.deinterleave %0 : vector<2x8xi8> -> vector<2x4xi8>
// CHECK: arith.andi %res1, %cst_0 : vector<2x4xi8>
// CHECK: arith.shli %res2, %cst : vector<2x4xi8>
// CHECK: arith.ori %1, %2 : vector<2x4xi8>
// CHECK: vector.bitcast %3 : vector<2x4xi8> to vector<2x8xi4>
func.func @trunci_i32_i4(%x: vector<2x8xi32>) -> vector<2x8xi4> {
  %r = arith.trunci %x : vector<2x8xi32> to vector<2x8xi4>
  return %r : vector<2x8xi4>
}

// CHECK-LABEL: @transpose_bits(
// CHECK: arith.extsi %arg0 : vector<3x5xi7> to vector<3x5xi8>
// CHECK: vector.transpose %0, [1, 0] : vector<3x5xi8> to vector<5x3xi8>
// CHECK: arith.trunci %1 : vector<5x3xi8> to vector<5x3xi7>
func.func @transpose_bits(%x: vector<3x5xi7>) -> vector<5x3xi7> {
  %r = vector.transpose %x, [1, 0] : vector<3x5xi7> to vector<5x3xi7>
  return %r : vector<5x3xi7>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.rewrite_narrow_types
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @split_read_linalg(
// CHECK: memref.alloca() {alignment = 32 : i64} : memref<4x8xf32>
// CHECK: affine.apply affine_map<()[s0] -> (s0 + 4)>()[%arg1]
// CHECK: memref.cast %alloca : memref<4x8xf32> to memref<?x8xf32>
// CHECK: scf.yield %cast, %c0, %c0 : memref<?x8xf32>, index, index
// CHECK: vector.transfer_read %5#0[%5#1, %5#2], %arg2 {in_bounds = [true, true]} : memref<?x8xf32>, vector<4x8xf32>
func.func @split_read_linalg(%m: memref<?x8xf32>, %i: index, %p: f32) -> vector<4x8xf32> {
  %r = vector.transfer_read %m[%i, %i], %p : memref<?x8xf32>, vector<4x8xf32>
  return %r : vector<4x8xf32>
}

// CHECK-LABEL: @split_write_linalg(
// CHECK: memref.alloca() {alignment = 32 : i64} : memref<4x8xf32>
// CHECK: affine.apply affine_map<()[s0] -> (s0 + 4)>()[%arg1]
// CHECK: memref.subview %alloca[0, 0] [%5, %c8] [1, 1] : memref<4x8xf32> to memref<?x?xf32, strided<[8, 1]>>
// CHECK: memref.subview %arg0[%arg1, %c0] [%5, %c8] [1, 1] : memref<7x9xf32> to memref<?x?xf32, strided<[9, 1], offset: ?>>
// CHECK: memref.copy %subview, %subview_0 : memref<?x?xf32, strided<[8, 1]>> to memref<?x?xf32, strided<[9, 1], offset: ?>>
func.func @split_write_linalg(%m: memref<7x9xf32>, %i: index, %v: vector<4x8xf32>) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %v, %m[%i, %c0] : vector<4x8xf32>, memref<7x9xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "linalg-copy"
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @split_read_vector(
// CHECK: memref.alloca() {alignment = 32 : i64} : memref<4x8xf32>
// CHECK: affine.apply affine_map<()[s0] -> (s0 + 4)>()[%arg1]
// CHECK: memref.cast %alloca : memref<4x8xf32> to memref<?x8xf32>
// CHECK: scf.yield %cast, %c0, %c0 : memref<?x8xf32>, index, index
// CHECK: vector.transfer_read %5#0[%5#1, %5#2], %arg2 {in_bounds = [true, true]} : memref<?x8xf32>, vector<4x8xf32>
func.func @split_read_vector(%m: memref<?x8xf32>, %i: index, %p: f32) -> vector<4x8xf32> {
  %r = vector.transfer_read %m[%i, %i], %p : memref<?x8xf32>, vector<4x8xf32>
  return %r : vector<4x8xf32>
}

// CHECK-LABEL: @split_write_vector(
// CHECK: memref.alloca() {alignment = 32 : i64} : memref<4x8xf32>
// CHECK: affine.apply affine_map<()[s0] -> (s0 + 4)>()[%arg1]
// CHECK: vector.type_cast %alloca : memref<4x8xf32> to memref<vector<4x8xf32>>
// CHECK: memref.load %4[] : memref<vector<4x8xf32>>
// CHECK: vector.transfer_write %5, %arg0[%arg1, %c0] {in_bounds = [false, true]} : vector<4x8xf32>, memref<7x9xf32>
func.func @split_write_vector(%m: memref<7x9xf32>, %i: index, %v: vector<4x8xf32>) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %v, %m[%i, %c0] : vector<4x8xf32>, memref<7x9xf32>
  return
}

// CHECK-LABEL: @split_write_at_one_index(
// CHECK: vector.transfer_write %arg2, %[[PLACE:.*]]#0[%[[PLACE]]#2, %[[PLACE]]#2]
func.func @split_write_at_one_index(%m: memref<7x9xf32>, %i: index, %v: vector<4x8xf32>) {
  vector.transfer_write %v, %m[%i, %i] : vector<4x8xf32>, memref<7x9xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "vector-transfer"
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @split_read_force(
// CHECK: vector.transfer_read %arg0[%arg1, %arg1], %arg2 {in_bounds = [true, true]} : memref<?x8xf32>, vector<4x8xf32>
func.func @split_read_force(%m: memref<?x8xf32>, %i: index, %p: f32) -> vector<4x8xf32> {
  %r = vector.transfer_read %m[%i, %i], %p : memref<?x8xf32>, vector<4x8xf32>
  return %r : vector<4x8xf32>
}

// CHECK-LABEL: @split_write_force(
// CHECK: vector.transfer_write %arg2, %arg0[%arg1, %c0] {in_bounds = [true, true]} : vector<4x8xf32>, memref<7x9xf32>
func.func @split_write_force(%m: memref<7x9xf32>, %i: index, %v: vector<4x8xf32>) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %v, %m[%i, %c0] : vector<4x8xf32>, memref<7x9xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "force-in-bounds"
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @transfers_lower_transf2(
// CHECK: vector.load %arg0[%arg1, %arg1] : memref<?x8xf32>, vector<1x4xf32>
// CHECK: vector.broadcast %0 : vector<1x4xf32> to vector<2x4xf32>
// CHECK: vector.store %1, %arg0[%c0, %arg1] : memref<?x8xf32>, vector<2x4xf32>
func.func @transfers_lower_transf2(%m: memref<?x8xf32>, %i: index, %p: f32) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %m[%i, %i], %p {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (0, j)>} : memref<?x8xf32>, vector<2x4xf32>
  vector.transfer_write %v, %m[%c0, %i] {in_bounds = [true, true]} : vector<2x4xf32>, memref<?x8xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_transfer max_transfer_rank = 2
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @transfers_transfer_to_e(
// CHECK: vector.transfer_read %arg0[%arg1, %arg1], %arg2 {in_bounds = [true]} : memref<?x8xf32>, vector<4xf32>
// CHECK: vector.transfer_read %arg0[%arg1, %arg1], %arg2 {in_bounds = [true]} : memref<?x8xf32>, vector<4xf32>
// CHECK: vector.transfer_write %0, %arg0[%c0, %arg1] {in_bounds = [true]} : vector<4xf32>, memref<?x8xf32>
// CHECK: vector.transfer_write %1, %arg0[%c1, %arg1] {in_bounds = [true]} : vector<4xf32>, memref<?x8xf32>
func.func @transfers_transfer_to_e(%m: memref<?x8xf32>, %i: index, %p: f32) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %m[%i, %i], %p {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (0, j)>} : memref<?x8xf32>, vector<2x4xf32>
  vector.transfer_write %v, %m[%c0, %i] {in_bounds = [true, true]} : vector<2x4xf32>, memref<?x8xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.transfer_to_scf full_unroll = true
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @overhang(
// CHECK: memref.dim %arg0, %c0 : memref<?xf32>
// CHECK: arith.subi %dim, %arg1 : index
// CHECK: arith.index_cast %0 : index to i64
// CHECK: vector.broadcast %1 : i64 to vector<4xi64>
// CHECK: arith.cmpi sgt, %2, %cst : vector<4xi64>
// CHECK: vector.transfer_read %arg0[%arg1], %arg2, %3 {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
func.func @overhang(%m: memref<?xf32>, %i: index, %p: f32) -> vector<4xf32> {
  %r = vector.transfer_read %m[%i], %p : memref<?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.materialize_masks
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @lowered_gather(
// CHECK: vector.extract %arg1[0] : vector<2xindex> from vector<2x2xindex>
// CHECK: vector.extract %arg2[0] : vector<2xi1> from vector<2x2xi1>
// CHECK: vector.extract %arg3[1] : vector<2xf32> from vector<2x2xf32>
// CHECK: vector.gather %arg0[%c0] [%6], %7, %8 : memref<?xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
// CHECK: vector.insert %9, %5 [1] : vector<2xf32> into vector<2x2xf32>
func.func @lowered_gather(%m: memref<?xf32>, %i: vector<2x2xindex>, %k: vector<2x2xi1>, %p: vector<2x2xf32>) -> vector<2x2xf32> {
  %c0 = arith.constant 0 : index
  %r = vector.gather %m[%c0] [%i], %k, %p : memref<?xf32>, vector<2x2xindex>, vector<2x2xi1>, vector<2x2xf32> into vector<2x2xf32>
  return %r : vector<2x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_gather
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @lowered_lower_masks(
// CHECK: vector.create_mask %arg0 : vector<3xi1>
// CHECK: arith.cmpi sgt, %arg0, %c0 : index
// CHECK: arith.select %4, %0, %cst_1 : vector<3xi1>
// CHECK: vector.insert %5, %3 [1] : vector<3xi1> into vector<2x3xi1>
// CHECK: arith.xori %6, %cst : vector<2x3xi1>
func.func @lowered_lower_masks(%i: index) -> vector<2x3xi1> {
  %a = vector.create_mask %i, %i : vector<2x3xi1>
  %b = vector.constant_mask [1, 2] : vector<2x3xi1>
  %r = arith.xori %a, %b : vector<2x3xi1>
  return %r : vector<2x3xi1>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_masks
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @with_options(
// CHECK: llvm.load {{.*}} {alignment = 16 : i64}
// CHECK: "llvm.intr.vector.reduce.fadd"{{.*}}fastmath<reassoc>
func.func @with_options(%m: memref<4xf32>, %i: index) -> f32 {
  %v = vector.load %m[%i] : memref<4xf32>, vector<4xf32>
  %r = vector.reduction <add>, %v : vector<4xf32> into f32
  return %r : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %f {
      transform.apply_conversion_patterns.vector.vector_to_llvm {reassociate_fp_reductions = true, use_vector_alignment = true}
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["llvm"], partial_conversion} : !transform.any_op
    transform.yield
  }
}
