// RUN: pyopt %s --split-input-file --transform-interpreter | FileCheck %s
// RUN: pyopt %s --split-input-file --mlir-print-op-generic | pyopt --split-input-file | FileCheck %s --check-prefix=SYNTAX
// SYNTAX: transform.named_sequence @__transform_main
// tests/test_transform_operands.py runs each case that has a CALL line, before and after.

// Tiles of dynamic sizes are padded to their bounds.
// CALL: 7x5 5x9 7x9
// CHECK-LABEL: func @f(
// CHECK: linalg.matmul {{.*}} tensor<4x3xf32>, tensor<3x4xf32>)
// CHECK: materialize_in_destination
func.func @f(%a0: tensor<?x?xf32>, %a1: tensor<?x?xf32>, %o: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = linalg.matmul ins(%a0, %a1 : tensor<?x?xf32>, tensor<?x?xf32>) outs(%o : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %t, %l:3 = transform.structured.tile_using_for %0 tile_sizes [4, 4, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %p, %q, %c = transform.structured.pad %t {padding_dimensions = [0, 1, 2]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// Multiples, a pad that adds nothing, and values as text.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: tensor.pad %{{.*}} nofold low[0, 0] high[0, 0]
// CHECK: linalg.matmul {{.*}} tensor<8x5xf32>, tensor<5x9xf32>)
// CHECK: linalg.copy
func.func @f(%a0: tensor<7x5xf32>, %a1: tensor<5x9xf32>, %o: tensor<7x9xf32>) -> tensor<7x9xf32> {
  %0 = linalg.matmul ins(%a0, %a1 : tensor<7x5xf32>, tensor<5x9xf32>) outs(%o : tensor<7x9xf32>) -> tensor<7x9xf32>
  return %0 : tensor<7x9xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %p, %q, %c = transform.structured.pad %0 pad_to_multiple_of [4, 1] {padding_dimensions = [0, 2], nofold_flags = [0, 1], padding_values = ["0.0", "0.0", "1.0"], copy_back_op = "linalg.copy"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// Sizes without a bound are rounded up as they are.
// CALL: 7x5 5x9 7x9
// CHECK-LABEL: func @f(
// CHECK: tensor.pad
// CHECK: linalg.matmul
func.func @f(%a0: tensor<?x?xf32>, %a1: tensor<?x?xf32>, %o: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = linalg.matmul ins(%a0, %a1 : tensor<?x?xf32>, tensor<?x?xf32>) outs(%o : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %p, %q, %c = transform.structured.pad %0 pad_to_multiple_of [4, 3] use_prescribed_tensor_shapes {padding_dimensions = [1, 2], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// A reduction is padded with what it is given.
// CALL: 3x7 3
// CHECK-LABEL: func @f(
// CHECK: arith.constant 0xFF800000
// CHECK: to tensor<?x8xf32>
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
    %p, %q, %c = transform.structured.pad %0 pad_to_multiple_of [4] {padding_dimensions = [1], padding_values = [0xFF800000 : f32, 0.0 : f32], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// Complex numbers.
// CHECK-LABEL: func @f(
// CHECK: complex.constant
// CHECK: to tensor<3x8xcomplex<f32>>
func.func @f(%a0: tensor<3x5xcomplex<f32>>, %a1: tensor<5x2xcomplex<f32>>, %o: tensor<3x2xcomplex<f32>>) -> tensor<3x2xcomplex<f32>> {
  %0 = linalg.matmul ins(%a0, %a1 : tensor<3x5xcomplex<f32>>, tensor<5x2xcomplex<f32>>) outs(%o : tensor<3x2xcomplex<f32>>) -> tensor<3x2xcomplex<f32>>
  return %0 : tensor<3x2xcomplex<f32>>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %p, %q, %c = transform.structured.pad %0 pad_to_multiple_of [4] {padding_dimensions = [2]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// Poison.
// CHECK-LABEL: func @f(
// CHECK: ub.poison : f32
func.func @f(%a0: tensor<3x5xf32>, %a1: tensor<5x2xf32>, %o: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = linalg.matmul ins(%a0, %a1 : tensor<3x5xf32>, tensor<5x2xf32>) outs(%o : tensor<3x2xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %p, %q, %c = transform.structured.pad %0 pad_to_multiple_of [4] {padding_dimensions = [0], padding_values = [#ub.poison, #ub.poison, #ub.poison]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// Loops get given sizes.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: to tensor<2x17x4xf32>
// CHECK: to tensor<3x4x4xf32>
// CHECK: to tensor<2x8x4xf32>
func.func @f(%a0: tensor<2x11x3xf32>, %a1: tensor<3x3x4xf32>, %o: tensor<2x5x4xf32>) -> tensor<2x5x4xf32> {
  %0 = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>} ins(%a0, %a1 : tensor<2x11x3xf32>, tensor<3x3x4xf32>) outs(%o : tensor<2x5x4xf32>) -> tensor<2x5x4xf32>
  return %0 : tensor<2x5x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.conv_1d_nwc_wcf"]} in %r : (!transform.any_op) -> !transform.any_op
    %1:2 = transform.structured.pad_tiling_interface %0 to padding_sizes [0, 8, 0, 0, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// Or multiples of them.
// CALL: 7x5 5x9 7x9
// CHECK-LABEL: func @f(
// CHECK: outs(%{{.*}} : tensor<?x12xf32>)
func.func @f(%a0: tensor<?x?xf32>, %a1: tensor<?x9xf32>, %o: tensor<?x9xf32>) -> tensor<?x9xf32> {
  %0 = linalg.matmul ins(%a0, %a1 : tensor<?x?xf32>, tensor<?x9xf32>) outs(%o : tensor<?x9xf32>) -> tensor<?x9xf32>
  return %0 : tensor<?x9xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %1:2 = transform.structured.pad_tiling_interface %0 to padding_sizes [4, 4, 2] pad_to_multiple_of : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// A tile that is at most the multiple becomes static.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: outs(%{{.*}} : tensor<4x9xf32>)
func.func @f(%a0: tensor<7x5xf32>, %a1: tensor<5x9xf32>, %o: tensor<7x9xf32>) -> tensor<7x9xf32> {
  %0 = linalg.matmul ins(%a0, %a1 : tensor<7x5xf32>, tensor<5x9xf32>) outs(%o : tensor<7x9xf32>) -> tensor<7x9xf32>
  return %0 : tensor<7x9xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %t, %l:1 = transform.structured.tile_using_for %0 tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %1:2 = transform.structured.pad_tiling_interface %t to padding_sizes [4] pad_to_multiple_of : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// Tiles are padded ahead of the loops that they depend on.
// CALL: 7x5 5x9 7x9
// CHECK-LABEL: func @f(
// CHECK: tensor.empty({{.*}}) : tensor<?x?x3x4xf32>
// CHECK: tensor.pad
// CHECK: scf.for
// CHECK: tensor<?x?x3x4xf32> to tensor<3x4xf32>
func.func @f(%a0: tensor<?x?xf32>, %a1: tensor<?x?xf32>, %o: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = linalg.matmul ins(%a0, %a1 : tensor<?x?xf32>, tensor<?x?xf32>) outs(%o : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %t, %l:3 = transform.structured.tile_using_for %0 tile_sizes [4, 4, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %p, %q, %c = transform.structured.pad %t {padding_dimensions = [0, 1, 2], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %h = transform.get_producer_of_operand %p[1] : (!transform.any_op) -> !transform.any_op
    %n = transform.structured.hoist_pad %h by 3 loops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// And stored transposed.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: tensor<?x3x4xf32>
// CHECK: linalg.transpose
// CHECK: linalg.transpose
// CHECK: linalg.matmul
func.func @f(%a0: tensor<7x5xf32>, %a1: tensor<5x9xf32>, %o: tensor<7x9xf32>) -> tensor<7x9xf32> {
  %0 = linalg.matmul ins(%a0, %a1 : tensor<7x5xf32>, tensor<5x9xf32>) outs(%o : tensor<7x9xf32>) -> tensor<7x9xf32>
  return %0 : tensor<7x9xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %t, %l:3 = transform.structured.tile_using_for %0 tile_sizes [4, 4, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %p, %q, %c = transform.structured.pad %t {padding_dimensions = [0, 1, 2], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %h = transform.get_producer_of_operand %p[0] : (!transform.any_op) -> !transform.any_op
    %n = transform.structured.hoist_pad %h by 2 loops, transpose by [1, 0] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// By a permutation that is not its own inverse.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: permutation = [1, 2, 0]
// CHECK: permutation = [2, 0, 1]
func.func @f(%a0: tensor<3x7x5xf32>, %a1: tensor<3x5x2xf32>, %o: tensor<3x7x2xf32>) -> tensor<3x7x2xf32> {
  %0 = linalg.batch_matmul ins(%a0, %a1 : tensor<3x7x5xf32>, tensor<3x5x2xf32>) outs(%o : tensor<3x7x2xf32>) -> tensor<3x7x2xf32>
  return %0 : tensor<3x7x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.batch_matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %t, %l:1 = transform.structured.tile_using_for %0 tile_sizes [0, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %p, %q, %c = transform.structured.pad %t {padding_dimensions = [1], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %h = transform.get_producer_of_operand %p[0] : (!transform.any_op) -> !transform.any_op
    %n = transform.structured.hoist_pad %h by 1 loops, transpose by [1, 2, 0] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// An init stays padded while it is updated, and is cut from its start.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: %[[SUM:.*]]:2 = scf.for {{.*}} -> (tensor<7x9xf32>, tensor<4x9xf32>)
// CHECK: tensor.extract_slice %[[SUM]]#1[0, 0]
func.func @f(%a0: tensor<7x5xf32>, %a1: tensor<5x9xf32>, %o: tensor<7x9xf32>) -> tensor<7x9xf32> {
  %0 = linalg.matmul ins(%a0, %a1 : tensor<7x5xf32>, tensor<5x9xf32>) outs(%o : tensor<7x9xf32>) -> tensor<7x9xf32>
  return %0 : tensor<7x9xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %t, %l:2 = transform.structured.tile_using_for %0 tile_sizes [4, 0, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %p, %q, %c = transform.structured.pad %t {padding_dimensions = [0, 1, 2], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.apply_licm to %l#1 : !transform.any_op
    %h = transform.get_producer_of_operand %p[2] : (!transform.any_op) -> !transform.any_op
    %n = transform.structured.hoist_pad %h by 1 loops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// The loops alone.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: scf.for {{.*}} -> (tensor<?x4x5xf32>)
// CHECK: scf.for
// CHECK: tensor.pad
func.func @f(%a0: tensor<7x5xf32>, %a1: tensor<5x9xf32>, %o: tensor<7x9xf32>) -> tensor<7x9xf32> {
  %0 = linalg.matmul ins(%a0, %a1 : tensor<7x5xf32>, tensor<5x9xf32>) outs(%o : tensor<7x9xf32>) -> tensor<7x9xf32>
  return %0 : tensor<7x9xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %t, %l:1 = transform.structured.tile_using_for %0 tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %p, %q, %c = transform.structured.pad %t {padding_dimensions = [0, 1, 2], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %h = transform.get_producer_of_operand %p[0] : (!transform.any_op) -> !transform.any_op
    %n = transform.structured.hoist_pad.build_packing_loop_nest %h above %l : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// A tensor that has just been unpadded is taken as it was.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: %[[FILL:.*]] = linalg.fill
// CHECK: linalg.reduce {{.*}} ins(%[[FILL]] :
func.func @f(%a: tensor<4x8xf32>, %o: tensor<4xf32>) -> tensor<4xf32> {
  %k = arith.constant 0.0 : f32
  %s = tensor.extract_slice %a[0, 0] [4, 7] [1, 1] : tensor<4x8xf32> to tensor<4x7xf32>
  %f = linalg.fill ins(%k : f32) outs(%s : tensor<4x7xf32>) -> tensor<4x7xf32>
  %0 = linalg.reduce { arith.addf } ins(%f : tensor<4x7xf32>) outs(%o : tensor<4xf32>) dimensions = [1]
  return %0 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.fill"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.match ops{["linalg.reduce"]} in %r : (!transform.any_op) -> !transform.any_op
    %2 = transform.merge_handles %0, %1 : !transform.any_op
    %p, %q, %c = transform.structured.pad %2 pad_to_multiple_of [8] {padding_dimensions = [1], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// Not if its border has been overwritten, and is summed.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: linalg.fill
// CHECK: tensor.pad
// CHECK: linalg.reduce
func.func @f(%a: tensor<4x8xf32>, %o: tensor<4xf32>) -> tensor<4xf32> {
  %k = arith.constant 1.0 : f32
  %s = tensor.extract_slice %a[0, 0] [4, 7] [1, 1] : tensor<4x8xf32> to tensor<4x7xf32>
  %f = linalg.fill ins(%k : f32) outs(%s : tensor<4x7xf32>) -> tensor<4x7xf32>
  %0 = linalg.reduce { arith.addf } ins(%f : tensor<4x7xf32>) outs(%o : tensor<4xf32>) dimensions = [1]
  return %0 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.fill"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.match ops{["linalg.reduce"]} in %r : (!transform.any_op) -> !transform.any_op
    %2 = transform.merge_handles %0, %1 : !transform.any_op
    %p, %q, %c = transform.structured.pad %2 pad_to_multiple_of [8] {padding_dimensions = [1], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// A pad is a fill and an insertion.
// CALL: 3x4
// CHECK-LABEL: func @f(
// CHECK: linalg.fill
// CHECK: tensor.insert_slice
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
    %0 = transform.structured.match ops{["func.func"]} in %r : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 { transform.apply_patterns.linalg.decompose_pad } : !transform.any_op
    transform.yield
  }
}

// -----

// A border that varies is generated.
// CALL: 3x4
// CHECK-LABEL: func @f(
// CHECK: tensor.generate
// CHECK: tensor.insert_slice
func.func @f(%a: tensor<?x4xf32>, %v: f32) -> tensor<?x7xf32> {
  %n = arith.constant 3 : index
  %0 = tensor.pad %a low[1, %n] high[2, 0] {
  ^bb0(%i: index, %j: index):
    %k = arith.index_cast %j : index to i32
    %w = arith.sitofp %k : i32 to f32
    tensor.yield %w : f32
  } : tensor<?x4xf32> to tensor<?x7xf32>
  return %0 : tensor<?x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %r : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 { transform.apply_patterns.linalg.decompose_pad } : !transform.any_op
    transform.yield
  }
}

// -----

// The bound is the size of the tiles, although the tensor is shorter.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: linalg.negf ins(%{{.*}} : tensor<4xf32>)
func.func @f(%a: tensor<3xf32>, %o: tensor<3xf32>) -> tensor<3xf32> {
  %0 = linalg.negf ins(%a : tensor<3xf32>) outs(%o : tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.negf"]} in %r : (!transform.any_op) -> !transform.any_op
    %t, %l = transform.structured.tile_using_for %0 tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %p:3 = transform.structured.pad %t {padding_dimensions = [0]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
