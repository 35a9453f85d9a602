// A dense layer: relu(x * weights + bias).
func.func @dense(%x: tensor<240x512xf32>, %weights: tensor<512x256xf32>, %bias: tensor<256xf32>)
    -> tensor<240x256xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<240x256xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<240x256xf32>) -> tensor<240x256xf32>
  %product = linalg.matmul ins(%x, %weights : tensor<240x512xf32>, tensor<512x256xf32>)
      outs(%zeros : tensor<240x256xf32>) -> tensor<240x256xf32>
  %biases = linalg.broadcast ins(%bias : tensor<256xf32>) outs(%empty : tensor<240x256xf32>)
      dimensions = [0]
  %sum = arith.addf %product, %biases : tensor<240x256xf32>
  %result = arith.maximumf %sum, %zeros : tensor<240x256xf32>
  return %result : tensor<240x256xf32>
}
