// What the vectoriser makes of each kind of op.
// RUN: pyopt %s --split-input-file --transform-interpreter --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @matmul(
// CHECK: vector.transfer_read %arg0[%c0, %c0], %0 {in_bounds = [true, true]} : tensor<8x16xf32>, vector<8x16xf32>
// CHECK: vector.transfer_read %arg1[%c0, %c0], %0 {in_bounds = [true, true]} : tensor<16x4xf32>, vector<16x4xf32>
// CHECK: vector.transfer_read %arg2[%c0, %c0], %0 {in_bounds = [true, true]} : tensor<8x4xf32>, vector<8x4xf32>
// CHECK: vector.contract {{.*}} %1, %2, %3 : vector<8x16xf32>, vector<16x4xf32> into vector<8x4xf32>
// CHECK: vector.transfer_write %4, %arg2[%c0, %c0] {in_bounds = [true, true]} : vector<8x4xf32>, tensor<8x4xf32>
func.func @matmul(%arg0: tensor<8x16xf32>, %arg1: tensor<16x4xf32>, %arg2: tensor<8x4xf32>) -> tensor<8x4xf32> {
  %0 = linalg.matmul ins(%arg0, %arg1 : tensor<8x16xf32>, tensor<16x4xf32>) outs(%arg2 : tensor<8x4xf32>) -> tensor<8x4xf32>
  return %0 : tensor<8x4xf32>
}

// CHECK-LABEL: @copy(
// CHECK: vector.transfer_read %arg0[%c0, %c0], %0 {in_bounds = [true, true]} : memref<8x4xf32>, vector<8x4xf32>
// CHECK: vector.transfer_write %1, %arg1[%c0, %c0] {in_bounds = [true, true]} : vector<8x4xf32>, memref<8x4xf32>
func.func @copy(%arg0: memref<8x4xf32>, %arg1: memref<8x4xf32>) {
  memref.copy %arg0, %arg1 : memref<8x4xf32> to memref<8x4xf32>
  return
}

// CHECK-LABEL: @staged_read(
// CHECK: memref.alloc() : memref<32xf32>
// CHECK: vector.transfer_read %arg0[%c0], %cst : memref<?xf32>, vector<32xf32>
// CHECK: memref.dealloc %alloc : memref<32xf32>
func.func @staged_read(%arg0: memref<?xf32>) -> vector<32xf32> {
  %c0 = arith.constant 0 : index
  %cst = arith.constant 0.000000e+00 : f32
  %alloc = memref.alloc() : memref<32xf32>
  %subview = memref.subview %alloc[0] [16] [1] : memref<32xf32> to memref<16xf32>
  linalg.fill ins(%cst : f32) outs(%alloc : memref<32xf32>)
  memref.copy %arg0, %subview : memref<?xf32> to memref<16xf32>
  %0 = vector.transfer_read %alloc[%c0], %cst {in_bounds = [true]} : memref<32xf32>, vector<32xf32>
  memref.dealloc %alloc : memref<32xf32>
  return %0 : vector<32xf32>
}

// CHECK-LABEL: @staged_write(
// CHECK: memref.alloc() : memref<32xf32>
// CHECK: vector.transfer_write %arg1, %arg0[%c0] : vector<32xf32>, memref<?xf32>
// CHECK: memref.dealloc %alloc : memref<32xf32>
func.func @staged_write(%arg0: memref<?xf32>, %arg1: vector<32xf32>) {
  %c0 = arith.constant 0 : index
  %cst = arith.constant 0.000000e+00 : f32
  %alloc = memref.alloc() : memref<32xf32>
  %subview = memref.subview %alloc[0] [16] [1] : memref<32xf32> to memref<16xf32>
  vector.transfer_write %arg1, %alloc[%c0] {in_bounds = [true]} : vector<32xf32>, memref<32xf32>
  memref.copy %subview, %arg0 : memref<16xf32> to memref<?xf32>
  memref.dealloc %alloc : memref<32xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}

// -----

// CHECK-LABEL: @scalable_contraction(
// CHECK: memref.dim %arg0, %c0 : memref<?x?xf32>
// CHECK: memref.dim %arg1, %c1 : memref<?x?xf32>
// CHECK: memref.dim %arg2, %c1_23 : memref<?x?xf32>
// CHECK: vector.create_mask %dim_22, %dim_24 : vector<8x[16]xi1>
// CHECK: vector.mask %8 { vector.transfer_write %7, %arg2[%c0_20, %c0_20] {in_bounds = [true, true]} : vector<8x[16]xf32>, memref<?x?xf32> }
func.func @scalable_contraction(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>, %arg2: memref<?x?xf32>) {
  linalg.matmul ins(%arg0, %arg1 : memref<?x?xf32>, memref<?x?xf32>) outs(%arg2 : memref<?x?xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [8, [16], 4] {create_named_contraction} : !transform.any_op
    transform.yield 
  }
}

// -----

// CHECK-LABEL: @trusted_sizes(
// CHECK: memref.dim %arg0, %c0 : memref<?x?xf32>
// CHECK: memref.dim %arg1, %c1 : memref<?x?xf32>
// CHECK: arith.mulf %1, %3 : vector<8x[16]x4xf32>
// CHECK: vector.multi_reduction <add>, %6, %5 [2] : vector<8x[16]x4xf32> to vector<8x[16]xf32>
// CHECK: vector.transfer_write %7, %arg2[%c0_4, %c0_4] {in_bounds = [true, true]} : vector<8x[16]xf32>, memref<?x?xf32>
func.func @trusted_sizes(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>, %arg2: memref<?x?xf32>) {
  linalg.matmul ins(%arg0, %arg1 : memref<?x?xf32>, memref<?x?xf32>) outs(%arg2 : memref<?x?xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [8, [16], 4] {assume_dynamic_dims_match_vec_sizes} : !transform.any_op
    transform.yield 
  }
}

// -----

// CHECK-LABEL: @widening_matmul(
// CHECK: vector.transfer_read %arg0[%c0, %c0], %1 {in_bounds = [true, true]} : tensor<8x16xi8>, vector<8x16xi8>
// CHECK: vector.transfer_read %arg1[%c0, %c0], %1 {in_bounds = [true, true]} : tensor<16x4xi8>, vector<16x4xi8>
// CHECK: vector.transfer_read %arg2[%c0, %c0], %0 {in_bounds = [true, true]} : tensor<8x4xi32>, vector<8x4xi32>
// CHECK: vector.contract {{.*}} %2, %3, %4 : vector<8x16xi8>, vector<16x4xi8> into vector<8x4xi32>
// CHECK: vector.transfer_write %5, %arg2[%c0, %c0] {in_bounds = [true, true]} : vector<8x4xi32>, tensor<8x4xi32>
func.func @widening_matmul(%arg0: tensor<8x16xi8>, %arg1: tensor<16x4xi8>, %arg2: tensor<8x4xi32>) -> tensor<8x4xi32> {
  %0 = linalg.matmul ins(%arg0, %arg1 : tensor<8x16xi8>, tensor<16x4xi8>) outs(%arg2 : tensor<8x4xi32>) -> tensor<8x4xi32>
  return %0 : tensor<8x4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0 {fold_type_extensions_into_contract} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}

// -----

// CHECK-LABEL: @permuted_reduction(
// CHECK: vector.create_mask %c4, %c8, %c2 : vector<4x16x2xi1>
// CHECK: vector.mask %1 { vector.transfer_read %arg0[%c0, %c0, %c0], %0 {in_bounds = [true, true, true]} : tensor<4x8x2xf32>, vector<4x16x2xf32> }
// CHECK: vector.transfer_read %arg1[%c0, %c0], %3 {permutation_map = affine_map<(d0, d1) -> (d1, d0)>} : tensor<2x4xf32>, vector<4x2xf32>
// CHECK: vector.mask %1 { vector.multi_reduction <add>, %2, %4 [1] : vector<4x16x2xf32> to vector<4x2xf32> } : vector<4x16x2xi1> -> vector<4x2xf32>
// CHECK: vector.transfer_write %5, %arg1[%c0_0, %c0_0] {permutation_map = affine_map<(d0, d1) -> (d1, d0)>} : vector<4x2xf32>, tensor<2x4xf32>
func.func @permuted_reduction(%arg0: tensor<4x8x2xf32>, %arg1: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d2, d0)>], iterator_types = ["parallel", "reduction", "parallel"]} ins(%arg0 : tensor<4x8x2xf32>) outs(%arg1 : tensor<2x4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %1 = arith.addf %in, %out : f32
    linalg.yield %1 : f32
  } -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.generic"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [4, 16, 2] : !transform.any_op
    transform.yield 
  }
}

// -----

// CHECK-LABEL: @dot(
// CHECK: vector.transfer_read %arg0[%c0], %0 : memref<8xf32>, vector<8xf32>
// CHECK: vector.transfer_read %arg1[%c0], %2 : memref<8xf32>, vector<8xf32>
// CHECK: vector.multi_reduction <add>, %7, %6 [0] : vector<8xf32> to f32
// CHECK: vector.broadcast %8 : f32 to vector<f32>
// CHECK: vector.transfer_write %9, %arg2[] : vector<f32>, memref<f32>
func.func @dot(%arg0: memref<8xf32>, %arg1: memref<8xf32>, %arg2: memref<f32>) {
  linalg.dot ins(%arg0, %arg1 : memref<8xf32>, memref<8xf32>) outs(%arg2 : memref<f32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.dot"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield 
  }
}

// -----

// CHECK-LABEL: @indices(
// CHECK: vector.transfer_read %arg0[%c0, %c0, %c0], %0 : tensor<2x3x4xindex>, vector<2x3x4xindex>
// CHECK: vector.step : vector<2xindex>
// CHECK: vector.broadcast %arg1 : index to vector<2x3x4xindex>
// CHECK: arith.addi %14, %15 : vector<2x3x4xindex>
// CHECK: vector.transfer_write %16, %arg0[%c0_7, %c0_7, %c0_7] : vector<2x3x4xindex>, tensor<2x3x4xindex>
func.func @indices(%arg0: tensor<2x3x4xindex>, %arg1: index) -> tensor<2x3x4xindex> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} outs(%arg0 : tensor<2x3x4xindex>) {
  ^bb0(%out: index):
    %1 = linalg.index 0 : index
    %2 = linalg.index 2 : index
    %3 = affine.apply affine_map<(d0, d1)[s0] -> (d0 * 3 + d1 floordiv 2 + s0)>(%1, %2)[%arg1]
    linalg.yield %3 : index
  } -> tensor<2x3x4xindex>
  return %0 : tensor<2x3x4xindex>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.generic"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield 
  }
}

// -----

// CHECK-LABEL: @row_lookup(
// CHECK: vector.create_mask %c1, %c3 : vector<1x4xi1>
// CHECK: vector.mask %1 { vector.transfer_read %arg0[%c0, %c0], %0 {in_bounds = [true, true]} : tensor<1x3xf32>, vector<1x4xf32> }
// CHECK: vector.extract %13[0] : index from vector<4xindex>
// CHECK: vector.mask %1 { vector.transfer_read %arg1[%12, %14], %15 {in_bounds = [true, true]} : tensor<80x16xf32>, vector<1x4xf32> }
// CHECK: vector.mask %1 { vector.transfer_write %16, %arg0[%c0_2, %c0_2] {in_bounds = [true, true]} : vector<1x4xf32>, tensor<1x3xf32> }
func.func @row_lookup(%arg0: tensor<1x3xf32>, %arg1: tensor<80x16xf32>, %arg2: index) -> tensor<1x3xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} outs(%arg0 : tensor<1x3xf32>) {
  ^bb0(%out: f32):
    %1 = linalg.index 0 : index
    %2 = linalg.index 1 : index
    %3 = arith.addi %arg2, %1 : index
    %4 = arith.addi %2, %arg2 : index
    %extracted = tensor.extract %arg1[%3, %4] : tensor<80x16xf32>
    linalg.yield %extracted : f32
  } -> tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.generic"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [1, 4] {vectorize_nd_extract} : !transform.any_op
    transform.yield 
  }
}

// -----

// CHECK-LABEL: @element_lookup(
// CHECK: vector.transfer_read %arg0[%c0, %c0], %0 : tensor<1x4xf32>, vector<1x4xf32>
// CHECK: vector.step : vector<1xindex>
// CHECK: vector.constant_mask [1] : vector<1xi1>
// CHECK: vector.mask %7 { vector.transfer_read %arg1[%arg2, %c1], %6 {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (0, 0)>} : tensor<80x16xf32>, vector<1x4xf32> }
// CHECK: vector.transfer_write %8, %arg0[%c0_3, %c0_3] : vector<1x4xf32>, tensor<1x4xf32>
func.func @element_lookup(%arg0: tensor<1x4xf32>, %arg1: tensor<80x16xf32>, %arg2: index) -> tensor<1x4xf32> {
  %c1 = arith.constant 1 : index
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} outs(%arg0 : tensor<1x4xf32>) {
  ^bb0(%out: f32):
    %1 = linalg.index 0 : index
    %2 = linalg.index 1 : index
    %extracted = tensor.extract %arg1[%arg2, %c1] : tensor<80x16xf32>
    linalg.yield %extracted : f32
  } -> tensor<1x4xf32>
  return %0 : tensor<1x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.generic"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 {vectorize_nd_extract} : !transform.any_op
    transform.yield 
  }
}

// -----

// CHECK-LABEL: @single_channel(
// CHECK: vector.transfer_read %arg0[%c0], %cst : tensor<11xf32>, vector<11xf32>
// CHECK: vector.transfer_read %arg1[%c0], %cst_0 : tensor<4xf32>, vector<4xf32>
// CHECK: vector.outerproduct %6, %10, %14 {kind = #vector.kind<add>} : vector<8xf32>, f32
// CHECK: vector.insert_strided_slice %15, %2 {offsets = [0], strides = [1]} : vector<8xf32> into vector<8xf32>
// CHECK: vector.transfer_write %16, %arg2[%c0] : vector<8xf32>, tensor<8xf32>
func.func @single_channel(%arg0: tensor<11xf32>, %arg1: tensor<4xf32>, %arg2: tensor<8xf32>) -> tensor<8xf32> {
  %0 = linalg.conv_1d ins(%arg0, %arg1 : tensor<11xf32>, tensor<4xf32>) outs(%arg2 : tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.conv_1d"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield 
  }
}

// -----

// CHECK-LABEL: @channels_first(
// CHECK: vector.transfer_read %arg0[%c0, %c0, %c0], %cst : tensor<4x3x6xf32>, vector<4x3x6xf32>
// CHECK: vector.transfer_read %arg1[%c0, %c0, %c0], %cst_1 : tensor<8x3x2xf32>, vector<8x3x2xf32>
// CHECK: vector.insert_strided_slice %17, %18 {offsets = [0, 1, 0], strides = [1, 1, 1]} : vector<4x1x8xf32> into vector<4x2x8xf32>
// CHECK: vector.transpose %19, [0, 2, 1] : vector<4x2x8xf32> to vector<4x8x2xf32>
// CHECK: vector.transfer_write %20, %arg2[%c0, %c0, %c0] : vector<4x8x2xf32>, tensor<4x8x2xf32>
func.func @channels_first(%arg0: tensor<4x3x6xf32>, %arg1: tensor<8x3x2xf32>, %arg2: tensor<4x8x2xf32>) -> tensor<4x8x2xf32> {
  %0 = linalg.conv_1d_ncw_fcw {dilations = dense<2> : tensor<1xi64>, strides = dense<3> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<4x3x6xf32>, tensor<8x3x2xf32>) outs(%arg2 : tensor<4x8x2xf32>) -> tensor<4x8x2xf32>
  return %0 : tensor<4x8x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.conv_1d_ncw_fcw"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield 
  }
}

// -----

// CHECK-LABEL: @flat_depthwise(
// CHECK: vector.transfer_read %arg0[%c0, %c0, %c0], %c0_i8 {in_bounds = [true, true, true]} : memref<3x5x4xi8>, vector<3x4x4xi8>
// CHECK: vector.transfer_read %arg1[%c0, %c0], %c0_i8 {in_bounds = [true, true]} : memref<2x4xi8>, vector<2x4xi8>
// CHECK: vector.insert_strided_slice %31, %2 {offsets = [0, 0, 0], strides = [1, 1, 1]} : vector<3x1x4xi32> into vector<3x2x4xi32>
// CHECK: vector.insert_strided_slice %38, %39 {offsets = [0, 1, 0], strides = [1, 1, 1]} : vector<3x1x4xi32> into vector<3x2x4xi32>
// CHECK: vector.transfer_write %40, %arg2[%c0, %c0, %c0] {in_bounds = [true, true, true]} : vector<3x2x4xi32>, memref<3x2x4xi32>
func.func @flat_depthwise(%arg0: memref<3x5x4xi8>, %arg1: memref<2x4xi8>, %arg2: memref<3x2x4xi32>) {
  linalg.depthwise_conv_1d_nwc_wc {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<3x5x4xi8>, memref<2x4xi8>) outs(%arg2 : memref<3x2x4xi32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0 {flatten_1d_depthwise_conv} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}

// -----

// CHECK-LABEL: @scalable_depthwise(
// CHECK: tensor.dim %arg1, %c1_0 : tensor<1x?xi8>
// CHECK: tensor.dim %arg0, %c2 : tensor<1x8x?xi8>
// CHECK: tensor.dim %arg2, %c2_14 : tensor<1x8x?xi8>
// CHECK: vector.create_mask %c1_16, %c8_17, %dim_15 : vector<1x8x[4]xi1>
// CHECK: vector.mask %13 { vector.transfer_write %12, %arg2[%c0, %c0, %c0] {in_bounds = [true, true, true]} : vector<1x8x[4]xi8>, tensor<1x8x?xi8> }
func.func @scalable_depthwise(%arg0: tensor<1x8x?xi8>, %arg1: tensor<1x?xi8>, %arg2: tensor<1x8x?xi8>) -> tensor<1x8x?xi8> {
  %0 = linalg.depthwise_conv_1d_nwc_wc {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<1x8x?xi8>, tensor<1x?xi8>) outs(%arg2 : tensor<1x8x?xi8>) -> tensor<1x8x?xi8>
  return %0 : tensor<1x8x?xi8>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.depthwise_conv_1d_nwc_wc"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [1, 8, [4], 1] : !transform.any_op
    transform.yield 
  }
}

// -----

// CHECK-LABEL: @pooling(
// CHECK: vector.transfer_read %arg0[%c0, %c0, %c0], %cst : tensor<4x6x3xf16>, vector<4x5x3xf16>
// CHECK: vector.transfer_read %arg2[%c0, %c0, %c0], %cst_1 : tensor<4x2x3xf32>, vector<4x2x3xf32>
// CHECK: vector.insert_strided_slice %13, %1 {offsets = [0, 0, 0], strides = [1, 1, 1]} : vector<4x1x3xf32> into vector<4x2x3xf32>
// CHECK: vector.insert_strided_slice %15, %16 {offsets = [0, 1, 0], strides = [1, 1, 1]} : vector<4x1x3xf32> into vector<4x2x3xf32>
// CHECK: vector.transfer_write %17, %arg2[%c0, %c0, %c0] : vector<4x2x3xf32>, tensor<4x2x3xf32>
func.func @pooling(%arg0: tensor<4x6x3xf16>, %arg1: tensor<2xf16>, %arg2: tensor<4x2x3xf32>) -> tensor<4x2x3xf32> {
  %0 = linalg.pooling_nwc_sum {dilations = dense<1> : tensor<1xi64>, strides = dense<3> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<4x6x3xf16>, tensor<2xf16>) outs(%arg2 : tensor<4x2x3xf32>) -> tensor<4x2x3xf32>
  return %0 : tensor<4x2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.pooling_nwc_sum"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield 
  }
}

// -----

// CHECK-LABEL: @padded_read(
// CHECK: vector.transfer_read %arg0[%c0, %c0], %cst : tensor<5x6xf32>, vector<7x9xf32>
func.func @padded_read(%arg0: tensor<5x6xf32>, %arg1: index) -> vector<7x9xf32> {
  %c0 = arith.constant 0 : index
  %cst = arith.constant 4.000000e+00 : f32
  %padded = tensor.pad %arg0 low[0, 0] high[5, 7] {
  ^bb0(%arg2: index, %arg3: index):
    tensor.yield %cst : f32
  } : tensor<5x6xf32> to tensor<10x13xf32>
  %cst_0 = arith.constant 6.000000e+00 : f32
  %0 = vector.transfer_read %padded[%c0, %c0], %cst_0 : tensor<10x13xf32>, vector<7x9xf32>
  return %0 : vector<7x9xf32>
}

// CHECK-LABEL: @padded_write(
// CHECK: vector.transfer_write %arg2, %arg0[%c0, %c0] : vector<7x9xf32>, tensor<5x6xf32>
func.func @padded_write(%arg0: tensor<5x6xf32>, %arg1: index, %arg2: vector<7x9xf32>) -> tensor<5x6xf32> {
  %c0 = arith.constant 0 : index
  %cst = arith.constant 4.000000e+00 : f32
  %padded = tensor.pad %arg0 low[0, 0] high[5, 7] {
  ^bb0(%arg3: index, %arg4: index):
    tensor.yield %cst : f32
  } : tensor<5x6xf32> to tensor<10x13xf32>
  %0 = vector.transfer_write %arg2, %padded[%c0, %c0] : vector<7x9xf32>, tensor<10x13xf32>
  %extracted_slice = tensor.extract_slice %0[0, 0] [5, 6] [1, 1] : tensor<10x13xf32> to tensor<5x6xf32>
  return %extracted_slice : tensor<5x6xf32>
}

// CHECK-LABEL: @padded_insertion(
// CHECK: vector.transfer_read %arg0[%c0, %c0], %cst : tensor<5x6xf32>, vector<7x9xf32>
// CHECK: vector.transfer_write %0, %arg2[%c0, %arg1] {in_bounds = [true, true]} : vector<7x9xf32>, tensor<12x13xf32>
func.func @padded_insertion(%arg0: tensor<5x6xf32>, %arg1: index, %arg2: tensor<12x13xf32>) -> tensor<12x13xf32> {
  %c0 = arith.constant 0 : index
  %cst = arith.constant 4.000000e+00 : f32
  %padded = tensor.pad %arg0 low[0, 0] high[2, 3] {
  ^bb0(%arg3: index, %arg4: index):
    tensor.yield %cst : f32
  } : tensor<5x6xf32> to tensor<7x9xf32>
  %inserted_slice = tensor.insert_slice %padded into %arg2[%c0, %arg1] [7, 9] [1, 1] : tensor<7x9xf32> into tensor<12x13xf32>
  return %inserted_slice : tensor<12x13xf32>
}

// CHECK-LABEL: @pad_alone(
// CHECK: tensor.empty() : tensor<2x4xf32>
// CHECK: vector.transfer_read %arg0[%c0, %c0], %cst : tensor<?x?xf32>, vector<2x4xf32>
// CHECK: vector.transfer_write %1, %0[%c0, %c0] {in_bounds = [true, true]} : vector<2x4xf32>, tensor<2x4xf32>
func.func @pad_alone(%arg0: tensor<?x?xf32>, %arg1: index) -> tensor<2x4xf32> {
  %c0 = arith.constant 0 : index
  %cst = arith.constant 4.000000e+00 : f32
  %padded = tensor.pad %arg0 low[0, 0] high[%arg1, %arg1] {
  ^bb0(%arg2: index, %arg3: index):
    tensor.yield %cst : f32
  } : tensor<?x?xf32> to tensor<2x4xf32>
  return %padded : tensor<2x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0 {vectorize_padding} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}

// -----

// CHECK-LABEL: @pack(
// CHECK: vector.transfer_read %arg0[%c0, %c0, %c0], %cst {in_bounds = [true, false, false]} : tensor<32x7x15xf32>, vector<32x8x16xf32>
// CHECK: vector.shape_cast %0 : vector<32x8x16xf32> to vector<32x4x2x1x16xf32>
// CHECK: vector.transpose %1, [1, 3, 0, 4, 2] : vector<32x4x2x1x16xf32> to vector<4x1x32x16x2xf32>
// CHECK: vector.transfer_write %2, %arg1[%c0_0, %c0_0, %c0_0, %c0_0, %c0_0] {in_bounds = [true, true, true, true, true]}
func.func @pack(%arg0: tensor<32x7x15xf32>, %arg1: tensor<4x1x32x16x2xf32>) -> tensor<4x1x32x16x2xf32> {
  %cst = arith.constant 0.000000e+00 : f32
  %pack = linalg.pack %arg0 padding_value(%cst : f32) outer_dims_perm = [1, 2, 0] inner_dims_pos = [2, 1] inner_tiles = [16, 2] into %arg1 : tensor<32x7x15xf32> -> tensor<4x1x32x16x2xf32>
  return %pack : tensor<4x1x32x16x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.pack"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield 
  }
}

// -----

// CHECK-LABEL: @unpack(
// CHECK: vector.transfer_read %arg0[%c0, %c0, %c0, %c0, %c0], %0 {in_bounds = [true, true, true, true, true]}
// CHECK: vector.transpose %1, [2, 0, 4, 1, 3] : vector<4x1x32x16x2xf32> to vector<32x4x2x1x16xf32>
// CHECK: vector.shape_cast %2 : vector<32x4x2x1x16xf32> to vector<32x8x16xf32>
// CHECK: vector.transfer_write %3, %arg1[%c0_0, %c0_0, %c0_0] {in_bounds = [true, false, false]} : vector<32x8x16xf32>, tensor<32x7x15xf32>
func.func @unpack(%arg0: tensor<4x1x32x16x2xf32>, %arg1: tensor<32x7x15xf32>) -> tensor<32x7x15xf32> {
  %cst = arith.constant 0.000000e+00 : f32
  %unpack = linalg.unpack %arg0 outer_dims_perm = [1, 2, 0] inner_dims_pos = [2, 1] inner_tiles = [16, 2] into %arg1 : tensor<4x1x32x16x2xf32> -> tensor<32x7x15xf32>
  return %unpack : tensor<32x7x15xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.unpack"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield 
  }
}

// -----

// CHECK-LABEL: @patterns_alone(
// CHECK: vector.transfer_read %arg0[%c0, %c0], %cst : tensor<?x?xf32>, vector<7x9xf32>
// CHECK: vector.transfer_write %0, %arg2[%c0, %arg1] {in_bounds = [true, true]} : vector<7x9xf32>, tensor<?x?xf32>
func.func @patterns_alone(%arg0: tensor<?x?xf32>, %arg1: index, %arg2: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %cst = arith.constant 4.000000e+00 : f32
  %padded = tensor.pad %arg0 low[0, 0] high[%arg1, %arg1] {
  ^bb0(%arg3: index, %arg4: index):
    tensor.yield %cst : f32
  } : tensor<?x?xf32> to tensor<7x9xf32>
  %inserted_slice = tensor.insert_slice %padded into %arg2[%c0, %arg1] [7, 9] [1, 1] : tensor<7x9xf32> into tensor<?x?xf32>
  return %inserted_slice : tensor<?x?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    transform.yield 
  }
}
