// RUN: pyopt %s --convert-tensor-to-linalg | filecheck %s

// CHECK-LABEL: @uniform
// CHECK: %[[ROWS:.*]] = arith.addi %{{.*}}, %arg1
// CHECK: %[[EMPTY:.*]] = tensor.empty(%[[ROWS]]) : tensor<?x6xf32>
// CHECK-NEXT: %[[VALUE:.*]] = arith.constant 1.5
// CHECK-NEXT: %[[FILLED:.*]] = linalg.fill ins(%[[VALUE]] : f32) outs(%[[EMPTY]]
// CHECK: tensor.insert_slice %arg0 into %[[FILLED]][%arg1, 1] [%{{.*}}, 3] [1, 1]
func.func @uniform(%t: tensor<?x3xf32>, %n: index) -> tensor<?x6xf32> {
  %0 = tensor.pad %t low[%n, 1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    %value = arith.constant 1.5 : f32
    tensor.yield %value : f32
  } : tensor<?x3xf32> to tensor<?x6xf32>
  return %0 : tensor<?x6xf32>
}

// CHECK-LABEL: @computed
// CHECK: %[[PADDING:.*]] = tensor.generate
// CHECK-NEXT: ^bb0(%[[I:.*]]: index):
// CHECK-NEXT: tensor.yield %[[I]]
// CHECK: tensor.insert_slice %arg0 into %[[PADDING]][2] [3] [1]
func.func @computed(%t: tensor<3xindex>) -> tensor<6xindex> {
  %0 = tensor.pad %t low[2] high[1] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<3xindex> to tensor<6xindex>
  return %0 : tensor<6xindex>
}
