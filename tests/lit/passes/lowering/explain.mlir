// RUN: pyopt %s --lower-to-llvm=explain -o %t 2> %t.flags
// RUN: FileCheck %s < %t.flags
// RUN: sed 's/#.*//' %t.flags | xargs pyopt %s | diff - %t
// RUN: pyopt %t --lower-to-llvm=explain 2>&1 | FileCheck %s --check-prefix=DONE
// RUN: not pytranslate --mlir-to-llvmir %s
// RUN: pyrun %s | FileCheck %s --check-prefix=RESULT
// RUN: %if mlir-22 %{ sed 's/#.*//' %t.flags | xargs mlir-opt-22 %s | mlir-runner-22 | FileCheck %s --check-prefix=RESULT %}

// CHECK: --convert-elementwise-to-linalg # lowers math.fpowi on tensors
// CHECK: --lower-affine # lowers affine.for on tensors
// CHECK: --one-shot-bufferize="bufferize-function-boundaries {{.*}}" # lowers
// CHECK-NEXT: --buffer-deallocation-pipeline # frees the buffers
// CHECK: --convert-linalg-to-loops # lowers linalg.
// CHECK: --convert-scf-to-cf
// CHECK: --reconcile-unrealized-casts
// DONE: # nothing to lower
// RESULT: -8.100000e+01

func.func @main() -> f32 {
  %c1 = arith.constant 1 : index
  %x = arith.constant dense<[2.0, 3.0]> : tensor<2xf32>
  %two = arith.constant dense<2> : tensor<2xi64>
  %power = affine.for %i = 0 to 2 iter_args(%y = %x) -> tensor<2xf32> {
    %0 = math.fpowi %y, %two : tensor<2xf32>, tensor<2xi64>
    affine.yield %0 : tensor<2xf32>
  }
  %last = tensor.extract %power[%c1] : tensor<2xf32>
  %z = complex.create %last, %last : complex<f32>
  %conjugate = complex.conj %z : complex<f32>
  %result = complex.im %conjugate : complex<f32>
  return %result : f32
}
