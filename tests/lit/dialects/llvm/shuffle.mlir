// RUN: pyopt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @one_lane(
// CHECK-NEXT: llvm.return %arg0 : vector<1xf32>
llvm.func @one_lane(%a: vector<1xf32>, %b: vector<1xf32>) -> vector<1xf32> {
  %0 = llvm.shufflevector %a, %b [0] : vector<1xf32>
  llvm.return %0 : vector<1xf32>
}
