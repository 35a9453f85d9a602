// RUN: pyopt %s --lower-to-llvm | pyrun -e main --entry-point-result=void | FileCheck %s

// What is out of range saturates.
// CHECK: ( -262, -6, 4, 248 )
!q = !quant.uniform<i8:f32, 2.0:3>
func.func @main() {
  %x = arith.constant dense<[-1000.0, -6.0, 5.0, 1000.0]> : tensor<4xf32>
  %q = quant.qcast %x : tensor<4xf32> to tensor<4x!q>
  %y = func.call @expand(%q) : (tensor<4x!q>) -> tensor<4xf32>
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0.0 : f32
  %v = vector.transfer_read %y[%c0], %pad : tensor<4xf32>, vector<4xf32>
  vector.print %v : vector<4xf32>
  return
}
func.func private @expand(%q: tensor<4x!q>) -> tensor<4xf32> {
  %y = quant.dcast %q : tensor<4x!q> to tensor<4xf32>
  return %y : tensor<4xf32>
}
