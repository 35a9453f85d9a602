// RUN: pyopt %s --scf-for-loop-canonicalization | FileCheck %s
// RUN: pyopt %s --scf-for-loop-range-folding --remarks --verify-diagnostics | FileCheck %s --check-prefix=RANGE

func.func private @work(index)
func.func private @byte(i8)

// CHECK-LABEL: @whole_tiles
// CHECK:      call @work(%c4)
// CHECK:      affine.min
func.func @whole_tiles() {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  scf.for %i = %c0 to %c7 step %c4 {
    %whole = affine.min affine_map<(i) -> (4, 8 - i)>(%i)
    func.call @work(%whole) : (index) -> ()
    %ragged = affine.min affine_map<(i) -> (4, 7 - i)>(%i)
    func.call @work(%ragged) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @sizes
// CHECK:        tensor.dim %arg0
// CHECK:      tensor.dim %arg0
// CHECK-NEXT: tensor.dim %0#1
func.func @sizes(%t: tensor<?xf32>, %part: tensor<1xf32>, %n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %kept, %grown = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t, %b = %t) -> (tensor<?xf32>, tensor<?xf32>) {
    %size = tensor.dim %a, %c0 : tensor<?xf32>
    %same = tensor.insert_slice %part into %a[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    %other = tensor.empty(%size) : tensor<?xf32>
    scf.yield %same, %other : tensor<?xf32>, tensor<?xf32>
  }
  %x = tensor.dim %kept, %c0 : tensor<?xf32>
  %y = tensor.dim %grown, %c0 : tensor<?xf32>
  return %x, %y : index, index
}

// RANGE-LABEL: @scaled
// RANGE:      %[[STEP:.*]] = arith.muli %c1, %c3
// RANGE-NEXT: scf.for %[[I:.*]] = {{.*}} step %[[STEP]]
// RANGE-NEXT:   %[[X:.*]] = arith.muli %[[I]], %arg1
func.func @scaled(%n: index, %factor: index) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  // expected-remark @+1 {{not folded: a factor may not be positive}}
  scf.for %i = %c1 to %n step %c1 {
    %shifted = arith.addi %n, %i : index
    %tripled = arith.muli %shifted, %c3 : index
    %any = arith.muli %tripled, %factor : index
    func.call @work(%any) : (index) -> ()
  }
  return
}

func.func @wrapping() {
  %c1 = arith.constant 1 : i8
  %c100 = arith.constant 100 : i8
  // expected-remark @+1 {{not folded: the new bounds may overflow}}
  scf.for %i = %c1 to %c100 step %c1 : i8 {
    %x = arith.addi %i, %c100 : i8
    func.call @byte(%x) : (i8) -> ()
  }
  return
}
