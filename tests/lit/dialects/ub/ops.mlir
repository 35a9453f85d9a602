// RUN: pyopt %s --mlir-print-op-generic | pyopt --mlir-print-local-scope | grep . > %t
// RUN: grep -v ^// %s | diff - %t
module {
  func.func @ops() {
    %0 = ub.poison : i32
    %1 = ub.poison : vector<2xf32>
    ub.unreachable
  }
}
