// RUN: pyopt %s --split-input-file --transform-interpreter | FileCheck %s
// RUN: pyopt %s --split-input-file --mlir-print-op-generic | pyopt --split-input-file | FileCheck %s --check-prefix=SYNTAX
// SYNTAX: transform.named_sequence @__transform_main
// tests/test_transform_operands.py runs each case that has a CALL line, before and after.

// The windows of conv_2d_nhwc_hwcf.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: tensor.empty() : tensor<2x9x24xi8>
// CHECK: tensor.expand_shape
func.func @f(%a0: tensor<2x7x8x4xi8>, %a1: tensor<3x2x4x5xi8>, %o: tensor<2x3x3x5xi32>) -> tensor<2x3x3x5xi32> {
  %0 = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x7x8x4xi8>, tensor<3x2x4x5xi8>) outs(%o : tensor<2x3x3x5xi32>) -> tensor<2x3x3x5xi32>
  return %0 : tensor<2x3x3x5xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]} in %r : (!transform.any_op) -> !transform.any_op
    %1:2 = transform.structured.convert_conv2d_to_img2col %0 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// The windows of conv_2d_nhwc_fhwc.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: tensor.empty() : tensor<2x9x24xf32>
// CHECK: tensor.expand_shape
func.func @f(%a0: tensor<2x7x8x4xf32>, %a1: tensor<5x3x2x4xf32>, %o: tensor<2x3x3x5xf32>) -> tensor<2x3x3x5xf32> {
  %0 = linalg.conv_2d_nhwc_fhwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x7x8x4xf32>, tensor<5x3x2x4xf32>) outs(%o : tensor<2x3x3x5xf32>) -> tensor<2x3x3x5xf32>
  return %0 : tensor<2x3x3x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %r : (!transform.any_op) -> !transform.any_op
    %1:2 = transform.structured.convert_conv2d_to_img2col %0 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// The windows of conv_2d_nchw_fchw.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: tensor.empty() : tensor<2x24x6xf32>
// CHECK: tensor.expand_shape
func.func @f(%a0: tensor<2x4x7x5xf32>, %a1: tensor<5x4x3x2xf32>, %o: tensor<2x5x3x2xf32>) -> tensor<2x5x3x2xf32> {
  %0 = linalg.conv_2d_nchw_fchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x4x7x5xf32>, tensor<5x4x3x2xf32>) outs(%o : tensor<2x5x3x2xf32>) -> tensor<2x5x3x2xf32>
  return %0 : tensor<2x5x3x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.conv_2d_nchw_fchw"]} in %r : (!transform.any_op) -> !transform.any_op
    %1:2 = transform.structured.convert_conv2d_to_img2col %0 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// The windows of depthwise_conv_2d_nhwc_hwc.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: tensor.empty() : tensor<1x4x3x2x3x2xf32>
// CHECK: tensor.expand_shape
func.func @f(%a0: tensor<1x7x5x4xf32>, %a1: tensor<3x2x4xf32>, %o: tensor<1x3x2x4xf32>) -> tensor<1x3x2x4xf32> {
  %0 = linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>} ins(%a0, %a1 : tensor<1x7x5x4xf32>, tensor<3x2x4xf32>) outs(%o : tensor<1x3x2x4xf32>) -> tensor<1x3x2x4xf32>
  return %0 : tensor<1x3x2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.depthwise_conv_2d_nhwc_hwc"]} in %r : (!transform.any_op) -> !transform.any_op
    %1:2 = transform.structured.convert_conv2d_to_img2col %0 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// The filter is transposed.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: permutation = [1, 2, 3, 0]
// CHECK: linalg.conv_2d_nhwc_hwcf {dilations = dense<1> : tensor<2xi64>, strides = dense<[2, 3]>
func.func @f(%a0: tensor<2x7x8x4xf32>, %a1: tensor<5x3x2x4xf32>, %o: tensor<2x3x3x5xf32>) -> tensor<2x3x3x5xf32> {
  %0 = linalg.conv_2d_nhwc_fhwc {strides = dense<[2, 3]> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x7x8x4xf32>, tensor<5x3x2x4xf32>) outs(%o : tensor<2x3x3x5xf32>) -> tensor<2x3x3x5xf32>
  return %0 : tensor<2x3x3x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.transpose_conv2d %0 : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// The left input is transposed.
// CALL: 7x5 5x9 7x9
// CHECK-LABEL: func @f(
// CHECK: linalg.transpose ins(%arg0
// CHECK: linalg.matmul indexing_maps
func.func @f(%a0: tensor<?x?xf32>, %a1: tensor<?x?xf32>, %o: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = linalg.matmul ins(%a0, %a1 : tensor<?x?xf32>, tensor<?x?xf32>) outs(%o : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.transpose_matmul %0 : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// The right one.
// CALL: 2x3x4 2x4x5 2x3x5
// CHECK-LABEL: func @f(
// CHECK: linalg.transpose ins(%arg1
func.func @f(%a0: tensor<?x3x4xf32>, %a1: tensor<?x4x?xf32>, %o: tensor<?x3x?xf32>) -> tensor<?x3x?xf32> {
  %0 = linalg.batch_matmul ins(%a0, %a1 : tensor<?x3x4xf32>, tensor<?x4x?xf32>) outs(%o : tensor<?x3x?xf32>) -> tensor<?x3x?xf32>
  return %0 : tensor<?x3x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.batch_matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.transpose_matmul %0 <rhs> : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// Unsigned inputs stay so.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: cast_unsigned
func.func @f(%a0: tensor<2x3xi8>, %a1: tensor<3x4xi8>, %o: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a0, %a1 : tensor<2x3xi8>, tensor<3x4xi8>) outs(%o : tensor<2x4xi32>) -> tensor<2x4xi32>
  return %0 : tensor<2x4xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.transpose_matmul %0 : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// F(2, 3).
// CALL:
// CHECK-LABEL: func @f(
// CHECK: linalg.matmul
// CHECK: tensor.pad
// CHECK: linalg.batch_matmul
// CHECK-NOT: linalg.winograd
// CHECK: return
func.func @f(%a0: tensor<2x7x9x3xf32>, %a1: tensor<2x3x3x3xf32>, %o: tensor<2x5x7x2xf32>) -> tensor<2x5x7x2xf32> {
  %0 = linalg.conv_2d_nhwc_fhwc {strides = dense<1> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x7x9x3xf32>, tensor<2x3x3x3xf32>) outs(%o : tensor<2x5x7x2xf32>) -> tensor<2x5x7x2xf32>
  return %0 : tensor<2x5x7x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.winograd_conv2d %0 {fmr = 0 : i32} : (!transform.any_op) -> (!transform.any_op)
    %w = transform.structured.match ops{["linalg.winograd_filter_transform", "linalg.winograd_input_transform", "linalg.winograd_output_transform"]} in %r : (!transform.any_op) -> !transform.any_op
    %2 = transform.structured.decompose_winograd_op %w : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// F(4, 3).
// CALL:
// CHECK-LABEL: func @f(
// CHECK: linalg.matmul
// CHECK: tensor.pad
// CHECK: linalg.batch_matmul
// CHECK-NOT: linalg.winograd
// CHECK: return
func.func @f(%a0: tensor<2x7x9x3xf32>, %a1: tensor<2x3x3x3xf32>, %o: tensor<2x5x7x2xf32>) -> tensor<2x5x7x2xf32> {
  %0 = linalg.conv_2d_nhwc_fhwc {strides = dense<1> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x7x9x3xf32>, tensor<2x3x3x3xf32>) outs(%o : tensor<2x5x7x2xf32>) -> tensor<2x5x7x2xf32>
  return %0 : tensor<2x5x7x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.winograd_conv2d %0 {fmr = 1 : i32} : (!transform.any_op) -> (!transform.any_op)
    %w = transform.structured.match ops{["linalg.winograd_filter_transform", "linalg.winograd_input_transform", "linalg.winograd_output_transform"]} in %r : (!transform.any_op) -> !transform.any_op
    %2 = transform.structured.decompose_winograd_op %w : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// F(2, 5).
// CALL:
// CHECK-LABEL: func @f(
// CHECK: linalg.matmul
// CHECK: tensor.pad
// CHECK: linalg.batch_matmul
// CHECK-NOT: linalg.winograd
// CHECK: return
func.func @f(%a0: tensor<2x9x11x3xf32>, %a1: tensor<2x5x5x3xf32>, %o: tensor<2x5x7x2xf32>) -> tensor<2x5x7x2xf32> {
  %0 = linalg.conv_2d_nhwc_fhwc {strides = dense<1> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x9x11x3xf32>, tensor<2x5x5x3xf32>) outs(%o : tensor<2x5x7x2xf32>) -> tensor<2x5x7x2xf32>
  return %0 : tensor<2x5x7x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.winograd_conv2d %0 {fmr = 2 : i32} : (!transform.any_op) -> (!transform.any_op)
    %w = transform.structured.match ops{["linalg.winograd_filter_transform", "linalg.winograd_input_transform", "linalg.winograd_output_transform"]} in %r : (!transform.any_op) -> !transform.any_op
    %2 = transform.structured.decompose_winograd_op %w : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// F(4, 3) along the columns.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: linalg.matmul
// CHECK: tensor.pad
// CHECK: linalg.batch_matmul
// CHECK-NOT: linalg.winograd
// CHECK: return
func.func @f(%a0: tensor<2x7x7x3xf32>, %a1: tensor<2x3x1x3xf32>, %o: tensor<2x5x7x2xf32>) -> tensor<2x5x7x2xf32> {
  %0 = linalg.conv_2d_nhwc_fhwc {strides = dense<1> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x7x7x3xf32>, tensor<2x3x1x3xf32>) outs(%o : tensor<2x5x7x2xf32>) -> tensor<2x5x7x2xf32>
  return %0 : tensor<2x5x7x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.winograd_conv2d %0 {fmr = 1 : i32} : (!transform.any_op) -> (!transform.any_op)
    %w = transform.structured.match ops{["linalg.winograd_filter_transform", "linalg.winograd_input_transform", "linalg.winograd_output_transform"]} in %r : (!transform.any_op) -> !transform.any_op
    %2 = transform.structured.decompose_winograd_op %w : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// F(2, 3) along the rows.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: linalg.matmul
// CHECK: tensor.pad
// CHECK: linalg.batch_matmul
// CHECK-NOT: linalg.winograd
// CHECK: return
func.func @f(%a0: tensor<2x5x9x3xf32>, %a1: tensor<2x1x3x3xf32>, %o: tensor<2x5x7x2xf32>) -> tensor<2x5x7x2xf32> {
  %0 = linalg.conv_2d_nhwc_fhwc {strides = dense<1> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>} ins(%a0, %a1 : tensor<2x5x9x3xf32>, tensor<2x1x3x3xf32>) outs(%o : tensor<2x5x7x2xf32>) -> tensor<2x5x7x2xf32>
  return %0 : tensor<2x5x7x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.winograd_conv2d %0 {fmr = 0 : i32} : (!transform.any_op) -> (!transform.any_op)
    %w = transform.structured.match ops{["linalg.winograd_filter_transform", "linalg.winograd_input_transform", "linalg.winograd_output_transform"]} in %r : (!transform.any_op) -> !transform.any_op
    %2 = transform.structured.decompose_winograd_op %w : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
