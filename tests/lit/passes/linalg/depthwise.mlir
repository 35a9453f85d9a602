// RUN: pyopt %s --simplify-depthwise-conv --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @quantized(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %collapsed = tensor.collapse_shape %arg1 [{{\[}}0], [1], [2, 3]] : tensor<2x2x3x1xi8> into tensor<2x2x3xi8>
// CHECK-NEXT: %collapsed_0 = tensor.collapse_shape %arg3 [{{\[}}0], [1], [2], [3, 4]] : tensor<?x2x2x3x1xi32> into tensor<?x2x2x3xi32>
// CHECK-NEXT: %0 = linalg.depthwise_conv_2d_nhwc_hwc_q {dilations = dense<1> : tensor<2xi64>, note, strides = dense<2> : tensor<2xi64>} ins(%arg0, %collapsed, %arg2, %arg2 : tensor<?x5x5x3xi8>, tensor<2x2x3xi8>, i32, i32) outs(%collapsed_0 : tensor<?x2x2x3xi32>) -> tensor<?x2x2x3xi32>
// CHECK-NEXT: %dim = tensor.dim %0, %c0 : tensor<?x2x2x3xi32>
// CHECK-NEXT: %expanded = tensor.expand_shape %0 [{{\[}}0], [1], [2], [3, 4]] output_shape [%dim, 2, 2, 3, 1] : tensor<?x2x2x3xi32> into tensor<?x2x2x3x1xi32>
// CHECK-NEXT: return %expanded : tensor<?x2x2x3x1xi32>
func.func @quantized(%image: tensor<?x5x5x3xi8>, %filter: tensor<2x2x3x1xi8>, %zero: i32, %out: tensor<?x2x2x3x1xi32>) -> tensor<?x2x2x3x1xi32> {
  %0 = linalg.depthwise_conv_2d_nhwc_hwcm_q {note, strides = dense<2> : tensor<2xi64>}
      ins(%image, %filter, %zero, %zero : tensor<?x5x5x3xi8>, tensor<2x2x3x1xi8>, i32, i32)
      outs(%out : tensor<?x2x2x3x1xi32>) -> tensor<?x2x2x3x1xi32>
  return %0 : tensor<?x2x2x3x1xi32>
}
