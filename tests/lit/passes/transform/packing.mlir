// RUN: pyopt %s --split-input-file --transform-interpreter | FileCheck %s
// RUN: pyopt %s --split-input-file --mlir-print-op-generic | pyopt --split-input-file | FileCheck %s --check-prefix=SYNTAX
// SYNTAX: transform.named_sequence @__transform_main
// tests/test_transform_operands.py runs each case that has a CALL line, before and after.

// Each loop gets an inner one.
// CALL: 7x5 5x9 7x9
// CHECK-LABEL: func @f(
// CHECK-COUNT-3: linalg.pack
// CHECK: linalg.generic
// CHECK: linalg.unpack
func.func @f(%a0: tensor<?x?xf32>, %a1: tensor<?x?xf32>, %o: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = linalg.matmul ins(%a0, %a1 : tensor<?x?xf32>, tensor<?x?xf32>) outs(%o : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.pack %0 packed_sizes = [2, 4, 3] : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// An input is transposed.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [4, 3]
func.func @f(%a0: tensor<7x5xf32>, %a1: tensor<5x9xf32>, %o: tensor<7x9xf32>) -> tensor<7x9xf32> {
  %0 = linalg.matmul ins(%a0, %a1 : tensor<7x5xf32>, tensor<5x9xf32>) outs(%o : tensor<7x9xf32>) -> tensor<7x9xf32>
  return %0 : tensor<7x9xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.pack %0 packed_sizes = [2, 4, 3] : (!transform.any_op) -> (!transform.any_op)
    %p = transform.get_producer_of_operand %1[1] : (!transform.any_op) -> !transform.any_op
    %2:3 = transform.structured.pack_transpose %p with_compute_op(%1) outer_perm = [1, 0] : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// A result is transposed.
// CALL: 7x5 5x9 7x9
// CHECK-LABEL: func @f(
// CHECK: linalg.unpack {{.*}} inner_dims_pos = [1, 0] inner_tiles = [4, 2]
func.func @f(%a0: tensor<?x?xf32>, %a1: tensor<?x?xf32>, %o: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = linalg.matmul ins(%a0, %a1 : tensor<?x?xf32>, tensor<?x?xf32>) outs(%o : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.pack %0 packed_sizes = [2, 4, 3] : (!transform.any_op) -> (!transform.any_op)
    %p = transform.get_consumers_of_result %1[0] : (!transform.any_op) -> !transform.any_op
    %2:3 = transform.structured.pack_transpose %p with_compute_op(%1) inner_perm = [1, 0] : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// The product in a convolution is found.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: inner_tiles = [8, 2]
// CHECK: inner_tiles = [8, 4]
// CHECK: linalg.unpack
func.func @f(%a0: tensor<3x5x4x4xf32>, %a1: tensor<6x5x2x2xf32>, %o: tensor<3x6x3x3xf32>) -> tensor<3x6x3x3xf32> {
  %0 = linalg.conv_2d_nchw_fchw ins(%a0, %a1 : tensor<3x5x4x4xf32>, tensor<6x5x2x2xf32>) outs(%o : tensor<3x6x3x3xf32>) -> tensor<3x6x3x3xf32>
  return %0 : tensor<3x6x3x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.conv_2d_nchw_fchw"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.pack_greedily %0 matmul_packed_sizes = [2, 4, 0] matmul_padded_sizes_next_multiple_of = [0, 0, 4] matmul_inner_dims_order = [1, 2, 0] : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// Packing pads, expands and transposes.
// CALL: 6x7x3 3x2x4x2x4
// CHECK-LABEL: func @f(
// CHECK: tensor.pad
// CHECK: tensor.expand_shape
// CHECK: permutation = [4, 0, 2, 3, 1]
func.func @f(%a: tensor<?x7x3xf32>, %o: tensor<3x?x4x2x4xf32>, %v: f32) -> tensor<3x?x4x2x4xf32> {
  %0 = linalg.pack %a padding_value(%v : f32) outer_dims_perm = [2, 0, 1] inner_dims_pos = [1, 0] inner_tiles = [2, 4] into %o : tensor<?x7x3xf32> -> tensor<3x?x4x2x4xf32>
  return %0 : tensor<3x?x4x2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.pack"]} in %r : (!transform.any_op) -> !transform.any_op
    %c = transform.cast %0 : !transform.any_op to !transform.op<"linalg.pack">
    %1:3 = transform.structured.lower_pack %c : (!transform.op<"linalg.pack">)
        -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
}

// -----

// One tile is only padded.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: tensor.pad
// CHECK: tensor.insert_slice
func.func @f(%a: tensor<3x7xf32>, %o: tensor<1x1x4x8xf32>, %v: f32) -> tensor<1x1x4x8xf32> {
  %0 = linalg.pack %a padding_value(%v : f32) inner_dims_pos = [0, 1] inner_tiles = [4, 8] into %o : tensor<3x7xf32> -> tensor<1x1x4x8xf32>
  return %0 : tensor<1x1x4x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.pack"]} in %r : (!transform.any_op) -> !transform.any_op
    %c = transform.cast %0 : !transform.any_op to !transform.op<"linalg.pack">
    %1:3 = transform.structured.lower_pack %c : (!transform.op<"linalg.pack">)
        -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
}

// -----

// Unpacking does the reverse.
// CALL: 3x2x4x2x4 6x7x3
// CHECK-LABEL: func @f(
// CHECK: linalg.transpose
// CHECK: tensor.collapse_shape
// CHECK: tensor.extract_slice
// CHECK: linalg.copy
func.func @f(%a: tensor<3x?x4x2x4xf32>, %o: tensor<?x7x3xf32>) -> tensor<?x7x3xf32> {
  %0 = linalg.unpack %a outer_dims_perm = [2, 0, 1] inner_dims_pos = [1, 0] inner_tiles = [2, 4] into %o : tensor<3x?x4x2x4xf32> -> tensor<?x7x3xf32>
  return %0 : tensor<?x7x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.unpack"]} in %r : (!transform.any_op) -> !transform.any_op
    %c = transform.cast %0 : !transform.any_op to !transform.op<"linalg.unpack">
    %1:4 = transform.structured.lower_unpack %c : (!transform.op<"linalg.unpack">)
        -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// -----

// One tile is only cut.
// CALL:
// CHECK-LABEL: func @f(
// CHECK-NEXT: tensor.extract_slice
// CHECK-NEXT: return
func.func @f(%a: tensor<1x1x4x8xf32>, %o: tensor<3x7xf32>) -> tensor<3x7xf32> {
  %0 = linalg.unpack %a inner_dims_pos = [0, 1] inner_tiles = [4, 8] into %o : tensor<1x1x4x8xf32> -> tensor<3x7xf32>
  return %0 : tensor<3x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.unpack"]} in %r : (!transform.any_op) -> !transform.any_op
    %c = transform.cast %0 : !transform.any_op to !transform.op<"linalg.unpack">
    %1:4 = transform.structured.lower_unpack %c : (!transform.op<"linalg.unpack">)
        -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// -----

// Unless that is not wanted.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: linalg.transpose
func.func @f(%a: tensor<1x1x4x8xf32>, %o: tensor<3x7xf32>) -> tensor<3x7xf32> {
  %0 = linalg.unpack %a inner_dims_pos = [0, 1] inner_tiles = [4, 8] into %o : tensor<1x1x4x8xf32> -> tensor<3x7xf32>
  return %0 : tensor<3x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.unpack"]} in %r : (!transform.any_op) -> !transform.any_op
    %c = transform.cast %0 : !transform.any_op to !transform.op<"linalg.unpack">
    %1:4 = transform.structured.lower_unpack %c {lowerUnpadLikeWithExtractSlice = false} : (!transform.op<"linalg.unpack">)
        -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// -----

// A single tile is packed without a reshape.
// CALL: 3x2x7 1x2x1x8x4
// CHECK-LABEL: func @f(
// CHECK: tensor.pad
// CHECK: permutation = [1, 2, 0]
// CHECK: tensor.insert_slice
func.func @f(%a: tensor<3x?x7xf32>, %o: tensor<1x?x1x8x4xf32>, %v: f32) -> tensor<1x?x1x8x4xf32> {
  %0 = linalg.pack %a padding_value(%v : f32) inner_dims_pos = [2, 0] inner_tiles = [8, 4] into %o : tensor<3x?x7xf32> -> tensor<1x?x1x8x4xf32>
  return %0 : tensor<1x?x1x8x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %r : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 { transform.apply_patterns.linalg.decompose_pack_unpack } : !transform.any_op
    transform.yield
  }
}

// -----

// With dimensions of size 1 that move.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: linalg.transpose
func.func @f(%a: tensor<1x1x4x8xf32>, %o: tensor<1x1x1x1x8x4xf32>) -> tensor<1x1x1x1x8x4xf32> {
  %0 = linalg.pack %a outer_dims_perm = [1, 2, 0, 3] inner_dims_pos = [3, 2] inner_tiles = [8, 4] into %o : tensor<1x1x4x8xf32> -> tensor<1x1x1x1x8x4xf32>
  return %0 : tensor<1x1x1x1x8x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %r : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 { transform.apply_patterns.linalg.decompose_pack_unpack } : !transform.any_op
    transform.yield
  }
}

// -----

// And unpacked.
// CALL: 1x2x1x8x4 3x2x7
// CHECK-LABEL: func @f(
// CHECK: tensor.extract_slice
// CHECK: linalg.transpose
// CHECK: tensor.extract_slice
func.func @f(%a: tensor<1x?x1x8x4xf32>, %o: tensor<3x?x7xf32>) -> tensor<3x?x7xf32> {
  %0 = linalg.unpack %a inner_dims_pos = [2, 0] inner_tiles = [8, 4] into %o : tensor<1x?x1x8x4xf32> -> tensor<3x?x7xf32>
  return %0 : tensor<3x?x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %r : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 { transform.apply_patterns.linalg.decompose_pack_unpack } : !transform.any_op
    transform.yield
  }
}

// -----

// With untiled dimensions that move.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: linalg.transpose
func.func @f(%a: tensor<3x1x2x4xf32>, %o: tensor<2x3x3xf32>) -> tensor<2x3x3xf32> {
  %0 = linalg.unpack %a outer_dims_perm = [2, 1, 0] inner_dims_pos = [1] inner_tiles = [4] into %o : tensor<3x1x2x4xf32> -> tensor<2x3x3xf32>
  return %0 : tensor<2x3x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %r : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 { transform.apply_patterns.linalg.decompose_pack_unpack } : !transform.any_op
    transform.yield
  }
}

// -----

// A pack pads for itself.
// CALL:
// CHECK-LABEL: func @f(
// CHECK-NEXT: linalg.pack %arg0 padding_value
func.func @f(%a: tensor<6x3xf32>, %o: tensor<2x3x4xf32>, %v: f32) -> tensor<2x3x4xf32> {
  %p = tensor.pad %a low[0, 0] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<6x3xf32> to tensor<8x3xf32>
  %0 = linalg.pack %p inner_dims_pos = [0] inner_tiles = [4] into %o : tensor<8x3xf32> -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %r : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 { transform.apply_patterns.tensor.fold_into_pack_and_unpack } : !transform.any_op
    transform.yield
  }
}

// -----

// An unpack cuts for itself.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: linalg.unpack {{.*}} -> tensor<6x3xf32>
func.func @f(%a: tensor<2x3x4xf32>, %o: tensor<8x3xf32>) -> tensor<6x3xf32> {
  %u = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %o : tensor<2x3x4xf32> -> tensor<8x3xf32>
  %0 = tensor.extract_slice %u[0, 0] [6, 3] [1, 1] : tensor<8x3xf32> to tensor<6x3xf32>
  return %0 : tensor<6x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %r : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 { transform.apply_patterns.tensor.fold_into_pack_and_unpack } : !transform.any_op
    transform.yield
  }
}

// -----

// A transposition after a pack.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: outer_dims_perm = [0, 1, 2] inner_dims_pos = [2, 0]
// CHECK-NEXT: return
func.func @f(%a: tensor<8x3x10xf32>, %o: tensor<5x2x3x4x2xf32>) -> tensor<2x3x5x2x4xf32> {
  %u = linalg.pack %a outer_dims_perm = [2, 0, 1] inner_dims_pos = [0, 2] inner_tiles = [4, 2] into %o : tensor<8x3x10xf32> -> tensor<5x2x3x4x2xf32>
  %e = tensor.empty() : tensor<2x3x5x2x4xf32>
  %0 = linalg.transpose ins(%u : tensor<5x2x3x4x2xf32>) outs(%e : tensor<2x3x5x2x4xf32>) permutation = [1, 2, 0, 4, 3]
  return %0 : tensor<2x3x5x2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %r : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 { transform.apply_patterns.tensor.fold_into_pack_and_unpack } : !transform.any_op
    transform.yield
  }
}

// -----

// Before a pack.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: linalg.pack %arg0 outer_dims_perm = [0, 1, 2] inner_dims_pos = [1, 0]
func.func @f(%a: tensor<10x8x3xf32>, %o: tensor<5x2x3x4x2xf32>) -> tensor<5x2x3x4x2xf32> {
  %e = tensor.empty() : tensor<8x3x10xf32>
  %u = linalg.transpose ins(%a : tensor<10x8x3xf32>) outs(%e : tensor<8x3x10xf32>) permutation = [1, 2, 0]
  %0 = linalg.pack %u outer_dims_perm = [2, 0, 1] inner_dims_pos = [0, 2] inner_tiles = [4, 2] into %o : tensor<8x3x10xf32> -> tensor<5x2x3x4x2xf32>
  return %0 : tensor<5x2x3x4x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %r : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 { transform.apply_patterns.tensor.fold_into_pack_and_unpack } : !transform.any_op
    transform.yield
  }
}

// -----

// After an unpack.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: linalg.unpack {{.*}} -> tensor<3x10x7xf32>
func.func @f(%a: tensor<5x2x3x4x2xf32>, %o: tensor<7x3x10xf32>) -> tensor<3x10x7xf32> {
  %u = linalg.unpack %a outer_dims_perm = [2, 0, 1] inner_dims_pos = [0, 2] inner_tiles = [4, 2] into %o : tensor<5x2x3x4x2xf32> -> tensor<7x3x10xf32>
  %e = tensor.empty() : tensor<3x10x7xf32>
  %0 = linalg.transpose ins(%u : tensor<7x3x10xf32>) outs(%e : tensor<3x10x7xf32>) permutation = [1, 2, 0]
  return %0 : tensor<3x10x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %r : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 { transform.apply_patterns.tensor.fold_into_pack_and_unpack } : !transform.any_op
    transform.yield
  }
}

// -----

// Before an unpack.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: linalg.unpack %arg0
func.func @f(%a: tensor<3x5x2x2x4xf32>, %o: tensor<7x3x10xf32>) -> tensor<7x3x10xf32> {
  %e = tensor.empty() : tensor<5x2x3x4x2xf32>
  %u = linalg.transpose ins(%a : tensor<3x5x2x2x4xf32>) outs(%e : tensor<5x2x3x4x2xf32>) permutation = [1, 2, 0, 4, 3]
  %0 = linalg.unpack %u outer_dims_perm = [2, 0, 1] inner_dims_pos = [0, 2] inner_tiles = [4, 2] into %o : tensor<5x2x3x4x2xf32> -> tensor<7x3x10xf32>
  return %0 : tensor<7x3x10xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %r : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 { transform.apply_patterns.tensor.fold_into_pack_and_unpack } : !transform.any_op
    transform.yield
  }
}

// -----

// An empty tensor needs no packing.
// CHECK-LABEL: func @f(
// CHECK-NEXT: return %arg1
func.func @f(%a: tensor<8x3xf32>, %o: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %e = tensor.empty() : tensor<8x3xf32>
  %0 = linalg.pack %e inner_dims_pos = [0] inner_tiles = [4] into %o : tensor<8x3xf32> -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %r : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 { transform.apply_patterns.linalg.fold_pack_unpack_into_empty } : !transform.any_op
    transform.yield
  }
}
