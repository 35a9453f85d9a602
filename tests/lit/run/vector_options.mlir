// RUN: pyopt %s --convert-vector-to-scf --convert-vector-to-llvm="vector-contract-lowering=parallelarith \
// RUN:   vector-transpose-lowering=shuffle16x16" -o %t
// RUN: FileCheck %s --check-prefix=FORM < %t
// RUN: pyrun %t --entry-point-result=void | FileCheck %s

// FORM-LABEL: @contract
// FORM-NOT: llvm.intr.vector.reduce
// FORM: arith.muli
func.func @contract(%a: vector<1x2xi32>, %b: vector<3x1xi32>, %c: vector<2x3xi32>) -> vector<2x3xi32> {
  %0 = vector.contract {
    indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (j, k)>,
                     affine_map<(i, j, k) -> (i, j)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %a, %b, %c : vector<1x2xi32>, vector<3x1xi32> into vector<2x3xi32>
  return %0 : vector<2x3xi32>
}

// FORM-LABEL: @transpose
// FORM: llvm.shufflevector {{.*}} [0, 16, 1, 17, 4, 20,
func.func @transpose(%m: vector<16x16xindex>) -> vector<16x16xindex> {
  %0 = vector.transpose %m, [1, 0] : vector<16x16xindex> to vector<16x16xindex>
  return %0 : vector<16x16xindex>
}

func.func @main() {
  %a = arith.constant dense<[[2, 3]]> : vector<1x2xi32>
  %b = arith.constant dense<[[1], [10], [100]]> : vector<3x1xi32>
  %c = arith.constant dense<1> : vector<2x3xi32>
  %sums = call @contract(%a, %b, %c) : (vector<1x2xi32>, vector<3x1xi32>, vector<2x3xi32>) -> vector<2x3xi32>
  // CHECK: ( ( 3, 21, 201 ), ( 4, 31, 301 ) )
  vector.print %sums : vector<2x3xi32>

  // Element n of the transpose of 0, 1, 2, ... is 16 n mod 255, but for the last.
  %numbers = vector.step : vector<256xindex>
  %square = vector.shape_cast %numbers : vector<256xindex> to vector<16x16xindex>
  %turned = call @transpose(%square) : (vector<16x16xindex>) -> vector<16x16xindex>
  %found = vector.shape_cast %turned : vector<16x16xindex> to vector<256xindex>
  %side = arith.constant dense<16> : vector<256xindex>
  %modulus = arith.constant dense<255> : vector<256xindex>
  %scaled = arith.muli %numbers, %side : vector<256xindex>
  %due = arith.remui %scaled, %modulus : vector<256xindex>
  %errors = arith.xori %found, %due : vector<256xindex>
  %total = vector.reduction <add>, %errors : vector<256xindex> into index
  // CHECK-NEXT: 255
  vector.print %total : index
  return
}
