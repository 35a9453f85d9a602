// DEFINE: %{llvm} = pyopt %s --convert-vector-to-llvm
// DEFINE: %{scf} = pyopt %s --convert-vector-to-scf
// RUN: %{llvm} | FileCheck %s --check-prefix=DEFAULT
// RUN: %{llvm}="reassociate-fp-reductions use-vector-alignment force-32bit-vector-indices=0 \
// RUN:   vector-contract-lowering=outerproduct vector-transpose-lowering=shuffle1d" \
// RUN:   | FileCheck %s --check-prefix=OTHER
// RUN: %{llvm}="vector-contract-lowering=llvmintr vector-transpose-lowering=llvmintr" \
// RUN:   | FileCheck %s --check-prefix=MATRIX
// RUN: %{scf} | FileCheck %s --check-prefix=LOOP
// RUN: %{scf}="full-unroll lower-tensors" | FileCheck %s --check-prefix=UNROLLED
// RUN: %{scf}="target-rank=2" | FileCheck %s --check-prefix=KEPT
// RUN: pyopt %s --lower-vector-multi-reduction | FileCheck %s --check-prefix=ROWS
// RUN: pyopt %s --lower-vector-multi-reduction=lowering-strategy=inner-reduction \
// RUN:   | FileCheck %s --check-prefix=SCALARS


!square = vector<2x2xf32>

// DEFAULT: llvm.load {{.*}} {alignment = 4 : i64}
// DEFAULT: "llvm.intr.vector.reduce.fadd"{{.*}} #llvm.fastmath<none>
// OTHER: llvm.load {{.*}} {alignment = 32 : i64}
// OTHER: "llvm.intr.vector.reduce.fadd"{{.*}} #llvm.fastmath<reassoc>
func.func @sum(%m: memref<8xf32>, %i: index) -> f32 {
  %v = vector.load %m[%i] : memref<8xf32>, vector<8xf32>
  %sum = vector.reduction <add>, %v : vector<8xf32> into f32
  return %sum : f32
}

// DEFAULT: arith.cmpi {{.*}} : vector<4xi32>
// OTHER: arith.cmpi {{.*}} : vector<4xi64>
func.func @mask(%count: index) -> vector<4xi1> {
  %mask = vector.create_mask %count : vector<4xi1>
  return %mask : vector<4xi1>
}

// DEFAULT-LABEL: @product
// DEFAULT: llvm.intr.vector.reduce.fadd
// OTHER-LABEL: @product
// OTHER: llvm.intr.fmuladd
// MATRIX-LABEL: @product
// MATRIX: llvm.intr.matrix.multiply
func.func @product(%a: !square, %b: !square, %c: !square) -> !square {
  %product = vector.contract {
    indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>,
                     affine_map<(i, j, k) -> (i, j)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %a, %b, %c : !square, !square into !square
  return %product : !square
}

// DEFAULT-LABEL: @transpose
// DEFAULT-COUNT-4: llvm.insertelement
// OTHER-LABEL: @transpose
// OTHER: llvm.shufflevector {{.*}} [0, 2, 1, 3]
// MATRIX-LABEL: @transpose
// MATRIX: llvm.intr.matrix.transpose
func.func @transpose(%a: !square) -> !square {
  %transposed = vector.transpose %a, [1, 0] : !square to !square
  return %transposed : !square
}

// LOOP-LABEL: @transfers
// LOOP: scf.for
// LOOP: vector.transfer_write {{.*}} : vector<2xf32>, memref
// LOOP: vector.transfer_write {{.*}} : vector<2x2xf32>, tensor
// UNROLLED-LABEL: @transfers
// UNROLLED-COUNT-2: vector.transfer_write {{.*}} : vector<2xf32>, memref
// UNROLLED-COUNT-2: vector.transfer_write {{.*}} : vector<2xf32>, tensor
// KEPT-LABEL: @transfers
// KEPT-NEXT: vector.transfer_write {{.*}} : vector<2x2xf32>, memref
func.func @transfers(%a: !square, %m: memref<?x?xf32>, %t: tensor<?x?xf32>, %i: index)
    -> tensor<?x?xf32> {
  vector.transfer_write %a, %m[%i, %i] : !square, memref<?x?xf32>
  %new = vector.transfer_write %a, %t[%i, %i] : !square, tensor<?x?xf32>
  return %new : tensor<?x?xf32>
}

// ROWS-LABEL: @row_sums
// ROWS-COUNT-2: arith.addf {{.*}} : vector<2xf32>
// SCALARS-LABEL: @row_sums
// SCALARS-COUNT-2: vector.reduction <add>
func.func @row_sums(%a: !square, %acc: vector<2xf32>) -> vector<2xf32> {
  %sums = vector.multi_reduction <add>, %a, %acc [1] : !square to vector<2xf32>
  return %sums : vector<2xf32>
}
