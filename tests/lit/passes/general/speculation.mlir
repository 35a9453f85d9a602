// RUN: pyopt %s --loop-invariant-code-motion | FileCheck %s
// RUN: pyopt %s --affine-loop-invariant-code-motion | FileCheck %s

// CHECK-LABEL: @may_not_run
// CHECK-NEXT:  affine.for
func.func @may_not_run(%n: index, %i: index, %t: tensor<4xi32>, %at: tensor<1x1xindex>, %x: i32,
                       %any: tensor<?xi32>) {
  affine.for %k = 0 to %n {
    %0 = tensor.extract %t[%i] : tensor<4xi32>
    %1 = tensor.insert %x into %t[%i] : tensor<4xi32>
    %2 = tensor.extract_slice %t[%i] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %3 = tensor.gather %t[%at] gather_dims([0]) : (tensor<4xi32>, tensor<1x1xindex>) -> tensor<1xi32>
    %4 = tensor.pad %t low[%i] high[0] {
    ^bb0(%j: index):
      tensor.yield %x : i32
    } : tensor<4xi32> to tensor<?xi32>
    %5 = vector.transfer_read %t[%i], %x {in_bounds = [true]} : tensor<4xi32>, vector<2xi32>
    %6 = affine.apply affine_map<()[s0, s1] -> (s0 mod s1)>()[%i, %n]
    %7:2 = affine.delinearize_index %i into (%n) : index, index
    %8 = math.ipowi %x, %x : i32
    %quotient = tosa.intdiv %t, %t : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
    %sum = tosa.add %t, %any : (tensor<4xi32>, tensor<?xi32>) -> tensor<4xi32>
    %product = stablehlo.multiply %any, %any : tensor<?xi32>
    %size = shape.div %i, %n : index, index -> index
    %9 = linalg.map ins(%t : tensor<4xi32>) outs(%t : tensor<4xi32>) (%in: i32, %out: i32) {
      %index = arith.index_cast %in : i32 to index
      %found = tensor.extract %t[%index] : tensor<4xi32>
      linalg.yield %found : i32
    }
  }
  return
}

// CHECK-LABEL: @proved_safe
// CHECK:       affine.for
// CHECK-NEXT:  }
func.func @proved_safe(%n: index, %any: index, %t: tensor<4xi32>, %x: i32) {
  %i = affine.apply affine_map<()[s0] -> (s0 mod 3)>()[%any]
  affine.for %k = 0 to %n {
    %0 = tensor.extract %t[%i] : tensor<4xi32>
    %1 = tensor.extract_slice %t[%i] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %2 = vector.transfer_read %t[%i], %x : tensor<4xi32>, vector<8xi32>
    %3 = affine.apply affine_map<()[s0, s1] -> (s0 floordiv (s1 + 1))>()[%n, %i]
  }
  return
}

// CHECK-LABEL: @leaves_the_loop_that_runs
// CHECK-NEXT:  affine.for
// CHECK-NEXT:    tensor.extract
// CHECK-NEXT:    affine.for
func.func @leaves_the_loop_that_runs(%n: index, %i: index, %t: tensor<4xi32>) {
  affine.for %k = 0 to %n {
    affine.for %l = 0 to %n {
      %0 = tensor.extract %t[%i] : tensor<4xi32>
      vector.print %l : index
    }
  }
  return
}

// CHECK-LABEL: @guarded
// CHECK:       cf.assert
// CHECK-NEXT:  tensor.extract
func.func @guarded(%fits: i1, %i: index, %t: tensor<4xi32>) {
  affine.for %k = 0 to 4 {
    cf.assert %fits, "out of bounds"
    %0 = tensor.extract %t[%i] : tensor<4xi32>
  }
  return
}

// CHECK-LABEL: @sizes
// CHECK-NEXT:  linalg.add ins(%arg2, %arg2
// CHECK-NEXT:  arith.addf %arg2, %arg2
// CHECK-NEXT:  affine.for
// CHECK-NEXT:  tensor.empty
// CHECK-NEXT:  linalg.add
// CHECK-NEXT:  arith.addf
// CHECK-NEXT:  tensor.cast
// CHECK-NEXT:  tensor.concat
// CHECK-NEXT:  tensor.expand_shape
// CHECK-NEXT:  tensor.reshape
!t = tensor<?x?xf32>
func.func @sizes(%n: index, %i: index, %a: !t, %b: !t, %shape: tensor<2xindex>) {
  affine.for %k = 0 to %n {
    %0 = tensor.empty(%i) : tensor<?xf32>
    %1 = linalg.add ins(%a, %b : !t, !t) outs(%a : !t) -> !t
    %2 = linalg.add ins(%a, %a : !t, !t) outs(%a : !t) -> !t
    %3 = arith.addf %a, %b : !t
    %4 = arith.addf %a, %a : !t
    %5 = tensor.cast %a : !t to tensor<4x?xf32>
    %6 = tensor.concat dim(0) %a, %b : (!t, !t) -> !t
    %7 = tensor.expand_shape %a [[0], [1, 2]] output_shape [%i, %i, 2] : !t into tensor<?x?x2xf32>
    %8 = tensor.reshape %a(%shape) : (!t, tensor<2xindex>) -> !t
  }
  return
}
