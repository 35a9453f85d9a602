// RUN: pyopt %s --one-shot-bufferize=bufferize-function-boundaries | FileCheck %s

// A function's result loses its final cast, so its buffer may say less than the tensor does.
func.func private @sized(%t: tensor<?xi32>) -> tensor<4xi32> {
  %0 = tensor.cast %t : tensor<?xi32> to tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: @copy_of_result
// CHECK: call @sized{{.*}} -> memref<?xi32
// CHECK: memref.alloc() {{.*}} : memref<4xi32>
func.func @copy_of_result(%t: tensor<?xi32>, %x: i32, %i: index) -> (tensor<4xi32>, tensor<4xi32>) {
  %0 = call @sized(%t) : (tensor<?xi32>) -> tensor<4xi32>
  %1 = tensor.insert %x into %0[%i] : tensor<4xi32>
  return %0, %1 : tensor<4xi32>, tensor<4xi32>
}

// CHECK-LABEL: @exact_shapes
// CHECK: %[[SIZED:.*]] = memref.cast {{.*}} to memref<4xi32
// CHECK-NEXT: linalg.transpose ins(%[[SIZED]] :
func.func @exact_shapes(%t: tensor<?xi32>, %out: tensor<4xi32>) -> tensor<4xi32> {
  %0 = call @sized(%t) : (tensor<?xi32>) -> tensor<4xi32>
  %1 = linalg.transpose ins(%0 : tensor<4xi32>) outs(%out : tensor<4xi32>) permutation = [0]
  return %1 : tensor<4xi32>
}
