// RUN: pyopt %s --mlir-print-op-generic | pyopt --lower-to-llvm | pyrun -e main --entry-point-result=void | FileCheck %s

ml_program.global private mutable @state(dense<1> : tensor<2xi32>) : tensor<2xi32>
ml_program.global private @step(10 : i32) : i32

// A value that was loaded keeps its contents when the global is stored to.
ml_program.func private @exchange(%new: tensor<2xi32>) -> tensor<2xi32> {
  %old = ml_program.global_load @state : tensor<2xi32>
  ml_program.global_store @state = %new : tensor<2xi32>
  ml_program.return %old : tensor<2xi32>
}

// The tokens, not the text, give the order.
ml_program.subgraph private @store_and_load(%new: tensor<2xi32>) -> tensor<2xi32> {
  %loaded, %done = ml_program.global_load_graph @state ordering(%stored -> !ml_program.token) : tensor<2xi32>
  %stored = ml_program.global_store_graph @state = %new ordering(%start -> !ml_program.token) : tensor<2xi32>
  %start = ml_program.token
  ml_program.output %loaded : tensor<2xi32>
}

// CHECK: 1
// CHECK-NEXT: 10
func.func @main() {
  %c0 = arith.constant 0 : index
  %step = ml_program.global_load_const @step : i32
  %new = tensor.splat %step : tensor<2xi32>
  %old = ml_program.global_load @state : tensor<2xi32>
  ml_program.global_store @state = %new : tensor<2xi32>
  %now = ml_program.global_load @state : tensor<2xi32>
  %0 = tensor.extract %old[%c0] : tensor<2xi32>
  %1 = tensor.extract %now[%c0] : tensor<2xi32>
  vector.print %0 : i32
  vector.print %1 : i32
  return
}
