// RUN: pyopt %s --reify-result-shapes --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @padded_to_eight(
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[0] [%arg1] [1] : tensor<8xf32> to tensor<?xf32>
// CHECK-NEXT: %0 = affine.apply affine_map<()[s0] -> (-s0 + 8)>()[%arg1]
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %padded = tensor.pad %extracted_slice low[0] high[%0] {
// CHECK-NEXT: ^bb0(%arg3: index):
// CHECK-NEXT:   tensor.yield %arg2 : f32
// CHECK-NEXT: } : tensor<?xf32> to tensor<8xf32>
// CHECK-NEXT: %cast = tensor.cast %padded : tensor<8xf32> to tensor<?xf32>
// CHECK-NEXT: return %cast : tensor<?xf32>
func.func @padded_to_eight(%t: tensor<8xf32>, %n: index, %x: f32) -> tensor<?xf32> {
  %part = tensor.extract_slice %t[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  %rest = affine.apply affine_map<()[n] -> (8 - n)>()[%n]
  %0 = tensor.pad %part low[0] high[%rest] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}
