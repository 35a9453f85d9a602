// RUN: pyopt %s --mlir-print-op-generic | pyopt --mlir-print-local-scope | grep . > %t
// RUN: grep -v ^// %s | diff - %t
module {
  func.func @ops(%arg0: index) {
    %0 = affine.max affine_map<(d0) -> (d0, 4)>(%arg0)
    return
  }
}
