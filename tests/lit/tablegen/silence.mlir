// DEFINE: %{quietly} = --load-dialect-plugin=%S/Inputs/Hooked.td --mlir-diagnostic-verbosity-level=errors
// RUN: pytranslate %{quietly} %s --mlir-to-llvmir -o %t 2>&1 | not grep .
// RUN: pyrun %{quietly} %s --entry-point-result=void 2>&1 | not grep .
// RUN: pyrun --load-dialect-plugin=%S/Inputs/Hooked.td %s --entry-point-result=void 2>&1 | FileCheck %s

// CHECK: warning: dialect '{{.*}}' relies on C++
llvm.func @main() {
  llvm.return
}
