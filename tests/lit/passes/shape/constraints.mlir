// RUN: pyopt %s --convert-shape-constraints | FileCheck %s
// RUN: pyopt %s --remove-shape-constraints | FileCheck %s --check-prefix=REMOVED

// CHECK:      %1 = shape.is_broadcastable %arg0, %arg1
// CHECK-NEXT: cf.assert %1, "required broadcastable shapes"
// CHECK-NEXT: %2 = shape.shape_eq %arg0, %arg1
// CHECK-NEXT: cf.assert %2, "required equal shapes"
// REMOVED:      %0 = shape.const_witness true
// REMOVED-NEXT: return %0, %0
func.func @f(%a: !shape.shape, %b: !shape.shape) -> (!shape.witness, !shape.witness) {
  %fit = shape.cstr_broadcastable %a, %b : !shape.shape, !shape.shape
  %same = shape.cstr_eq %a, %b : !shape.shape, !shape.shape
  return %fit, %same : !shape.witness, !shape.witness
}
