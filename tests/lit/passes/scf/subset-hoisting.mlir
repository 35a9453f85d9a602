// RUN: pyopt %s --loop-invariant-subset-hoisting | FileCheck %s

// CHECK-LABEL: @two_parts
// CHECK:       vector.transfer_read %arg0
// CHECK-NEXT:  tensor.extract_slice %arg0
// CHECK-NEXT:  %[[R:.*]]:3 = affine.for
// CHECK-NEXT:    arith.addf
// CHECK-NEXT:    arith.mulf
// CHECK-NEXT:    affine.yield
// CHECK:       tensor.insert_slice %[[R]]#2 into %[[R]]#0[0]
// CHECK-NEXT:  vector.transfer_write %[[R]]#1
func.func @two_parts(%t: tensor<16xf32>, %pad: f32, %n: index) -> tensor<16xf32> {
  %c8 = arith.constant 8 : index
  %r = affine.for %i = 0 to %n iter_args(%a = %t) -> tensor<16xf32> {
    %slice = tensor.extract_slice %a[0] [8] [1] : tensor<16xf32> to tensor<8xf32>
    %row = vector.transfer_read %a[%c8], %pad : tensor<16xf32>, vector<4xf32>
    %sum = arith.addf %slice, %slice : tensor<8xf32>
    %square = arith.mulf %row, %row : vector<4xf32>
    %b = vector.transfer_write %square, %a[%c8] : vector<4xf32>, tensor<16xf32>
    %c = tensor.insert_slice %sum into %b[0] [8] [1] : tensor<8xf32> into tensor<16xf32>
    affine.yield %c : tensor<16xf32>
  }
  return %r : tensor<16xf32>
}

// CHECK-LABEL: @stays
// CHECK-NEXT:  arith.constant
// CHECK-NEXT:  :4 = scf.for
func.func @stays(%t: tensor<16xf32>, %new: tensor<8xf32>, %pad: f32, %n: index, %at: index) {
  %c14 = arith.constant 14 : index
  %r:4 = scf.for %i = %c14 to %n step %c14 iter_args(%a = %t, %b = %t, %c = %t, %d = %t)
      -> (tensor<16xf32>, tensor<16xf32>, tensor<16xf32>, tensor<16xf32>) {
    // Another slice overlaps it.
    %a0 = tensor.extract_slice %a[0] [8] [1] : tensor<16xf32> to tensor<8xf32>
    %a1 = tensor.extract_slice %a[7] [8] [1] : tensor<16xf32> to tensor<8xf32>
    %a2 = tensor.insert_slice %a1 into %a[0] [8] [1] : tensor<8xf32> into tensor<16xf32>
    // It reads what this iteration wrote.
    %b0 = tensor.insert_slice %new into %b[0] [8] [1] : tensor<8xf32> into tensor<16xf32>
    %b1 = tensor.extract_slice %b0[0] [8] [1] : tensor<16xf32> to tensor<8xf32>
    // It may be out of bounds if the loop does not run.
    %c0 = tensor.extract_slice %c[%at] [8] [1] : tensor<16xf32> to tensor<8xf32>
    %c1 = tensor.insert_slice %c0 into %c[%at] [8] [1] : tensor<8xf32> into tensor<16xf32>
    // Padding moves into the lanes that are written.
    %d0 = vector.transfer_read %d[%c14], %pad : tensor<16xf32>, vector<4xf32>
    %d1 = vector.shuffle %d0, %d0 [3, 2, 1, 0] : vector<4xf32>, vector<4xf32>
    %d2 = vector.transfer_write %d1, %d[%c14] : vector<4xf32>, tensor<16xf32>
    scf.yield %a2, %b0, %c1, %d2 : tensor<16xf32>, tensor<16xf32>, tensor<16xf32>, tensor<16xf32>
  }
  return
}
