// RUN: pyopt %s --mlir-print-op-generic | pyopt --transform-interpreter -o /dev/null 2>&1 | FileCheck %s

// CHECK: remark: product 3 : i64, 2 : i64, 1 : i64, 5 : i64, 32 : i64, 0 : i64, 1 : i64, 2 : i64
// CHECK: remark: affine_map<(d0, d1, d2) -> (d2, d1)>
// CHECK: remark: its fill
// CHECK: remark: its user
// CHECK: remark: window 0 : i64, 1 : i64, 2 : i64, 3 : i64, 4 : i64, 2 : i64, 3 : i64
// CHECK-NOT: remark: {{product|window}}
func.func @ops(%a: tensor<3x5xf32>, %b: tensor<5x4xf32>, %c: tensor<3x4xf32>, %zero: f32,
    %image: tensor<1x9x2xf32>, %filter: tensor<2x2x4xf32>, %out: tensor<1x3x4xf32>) -> tensor<3x4xf32> {
  %0 = linalg.fill ins(%zero : f32) outs(%c : tensor<3x4xf32>) -> tensor<3x4xf32>
  %1 = linalg.matmul ins(%a, %b : tensor<3x5xf32>, tensor<5x4xf32>) outs(%0 : tensor<3x4xf32>) -> tensor<3x4xf32>
  %2 = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
    ins(%image, %filter : tensor<1x9x2xf32>, tensor<2x2x4xf32>) outs(%out : tensor<1x3x4xf32>) -> tensor<1x3x4xf32>
  return %1 : tensor<3x4xf32>
}

!op = !transform.any_op
!n = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @product(%candidate: !op {transform.readonly}) -> !op {
    %found = transform.match.structured %candidate : (!op) -> !op {
    ^bb0(%op: !op):
      transform.match.structured.body %op {contraction = ["arith.mulf", "arith.addf"]} : !op
      transform.match.structured.body %op {reduction_position = 0} : !op
      transform.match.structured.input %op[all] {projected_permutation} : !op
      transform.match.structured.dim %op[except(-1)] {parallel} : !op
      %rank = transform.match.structured.rank %op : (!op) -> !n
      %inputs = transform.match.structured.num_inputs %op : (!op) -> !n
      %inits = transform.match.structured.num_inits %op : (!op) -> !n
      %depth = transform.match.structured.dim %op[-1] {reduction} : (!op) -> !n
      %result = transform.match.structured.result %op[0] : (!op) -> !transform.any_value
      %width = transform.match.structured.elemental_bitwidth %result : (!transform.any_value) -> !n
      %loops:4 = transform.match.structured.classify_contraction_dims %op : (!op) -> (!n, !n, !n, !n)
      %all = transform.merge_handles %rank, %inputs, %inits, %depth, %width, %loops#0, %loops#1, %loops#2, %loops#3 : !n
      transform.debug.emit_param_as_remark %all, "product" : !n
      %map = transform.match.structured.input %op[1] : (!op) -> !transform.affine_map
      transform.debug.emit_param_as_remark %map : !transform.affine_map
      %fill = transform.match.structured.init %op[0] : (!op) -> !op
      transform.match.structured %fill : !op {
      ^bb0(%init: !op):
        transform.match.structured.body %init {passthrough} : !op
        transform.match.structured.body %init {elementwise} : !op
        transform.debug.emit_remark_at %init, "its fill" : !op
      }
      %user = transform.match.structured.result %op[-1] single : (!op) -> !op
      transform.debug.emit_remark_at %user, "its user" : !op
      transform.match.structured.yield %op : !op
    }
    transform.yield %found : !op
  }
  transform.named_sequence @window(%candidate: !op {transform.readonly}) -> !op {
    transform.match.structured failures(suppress) %candidate : !op {
    ^bb0(%op: !op):
      %n:8 = transform.match.structured.classify_convolution_dims %op : (!op) -> (!n, !n, !n, !n, !n, !n, !n, !n)
      %all = transform.merge_handles %n#0, %n#1, %n#2, %n#3, %n#4, %n#5, %n#6, %n#7 : !n
      transform.debug.emit_param_as_remark %all, "window" : !n
    }
    transform.yield %candidate : !op
  }
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.collect_matching @product in %root : (!op) -> !op
    %1 = transform.collect_matching @window in %root : (!op) -> !op
    transform.yield
  }
}
