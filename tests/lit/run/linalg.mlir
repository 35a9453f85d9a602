// DEFINE: %{run} = --lower-affine --convert-scf-to-cf --convert-to-llvm \
// DEFINE:   --reconcile-unrealized-casts | pyrun -e main --entry-point-result=i32 | FileCheck %s
// RUN: pyopt %s --convert-linalg-to-loops %{run}
// RUN: pyopt %s --convert-linalg-to-affine-loops %{run}
// RUN: pyopt %s --linalg-generalize-named-ops --convert-linalg-to-parallel-loops %{run}

memref.global constant @a : memref<2x3xi8> = dense<[[1, -2, 3], [4, 5, -6]]>
memref.global constant @window : memref<2x2xi32> = dense<[[1, 10], [100, 1000]]>

// The transpose of a times a is [[17, 18, -21], [18, 29, -36], [-21, -36, 45]]. Its four 2x2 blocks
// sum to [[82, -10], [-10, 2]], which the window weighs to 82 - 100 - 1000 + 2000.
// CHECK: 982
func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  %a = memref.get_global @a : memref<2x3xi8>
  %window = memref.get_global @window : memref<2x2xi32>
  %t = memref.alloca() : memref<3x2xi8>
  %gram = memref.alloca() : memref<3x3xi32>
  %weighed = memref.alloca() : memref<2x2xi32>
  %total = memref.alloca() : memref<i32>
  linalg.fill ins(%zero : i32) outs(%gram : memref<3x3xi32>)
  linalg.fill ins(%zero : i32) outs(%weighed : memref<2x2xi32>)
  linalg.fill ins(%zero : i32) outs(%total : memref<i32>)
  linalg.transpose ins(%a : memref<2x3xi8>) outs(%t : memref<3x2xi8>) permutation = [1, 0]
  linalg.matmul ins(%t, %a : memref<3x2xi8>, memref<2x3xi8>) outs(%gram : memref<3x3xi32>)
  linalg.conv_2d ins(%gram, %window : memref<3x3xi32>, memref<2x2xi32>) outs(%weighed : memref<2x2xi32>)
  linalg.reduce { arith.addi } ins(%weighed : memref<2x2xi32>) outs(%total : memref<i32>) dimensions = [0, 1]
  %result = memref.load %total[] : memref<i32>
  return %result : i32
}
