// RUN: pyopt %s --mlir-print-op-generic | pyopt --mlir-print-local-scope | grep . > %t
// RUN: grep -v ^// %s | diff - %t
module {
  func.func @ops(%arg0: tensor<2xf32>, %arg1: tensor<8xf32>) {
    %0 = scf.forall (%arg2) = (0) to (8) step (2) shared_outs(%arg3 = %arg1) -> (tensor<8xf32>) {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %arg0 into %arg3[%arg2] [2] [1] : tensor<2xf32> into tensor<8xf32>
      }
    }
    return
  }
}
