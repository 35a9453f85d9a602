// RUN: not pyopt %s --split-input-file --transform-interpreter 2>&1 | FileCheck %s

// Zeros would win a maximum.
// CHECK: error: failed to pad op
// CHECK: the zeros that would pad loop 1 would change what it reduces to; give padding_values
func.func @f(%a0: tensor<?x7xf32>, %o: tensor<?xf32>) -> tensor<?xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a0 : tensor<?x7xf32>) outs(%o : tensor<?xf32>) {
  ^bb0(%x0: f32, %y: f32):
    %z = arith.maximumf %x0, %y : f32
    linalg.yield %z : f32
  } -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.generic"]} in %r : (!transform.any_op) -> !transform.any_op
    %p, %q, %c = transform.structured.pad %0 pad_to_multiple_of [4] {padding_dimensions = [1]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// Also where tiles are incomplete.
// CHECK: error: data tiling failed
// CHECK: would change what it reduces to
func.func @f(%a0: tensor<?x7xf32>, %o: tensor<?xf32>) -> tensor<?xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a0 : tensor<?x7xf32>) outs(%o : tensor<?xf32>) {
  ^bb0(%x0: f32, %y: f32):
    %z = arith.maximumf %x0, %y : f32
    linalg.yield %z : f32
  } -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.generic"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.pack %0 packed_sizes = [0, 4] : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// Nothing is divided by them.
// CHECK: error: data tiling failed
// CHECK: its body may fail on the zeros
func.func @f(%a0: tensor<7xi32>, %o: tensor<7xi32>) -> tensor<7xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a0 : tensor<7xi32>) outs(%o : tensor<7xi32>) {
  ^bb0(%x0: i32, %y: i32):
    %z = arith.divsi %y, %x0 : i32
    linalg.yield %z : i32
  } -> tensor<7xi32>
  return %0 : tensor<7xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.generic"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.pack %0 packed_sizes = [4] : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// A size needs a bound.
// CHECK: error: failed to pad op
// CHECK: dimension 0 of operand #0 has no constant bound
func.func @f(%a0: tensor<?x3xf32>, %a1: tensor<3x2xf32>, %o: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %0 = linalg.matmul ins(%a0, %a1 : tensor<?x3xf32>, tensor<3x2xf32>) outs(%o : tensor<?x2xf32>) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %p, %q, %c = transform.structured.pad %0 {padding_dimensions = [0]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// A value needs the type of the elements.
// CHECK: error: 'transform.structured.pad' op expects a padding value of type 'f32', got 0 : i32
func.func @f(%a0: tensor<3x3xf32>, %a1: tensor<3x2xf32>, %o: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = linalg.matmul ins(%a0, %a1 : tensor<3x3xf32>, tensor<3x2xf32>) outs(%o : tensor<3x2xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %p, %q, %c = transform.structured.pad %0 {padding_values = [0 : i32]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// Padding does not shrink.
// CHECK: error: failed to pad op
// CHECK: loop 0 cannot be padded to 4
func.func @f(%a0: tensor<7x3xf32>, %a1: tensor<3x2xf32>, %o: tensor<7x2xf32>) -> tensor<7x2xf32> {
  %0 = linalg.matmul ins(%a0, %a1 : tensor<7x3xf32>, tensor<3x2xf32>) outs(%o : tensor<7x2xf32>) -> tensor<7x2xf32>
  return %0 : tensor<7x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %1:2 = transform.structured.pad_tiling_interface %0 to padding_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// There is no loop to leave.
// CHECK: error: failed to apply
// CHECK: it is in no loop
func.func @f(%a: tensor<?x4xf32>, %v: f32) -> tensor<?x7xf32> {
  %n = arith.constant 3 : index
  %0 = tensor.pad %a low[1, %n] high[2, 0] {
  ^bb0(%i: index, %j: index):
    %k = arith.constant 2.0 : f32
    tensor.yield %k : f32
  } : tensor<?x4xf32> to tensor<?x7xf32>
  return %0 : tensor<?x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["tensor.pad"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_pad %0 by 1 loops : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// Winograd's matrices hold fractions.
// CHECK: error: apply Winograd Conv2D failed
func.func @f(%a0: tensor<1x4x4x1xi32>, %a1: tensor<1x3x3x1xi32>, %o: tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xi32> {
  %0 = linalg.conv_2d_nhwc_fhwc {strides = dense<1> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>} ins(%a0, %a1 : tensor<1x4x4x1xi32>, tensor<1x3x3x1xi32>) outs(%o : tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xi32>
  return %0 : tensor<1x2x2x1xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.winograd_conv2d %0 {fmr = 0 : i32} : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// Only subviews are promoted.
// CHECK: error: failed to apply
// CHECK: none of the chosen operands is a subview
func.func @f(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %o: memref<?x?xf32>) {
  linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%o : memref<?x?xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.promote %0 : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}
