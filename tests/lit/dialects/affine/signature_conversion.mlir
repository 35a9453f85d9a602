// RUN: pyopt %s --convert-func-to-llvm --mlir-print-local-scope | FileCheck %s

// An argument that is being replaced is not a symbol, so the bound does not fold.
// CHECK: affine.for %{{.*}} = 0 to affine_map<(d0) -> (d0 + 1)>(%0)
func.func @bound(%n: index) {
  affine.for %i = 0 to affine_map<(n) -> (n + 1)>(%n) {
  }
  return
}
