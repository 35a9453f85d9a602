// RUN: pyopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect --one-shot-bufferize=bufferize-function-boundaries
// RUN: pyopt %s --split-input-file --allow-unregistered-dialect --one-shot-bufferize="bufferize-function-boundaries allow-unknown-ops allow-return-allocs-from-loops" | FileCheck %s

// CHECK: %[[T:.*]] = bufferization.to_tensor %arg0
// CHECK: "my.use"(%[[T]])
func.func @unknown(%t: tensor<4xf32>) {
  // expected-error @below {{op was not bufferized}}
  "my.use"(%t) : (tensor<4xf32>) -> ()
  return
}

// -----

// CHECK: scf.for
// CHECK-NEXT: memref.alloc
func.func @yields_another_buffer(%t: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  // expected-note @below {{the option 'allow-return-allocs-from-loops' permits this}}
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %t) -> tensor<4xf32> {
    %1 = tensor.empty() : tensor<4xf32>
    // expected-error @below {{Yield operand #0 is not equivalent to the corresponding iter bbArg}}
    scf.yield %1 : tensor<4xf32>
  }
  return %0 : tensor<4xf32>
}
