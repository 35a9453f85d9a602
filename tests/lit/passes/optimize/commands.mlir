// RUN: pyrun %s --optimize --threads=2 | FileCheck %s
// RUN: pyopt %s --optimize | pyrun | FileCheck %s
// CHECK: 1.804000e+03

// RUN: not pyrun %s --threads=2 2>&1 | FileCheck %s --check-prefix=THREADS
// THREADS: pyrun: error: --threads needs --optimize
// RUN: not pytranslate %s --mlir-to-llvmir --optimize 2>&1 | FileCheck %s --check-prefix=TEXT
// TEXT: pytranslate: error: --mlir-to-llvmir lowers nothing
// RUN: not pytranslate %s --mlir-to-asm --optimize --mtriple=x86_64 --mcpu=skylak 2>&1 | FileCheck %s --check-prefix=CPU
// RUN: not pyopt %s --optimize="triple=x86_64 cpu=skylak" 2>&1 | FileCheck %s --check-prefix=CPU
// CPU: {{^(pyopt|pytranslate)}}: error: {{.*}}unknown x86_64 CPU 'skylak'; did you mean 'skylake'?

// RUN: echo '"unknown.op"() : () -> ()' | pyopt --allow-unregistered-dialect --optimize | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: "unknown.op"

func.func @main() -> f32 {
  %c6 = arith.constant 6 : index
  %a = arith.constant dense<2.0> : tensor<7x300xf32>
  %b = arith.constant dense<3.0> : tensor<300x37xf32>
  %c = arith.constant dense<4.0> : tensor<7x37xf32>
  %d = linalg.matmul ins(%a, %b : tensor<7x300xf32>, tensor<300x37xf32>) outs(%c : tensor<7x37xf32>) -> tensor<7x37xf32>
  %element = tensor.extract %d[%c6, %c6] : tensor<7x37xf32>
  return %element : f32
}
