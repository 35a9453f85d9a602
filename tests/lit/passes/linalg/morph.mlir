// RUN: pyopt %s --linalg-morph-ops=named-to-category --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --linalg-morph-ops="named-to-category category-to-generic" \
// RUN:   --linalg-morph-ops=generic-to-named | FileCheck %s --check-prefix=BACK
// RUN: not pyopt %s --linalg-morph-ops="named-to-generic generic-to-named" 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CIRCLE

// BACK: linalg.div ins(%arg0, %arg1 :
// CIRCLE: error: generic-to-named would undo the conversion to generic ops
// CHECK-LABEL: @quotient(
// CHECK-NEXT: linalg.elementwise kind=#linalg.elementwise_kind<div> ins(%arg0, %arg1 : memref<4xf32>, memref<4xf32>) outs(%arg1 : memref<4xf32>)
// CHECK-NEXT: return
func.func @quotient(%a: memref<4xf32>, %b: memref<4xf32>) {
  linalg.div ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%b : memref<4xf32>)
  return
}
