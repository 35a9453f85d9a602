// RUN: pyopt %s --lower-vector-to-from-elements-to-shuffle-tree | FileCheck %s

// CHECK-LABEL: @three_rows
// CHECK-NEXT: %0 = vector.shuffle %arg1, %arg0 [2, 3, -1, 0]
// CHECK-NEXT: %1 = vector.shuffle %arg2, %arg2 [1, -1, 0, -1]
// CHECK-NEXT: %2 = vector.shuffle %0, %1 [0, 1, 4, 3, 6]
// CHECK-NEXT: return %2
func.func @three_rows(%a: vector<2xi8>, %b: vector<3xi8>, %c: vector<2xi8>) -> vector<5xi8> {
  %x:2 = vector.to_elements %a : vector<2xi8>
  %y:3 = vector.to_elements %b : vector<3xi8>
  %z:2 = vector.to_elements %c : vector<2xi8>
  %0 = vector.from_elements %y#2, %x#0, %z#1, %y#0, %z#0 : vector<5xi8>
  return %0 : vector<5xi8>
}

// CHECK-LABEL: @with_a_scalar
// CHECK: vector.from_elements
func.func @with_a_scalar(%a: vector<2xi8>, %s: i8) -> vector<2xi8> {
  %x:2 = vector.to_elements %a : vector<2xi8>
  %0 = vector.from_elements %x#1, %s : vector<2xi8>
  return %0 : vector<2xi8>
}
