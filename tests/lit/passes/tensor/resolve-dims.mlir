// RUN: pyopt %s --resolve-shaped-type-result-dims --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --resolve-ranked-shaped-type-result-dims --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @joined(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
// CHECK-NEXT: %0 = affine.apply affine_map<()[s0] -> (s0 + 3)>()[%dim]
// CHECK-NEXT: %dim_0 = memref.dim %arg2, %c0 : memref<?xf32>
// CHECK-NEXT: return %0, %dim_0 : index, index
func.func @joined(%a: tensor<?xf32>, %b: tensor<3xf32>, %m: memref<?xf32>) -> (index, index) {
  %zero = arith.constant 0 : index
  %joined = tensor.concat dim(0) %a, %b : (tensor<?xf32>, tensor<3xf32>) -> tensor<?xf32>
  %aligned = memref.assume_alignment %m, 16 : memref<?xf32>
  %0 = tensor.dim %joined, %zero : tensor<?xf32>
  %1 = memref.dim %aligned, %zero : memref<?xf32>
  return %0, %1 : index, index
}

// CHECK-LABEL: @shared(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %0 = scf.forall (%arg2) in (1) shared_outs(%arg3 = %arg0) -> (tensor<?xf32>) {
// CHECK-NEXT:   %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
// CHECK-NEXT:   %1 = affine.apply affine_map<()[s0] -> (s0 floordiv 2)>()[%dim]
// CHECK-NEXT:   scf.forall.in_parallel {
// CHECK-NEXT:     tensor.parallel_insert_slice %arg1 into %arg3[%1] [1] [1] : tensor<1xf32> into tensor<?xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : tensor<?xf32>
func.func @shared(%t: tensor<?xf32>, %part: tensor<1xf32>) -> tensor<?xf32> {
  %zero = arith.constant 0 : index
  %0 = scf.forall (%i) in (1) shared_outs(%out = %t) -> tensor<?xf32> {
    %size = tensor.dim %out, %zero : tensor<?xf32>
    %middle = affine.apply affine_map<()[n] -> (n floordiv 2)>()[%size]
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%middle] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %0 : tensor<?xf32>
}
