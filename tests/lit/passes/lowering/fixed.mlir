// RUN: pyopt %s --test-lower-to-llvm=reassociate-fp-reductions | FileCheck %s
// RUN: pyopt %s --lower-host-to-llvm | FileCheck %s --check-prefix=HOST

// CHECK: llvm.func @total
// CHECK: llvm.cond_br
// CHECK: "llvm.intr.vector.reduce.fadd"{{.*}}reassoc
// CHECK-NOT: unrealized_conversion_cast
// HOST: llvm.func @total
// HOST: affine.for
// HOST: llvm.fadd
// HOST: llvm.func @_mlir_ciface_total
func.func @total(%rows: memref<8x4xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %total = affine.for %i = 0 to 8 iter_args(%sum = %zero) -> f32 {
    %row = vector.transfer_read %rows[%i, %c0], %zero : memref<8x4xf32>, vector<4xf32>
    %part = vector.reduction <add>, %row : vector<4xf32> into f32
    %next = arith.addf %sum, %part : f32
    affine.yield %next : f32
  }
  return %total : f32
}
