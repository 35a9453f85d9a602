// RUN: pyopt %s --canonicalize | FileCheck %s

// With its one lane masked off, the sum is 0.
// CHECK-LABEL: @one_element_keeps_its_mask
// CHECK-NEXT: vector.mask %arg1 { vector.reduction <add>, %arg0
func.func @one_element_keeps_its_mask(%x: vector<1xi32>, %mask: vector<1xi1>) -> i32 {
  %sum = vector.mask %mask { vector.reduction <add>, %x : vector<1xi32> into i32 } : vector<1xi1> -> i32
  return %sum : i32
}
