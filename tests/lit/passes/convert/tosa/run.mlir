// RUN: pyrun %s -e main --entry-point-result=i32 | FileCheck %s

// CHECK: 206
func.func @main() -> i32 {
  %x = "tosa.const"() <{values = dense<[1, 5, 200]> : tensor<3xui8>}> : () -> tensor<3xui8>
  %y = tosa.cast %x : (tensor<3xui8>) -> tensor<3xi32>
  %sum = tosa.reduce_sum %y {axis = 0 : i32} : (tensor<3xi32>) -> tensor<1xi32>
  %zero = arith.constant 0 : index
  %result = tensor.extract %sum[%zero] : tensor<1xi32>
  return %result : i32
}
