// The same inputs reach a function as its tensors become memrefs, and those become descriptors.
// RUN: pyopt %s --lower-to-llvm --check-passes -o %t 2>&1 | FileCheck %s
// RUN: pyopt %s --lower-to-llvm | diff - %t
// CHECK-NOT: warning
// CHECK: remark: ran 1 function around {{[0-9]+}} passes: no result changed

// RUN: pyopt %s \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' \
// RUN:   --buffer-results-to-out-params=modify-public-functions --check-passes 2>&1 | FileCheck %s --check-prefix=CHANGED
// CHANGED: warning: cannot check the change to @scale after --buffer-results-to-out-params

// RUN: not pyopt %s --check-passes --check-passes-time-limit=0 2>&1 | FileCheck %s --check-prefix=ZERO
// ZERO: error: --check-passes-time-limit must be above 0

func.func @scale(%t: tensor<4xf32>, %i: index, %z: complex<f32>) -> (tensor<4xf32>, complex<f32>) {
  %c3 = arith.constant 3 : index
  %j = arith.andi %i, %c3 : index
  %x = tensor.extract %t[%j] : tensor<4xf32>
  %square = arith.mulf %x, %x : f32
  %new = tensor.insert %square into %t[%j] : tensor<4xf32>
  return %new, %z : tensor<4xf32>, complex<f32>
}
