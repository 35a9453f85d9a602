// RUN: pyopt %s --evaluate-constants=min-elements=0 | FileCheck %s
// RUN: pyopt %s --evaluate-constants | FileCheck %s --check-prefix=FEW

// FEW: linalg.transpose

// CHECK-LABEL: @moved
// CHECK-NEXT: %[[C:.*]] = arith.constant dense<{{\[\[}}9, 2, 5], [9, 3, 6]]> : tensor<2x3xi8>
// CHECK-NEXT: return %[[C]]
func.func @moved() -> tensor<2x3xi8> {
  %c = arith.constant dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi8>
  %m = tensor.expand_shape %c [[0, 1]] output_shape [2, 3] : tensor<6xi8> into tensor<2x3xi8>
  %e = tensor.empty() : tensor<3x2xi8>
  %t = linalg.transpose ins(%m : tensor<2x3xi8>) outs(%e : tensor<3x2xi8>) permutation = [1, 0]
  %s = tensor.extract_slice %t[1, 0] [2, 2] [1, 1] : tensor<3x2xi8> to tensor<2x2xi8>
  %p = tensor.pad %s low[0, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    %nine = arith.constant 9 : i8
    tensor.yield %nine : i8
  } : tensor<2x2xi8> to tensor<2x3xi8>
  return %p : tensor<2x3xi8>
}

// A sum is stored, but a broadcast would only take more room.
// CHECK-LABEL: @summed
// CHECK: %[[C:.*]] = arith.constant dense<[4.000000e+00, 8.000000e+00]>
// CHECK-NOT: linalg.reduce
// CHECK: linalg.broadcast ins(%[[C]]
func.func @summed() -> tensor<9x2xf32> {
  %c = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %ones = arith.constant dense<1.0> : tensor<2xf32>
  %sums = linalg.reduce { arith.addf } ins(%c : tensor<2x2xf32>) outs(%ones : tensor<2xf32>) dimensions = [1]
  %e = tensor.empty() : tensor<9x2xf32>
  %b = linalg.broadcast ins(%sums : tensor<2xf32>) outs(%e : tensor<9x2xf32>) dimensions = [0]
  return %b : tensor<9x2xf32>
}

// The compiler does not run what may trap.
// CHECK-LABEL: @divided
// CHECK: linalg.div
func.func @divided() -> tensor<2xi32> {
  %c = arith.constant dense<[1, 0]> : tensor<2xi32>
  %e = tensor.empty() : tensor<2xi32>
  %r = linalg.div ins(%c, %c : tensor<2xi32>, tensor<2xi32>) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// A look-up that is out of bounds is left to happen when the code runs.
// CHECK-LABEL: @looked_up
// CHECK-DAG: %[[C:.*]] = arith.constant dense<[7, 5]>
// CHECK: %[[LEFT:.*]] = linalg.map
// CHECK: return %[[C]], %[[LEFT]]
func.func @looked_up() -> (tensor<2xi32>, tensor<2xi32>) {
  %table = arith.constant dense<[5, 6, 7]> : tensor<3xi32>
  %good = arith.constant dense<[2, 0]> : tensor<2xindex>
  %bad = arith.constant dense<[1, -100000000]> : tensor<2xindex>
  %e = tensor.empty() : tensor<2xi32>
  %a = linalg.map ins(%good : tensor<2xindex>) outs(%e : tensor<2xi32>) (%i: index, %old: i32) {
    %x = tensor.extract %table[%i] : tensor<3xi32>
    linalg.yield %x : i32
  }
  %b = linalg.map ins(%bad : tensor<2xindex>) outs(%e : tensor<2xi32>) (%i: index, %old: i32) {
    %x = tensor.extract %table[%i] : tensor<3xi32>
    linalg.yield %x : i32
  }
  return %a, %b : tensor<2xi32>, tensor<2xi32>
}
