// RUN: pyopt %s --loop-invariant-code-motion | FileCheck %s
// RUN: pyopt %s --affine-loop-invariant-code-motion | FileCheck %s

// CHECK-LABEL: @may_not_run
// CHECK-NEXT:  affine.for
func.func @may_not_run(%n: index, %i: index, %t: tensor<4xi32>, %at: tensor<1x1xindex>, %x: i32) {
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
