// DEFINE: %{plugin} = --load-pass-plugin=%S/Inputs/demo.py
// RUN: pyrun %{plugin} --entry-point-result=void %s | FileCheck %s
// RUN: pytranslate %{plugin} --mlir-to-asm %s | FileCheck %s --check-prefix=ASM
// RUN: pyopt --lower-demo="keep=demo.double" %{plugin} %s | FileCheck %s --check-prefix=KEEP
// RUN: pyopt %{plugin} --help | FileCheck %s --check-prefix=HELP
// RUN: not pyopt %s 2>&1 | FileCheck %s --check-prefix=MISSING

// ASM: main:
// KEEP: demo.double
// KEEP: arith.floordivsi
// HELP:      Passes from plugins:
// HELP-NEXT:   --lower-demo {{ *}} Lowers the demo dialect.
// HELP-NEXT:     keep=<string>,... {{ *}} Ops to leave as they are.
// MISSING: error: Dialect `demo' not found
// MISSING: --load-dialect-plugin=FILE

// CHECK:      -5
// CHECK-NEXT: -3
func.func @main() {
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[1, -3]> : tensor<2xi32>
  %doubled = demo.double %t : tensor<2xi32> -> tensor<2xi32>
  %mean = demo.mean %t, %doubled : tensor<2xi32>
  %new = tensor.extract %mean[%c1] : tensor<2xi32>
  %old = tensor.extract %t[%c1] : tensor<2xi32>
  vector.print %new : i32
  vector.print %old : i32
  return
}
