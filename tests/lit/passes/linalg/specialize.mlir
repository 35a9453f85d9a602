// RUN: pyopt %s --linalg-specialize-generic-ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @copy(
// CHECK-NEXT: %0 = linalg.copy ins(%arg0 : tensor<4x4xf32>) outs(%arg1 : tensor<4x4xf32>) -> tensor<4x4xf32>
// CHECK-NEXT: return %0 : tensor<4x4xf32>
func.func @copy(%x0: tensor<4x4xf32>, %o: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x0 : tensor<4x4xf32>) outs(%o : tensor<4x4xf32>) {
  ^bb0(%a: f32, %c: f32):
    linalg.yield %a : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: @copy_of_rank_0(
// CHECK-NEXT: %0 = linalg.copy ins(%arg0 : tensor<f32>) outs(%arg1 : tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %0 : tensor<f32>
func.func @copy_of_rank_0(%x0: tensor<f32>, %o: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []}
      ins(%x0 : tensor<f32>) outs(%o : tensor<f32>) {
  ^bb0(%a: f32, %c: f32):
    linalg.yield %a : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: @fill(
// CHECK-NEXT: %0 = linalg.fill ins(%arg0 : f32) outs(%arg1 : tensor<4x4xf32>) -> tensor<4x4xf32>
// CHECK-NEXT: return %0 : tensor<4x4xf32>
func.func @fill(%x0: f32, %o: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> ()>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
      ins(%x0 : f32) outs(%o : tensor<4x4xf32>) {
  ^bb0(%a: f32, %c: f32):
    linalg.yield %a : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: @broadcast(
// CHECK-NEXT: %broadcasted = linalg.broadcast ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<4x4xf32>) dimensions = [0] 
// CHECK-NEXT: return %broadcasted : tensor<4x4xf32>
func.func @broadcast(%x0: tensor<4xf32>, %o: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x0 : tensor<4xf32>) outs(%o : tensor<4x4xf32>) {
  ^bb0(%a: f32, %c: f32):
    linalg.yield %a : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: @transpose(
// CHECK-NEXT: %transposed = linalg.transpose ins(%arg0 : tensor<4x4x4xf32>) outs(%arg1 : tensor<4x4x4xf32>) permutation = [2, 0, 1] 
// CHECK-NEXT: return %transposed : tensor<4x4x4xf32>
func.func @transpose(%x0: tensor<4x4x4xf32>, %o: tensor<4x4x4xf32>) -> tensor<4x4x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (j, k, i)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x0 : tensor<4x4x4xf32>) outs(%o : tensor<4x4x4xf32>) {
  ^bb0(%a: f32, %c: f32):
    linalg.yield %a : f32
  } -> tensor<4x4x4xf32>
  return %r : tensor<4x4x4xf32>
}

// CHECK-LABEL: @swapped_operands(
// CHECK-NEXT: %0 = linalg.sub ins(%arg1, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg2 : tensor<4x4xf32>) -> tensor<4x4xf32>
// CHECK-NEXT: return %0 : tensor<4x4xf32>
func.func @swapped_operands(%x0: tensor<4x4xf32>, %x1: tensor<4x4xf32>, %o: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x0, %x1 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%o : tensor<4x4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %n = arith.subf %b, %a : f32
    linalg.yield %n : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: @rearranged_inputs(
// CHECK-NEXT: %0 = tensor.empty() : tensor<4x4xf32>
// CHECK-NEXT: %transposed = linalg.transpose ins(%arg0 : tensor<4x4xf32>) outs(%0 : tensor<4x4xf32>) permutation = [1, 0] 
// CHECK-NEXT: %1 = tensor.empty() : tensor<4x4x4xf32>
// CHECK-NEXT: %broadcasted = linalg.broadcast ins(%transposed : tensor<4x4xf32>) outs(%1 : tensor<4x4x4xf32>) dimensions = [1] 
// CHECK-NEXT: %2 = tensor.empty() : tensor<4x4x4xf32>
// CHECK-NEXT: %broadcasted_0 = linalg.broadcast ins(%arg1 : tensor<4xf32>) outs(%2 : tensor<4x4x4xf32>) dimensions = [0, 2] 
// CHECK-NEXT: %3 = linalg.sub ins(%broadcasted_0, %broadcasted : tensor<4x4x4xf32>, tensor<4x4x4xf32>) outs(%arg2 : tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
// CHECK-NEXT: return %3 : tensor<4x4x4xf32>
func.func @rearranged_inputs(%x0: tensor<4x4xf32>, %x1: tensor<4xf32>, %o: tensor<4x4x4xf32>) -> tensor<4x4x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (j)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x0, %x1 : tensor<4x4xf32>, tensor<4xf32>) outs(%o : tensor<4x4x4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %n = arith.subf %b, %a : f32
    linalg.yield %n : f32
  } -> tensor<4x4x4xf32>
  return %r : tensor<4x4x4xf32>
}

// CHECK-LABEL: @rearranged_init(
// CHECK-NEXT: %0 = tensor.empty() : tensor<4x4xf32>
// CHECK-NEXT: %broadcasted = linalg.broadcast ins(%arg1 : tensor<4xf32>) outs(%0 : tensor<4x4xf32>) dimensions = [0] 
// CHECK-NEXT: %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1, d0)>], iterator_types = ["parallel", "parallel"]} ins(%arg0, %broadcasted : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg2 : tensor<4x4xf32>) {
// CHECK-NEXT: ^bb0(%in: f32, %in_0: f32, %out: f32):
// CHECK-NEXT:   %2 = arith.subf %in_0, %in : f32
// CHECK-NEXT:   linalg.yield %2 : f32
// CHECK-NEXT: } -> tensor<4x4xf32>
// CHECK-NEXT: return %1 : tensor<4x4xf32>
func.func @rearranged_init(%x0: tensor<4x4xf32>, %x1: tensor<4xf32>, %o: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
      ins(%x0, %x1 : tensor<4x4xf32>, tensor<4xf32>) outs(%o : tensor<4x4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %n = arith.subf %b, %a : f32
    linalg.yield %n : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: @matmul_with_other_loops(
// CHECK-NEXT: %0 = linalg.matmul ins(%arg0, %arg1 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg2 : tensor<4x4xf32>) -> tensor<4x4xf32>
// CHECK-NEXT: return %0 : tensor<4x4xf32>
func.func @matmul_with_other_loops(%x0: tensor<4x4xf32>, %x1: tensor<4x4xf32>, %o: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, k)>], iterator_types = ["parallel", "reduction", "parallel"]}
      ins(%x0, %x1 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%o : tensor<4x4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %m = arith.mulf %a, %b : f32
    %n = arith.addf %m, %c : f32
    linalg.yield %n : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: @strided_convolution(
// CHECK-NEXT: %0 = linalg.depthwise_conv_1d_nwc_wc {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<4x16x4xf32>, tensor<4x4xf32>) outs(%arg2 : tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
// CHECK-NEXT: return %0 : tensor<4x4x4xf32>
func.func @strided_convolution(%x0: tensor<4x16x4xf32>, %x1: tensor<4x4xf32>, %o: tensor<4x4x4xf32>) -> tensor<4x4x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k, l) -> (i, j * 2 + l * 3, k)>, affine_map<(i, j, k, l) -> (l, k)>, affine_map<(i, j, k, l) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%x0, %x1 : tensor<4x16x4xf32>, tensor<4x4xf32>) outs(%o : tensor<4x4x4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %m = arith.mulf %a, %b : f32
    %n = arith.addf %c, %m : f32
    linalg.yield %n : f32
  } -> tensor<4x4x4xf32>
  return %r : tensor<4x4x4xf32>
}

// CHECK-LABEL: @convolution_with_other_loops(
// CHECK-NEXT: %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0 + d1)>, affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d1)>], iterator_types = ["reduction", "parallel"]} ins(%arg0, %arg1 : tensor<7xf32>, tensor<4xf32>) outs(%arg2 : tensor<4xf32>) {
// CHECK-NEXT: ^bb0(%in: f32, %in_0: f32, %out: f32):
// CHECK-NEXT:   %1 = arith.mulf %in, %in_0 : f32
// CHECK-NEXT:   %2 = arith.addf %out, %1 : f32
// CHECK-NEXT:   linalg.yield %2 : f32
// CHECK-NEXT: } -> tensor<4xf32>
// CHECK-NEXT: return %0 : tensor<4xf32>
func.func @convolution_with_other_loops(%x0: tensor<7xf32>, %x1: tensor<4xf32>, %o: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>], iterator_types = ["reduction", "parallel"]}
      ins(%x0, %x1 : tensor<7xf32>, tensor<4xf32>) outs(%o : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %m = arith.mulf %a, %b : f32
    %n = arith.addf %c, %m : f32
    linalg.yield %n : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
