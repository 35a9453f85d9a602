// RUN: pyopt %s --split-input-file --transform-interpreter | FileCheck %s
// RUN: pyopt %s --split-input-file --mlir-print-op-generic | pyopt --split-input-file | FileCheck %s --check-prefix=SYNTAX
// SYNTAX: transform.named_sequence @__transform_main
// tests/test_transform_operands.py runs each case that has a CALL line, before and after.

// A sum starts from what would be added to it.
// CALL:
// CHECK-LABEL: func @f(
// CHECK-NEXT: linalg.matmul {{.*}} outs(%arg2
// CHECK-NEXT: return
func.func @f(%a: tensor<3x4xf32>, %b: tensor<4x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %z = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<3x5xf32>
  %f = linalg.fill ins(%z : f32) outs(%e : tensor<3x5xf32>) -> tensor<3x5xf32>
  %m = linalg.matmul ins(%a, %b : tensor<3x4xf32>, tensor<4x5xf32>) outs(%f : tensor<3x5xf32>) -> tensor<3x5xf32>
  %0 = linalg.add ins(%o, %m : tensor<3x5xf32>, tensor<3x5xf32>) outs(%e : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %0 : tensor<3x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %r : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 { transform.apply_patterns.linalg.fold_add_into_dest } : !transform.any_op
    transform.yield
  }
}

// -----

// An input that is the init is read there.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: ins(%arg0 : tensor<4xf32>) outs
func.func @f(%a0: tensor<4xf32>, %a1: tensor<4xf32>, %o: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a0, %o : tensor<4xf32>, tensor<4xf32>) outs(%o : tensor<4xf32>) {
  ^bb0(%x0: f32, %x1: f32, %y: f32):
    %z = arith.mulf %x0, %x1 : f32
    linalg.yield %z : f32
  } -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %r : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 { transform.apply_patterns.linalg.erase_unnecessary_inputs } : !transform.any_op
    transform.yield
  }
}

// -----

// Not if the init is reduced into.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: arith.addf %in_0, %out
func.func @f(%a0: tensor<4x3xf32>, %a1: tensor<4xf32>, %o: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a0, %o : tensor<4x3xf32>, tensor<4xf32>) outs(%o : tensor<4xf32>) {
  ^bb0(%x0: f32, %x1: f32, %y: f32):
    %z = arith.addf %x1, %y : f32
    linalg.yield %z : f32
  } -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %r : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 { transform.apply_patterns.linalg.erase_unnecessary_inputs } : !transform.any_op
    transform.yield
  }
}

// -----

// Unit dimensions go, by reshapes.
// CALL: 1x5 1x5
// CHECK-LABEL: func @f(
// CHECK: tensor.collapse_shape
// CHECK: iterator_types = ["parallel"]
func.func @f(%a0: tensor<1x?xf32>, %o: tensor<1x?xf32>) -> tensor<1x?xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a0 : tensor<1x?xf32>) outs(%o : tensor<1x?xf32>) {
  ^bb0(%x0: f32, %y: f32):
    %z = arith.addf %x0, %y : f32
    linalg.yield %z : f32
  } -> tensor<1x?xf32>
  return %0 : tensor<1x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %r : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 { transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes } : !transform.any_op
    transform.yield
  }
}

// -----

// Or by slices.
// CALL: 1x5 1x5
// CHECK-LABEL: func @f(
// CHECK: tensor.extract_slice
// CHECK: iterator_types = ["parallel"]
func.func @f(%a0: tensor<1x?xf32>, %o: tensor<1x?xf32>) -> tensor<1x?xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a0 : tensor<1x?xf32>) outs(%o : tensor<1x?xf32>) {
  ^bb0(%x0: f32, %y: f32):
    %z = arith.addf %x0, %y : f32
    linalg.yield %z : f32
  } -> tensor<1x?xf32>
  return %0 : tensor<1x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %r : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 { transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices } : !transform.any_op
    transform.yield
  }
}
