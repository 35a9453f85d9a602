!matrix = tensor<384x384xf32>

func.func @matmul(%a: !matrix, %b: !matrix, %c: !matrix) -> !matrix {
  %product = linalg.matmul ins(%a, %b : !matrix, !matrix) outs(%c : !matrix) -> !matrix
  return %product : !matrix
}
