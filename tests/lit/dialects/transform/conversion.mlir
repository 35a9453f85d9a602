// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK:      apply_conversion_patterns to %arg0 {
// CHECK-NEXT:   transform.apply_conversion_patterns.dialect_to_llvm "arith"
// CHECK-NEXT: } {legal_dialects = ["llvm"], partial_conversion} : !transform.any_op
transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  apply_conversion_patterns to %op {
    transform.apply_conversion_patterns.dialect_to_llvm "arith"
  } {legal_dialects = ["llvm"], partial_conversion} : !transform.any_op
}
