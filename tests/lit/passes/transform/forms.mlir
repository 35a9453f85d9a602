// RUN: pyopt %s --mlir-print-op-generic | pyopt --transform-interpreter | FileCheck %s

// CHECK-LABEL: func @names
// CHECK: linalg.generic {{.*}} iterator_types = ["reduction", "parallel", "parallel"]
// CHECK: linalg.add
!m = tensor<4x4xf32>
func.func @names(%m: !m) -> !m {
  %0 = linalg.matmul ins(%m, %m : !m, !m) outs(%m : !m) -> !m
  %1 = linalg.add ins(%0, %m : !m, !m) outs(%m : !m) -> !m
  return %1 : !m
}

// CHECK-LABEL: func @composites
// CHECK: arith.maxnumf
// CHECK: math.exp
// CHECK: arith.divf
// CHECK: linalg.conv_1d_nwc_wcf {dilations = dense<1> : {{.*}}, strides = dense<2> :
// CHECK: linalg.pooling_ncw_max {{.*}} -> tensor<1x2x3xf32>
func.func @composites(%m: !m, %image: tensor<1x1x7x2xf32>, %filter: tensor<1x3x2x4xf32>, %out: tensor<1x1x3x4xf32>,
    %column: tensor<1x2x4x1xf32>, %window: tensor<2x1xf32>, %pooled: tensor<1x2x3x1xf32>) {
  %0 = linalg.softmax dimension(1) ins(%m : !m) outs(%m : !m) -> !m
  %1 = linalg.conv_2d_nhwc_hwcf {window, strides = dense<[1, 2]> : tensor<2xi64>}
    ins(%image, %filter : tensor<1x1x7x2xf32>, tensor<1x3x2x4xf32>) outs(%out : tensor<1x1x3x4xf32>) -> tensor<1x1x3x4xf32>
  %2 = linalg.pooling_nchw_max {window}
    ins(%column, %window : tensor<1x2x4x1xf32>, tensor<2x1xf32>) outs(%pooled : tensor<1x2x3x1xf32>) -> tensor<1x2x3x1xf32>
  return
}

// CHECK-LABEL: func @flat
// CHECK: memref.collapse_shape
// CHECK: scf.for {{.*}} to %c12
// CHECK:   arith.remsi
// CHECK:   memref.store
// CHECK: tensor.collapse_shape
// CHECK: linalg.exp {{.*}} -> tensor<16xf32>
// CHECK: tensor.expand_shape
func.func @flat(%buffer: memref<3x4xindex>, %m: !m) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%buffer : memref<3x4xindex>) attrs = {flat} {
  ^bb0(%out: index):
    %j = linalg.index 1 : index
    linalg.yield %j : index
  }
  %0 = linalg.exp {flat} ins(%m : !m) outs(%m : !m) -> !m
  return
}

// CHECK-LABEL: func @replaced
// CHECK-NEXT: arith.constant 2 : i32
func.func @replaced() -> i32 {
  %0 = arith.constant {old} 1 : i32
  return %0 : i32
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %named = transform.structured.match ops{["linalg.matmul", "linalg.add"]} in %root : (!op) -> !op
    %generic = transform.structured.generalize %named : (!op) -> !op
    %matmul, %add = transform.split_handle %generic : (!op) -> (!op, !op)
    %0 = transform.structured.interchange %matmul iterator_interchange = [2, 0, 1] : (!op) -> !op
    %1 = transform.structured.specialize %add : (!op) -> !op
    %softmax = transform.structured.match ops{["linalg.softmax"]} in %root : (!op) -> !op
    %2 = transform.structured.decompose_interface %softmax : (!op) -> !op
    %windows = transform.structured.match attributes {window} in %root : (!op) -> !op
    %3 = transform.structured.decompose %windows : (!op) -> !op
    %flat = transform.structured.match attributes {flat} in %root : (!op) -> !op
    %4 = transform.structured.flatten_elementwise %flat : (!op) -> !op
    %on_buffer, %on_tensor = transform.split_handle %4 : (!op) -> (!op, !op)
    %5 = transform.structured.convert_to_loops %on_buffer : (!op) -> !op
    %old = transform.structured.match attributes {old} in %root : (!op) -> !op
    %6 = transform.structured.replace %old { arith.constant 2 : i32 } : (!op) -> !op
    transform.yield
  }
}
