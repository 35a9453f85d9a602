// RUN: pyopt %s --mlir-print-op-generic | pyopt --mlprogram-pipeline-globals | FileCheck %s

ml_program.global public mutable @a(#ml_program.extern : tensor<2xi32>) : tensor<2xi32>
func.func @reads() -> tensor<2xi32> {
  %0 = ml_program.global_load @a : tensor<2xi32>
  %1 = ml_program.global_load @a : tensor<2xi32>
  return %1 : tensor<2xi32>
}
func.func @writes(%x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  ml_program.global_store @a = %x : tensor<2xi32>
  ml_program.global_store @a = %y : tensor<2xi32>
  %0 = call @reads() : () -> tensor<2xi32>
  ml_program.global_store @a = %0 : tensor<2xi32>
  %1 = ml_program.global_load @a : tensor<2xi32>
  return %1 : tensor<2xi32>
}

// CHECK: #extern = #ml_program.extern : tensor<2xi32>
// CHECK: ml_program.global public mutable @a(#extern) : tensor<2xi32>
// CHECK-NEXT: func.func @reads() -> tensor<2xi32> {
// CHECK-NEXT: %a = ml_program.global_load @a : tensor<2xi32>
// CHECK-NEXT: return %a : tensor<2xi32>
// CHECK-NEXT: }
// CHECK-NEXT: func.func @writes(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
// CHECK-NEXT: ml_program.global_store @a = %arg1 : tensor<2xi32>
// CHECK-NEXT: %0 = call @reads() : () -> tensor<2xi32>
// CHECK-NEXT: ml_program.global_store @a = %0 : tensor<2xi32>
// CHECK-NEXT: return %0 : tensor<2xi32>
// CHECK-NEXT: }
