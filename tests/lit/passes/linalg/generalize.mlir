// RUN: pyopt %s --linalg-generalize-named-ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @strided_convolution
// CHECK-NEXT: -> (d0, d1 * 2 + d3 * 3, d4)>, {{.*}} -> (d3, d4, d2)>, {{.*}} -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]
// CHECK-NEXT: ^bb0(%in: i8, %in_0: f16, %out: f32):
// CHECK-NEXT: %0 = arith.sitofp %in : i8 to f32
// CHECK-NEXT: %1 = arith.extf %in_0 : f16 to f32
// CHECK-NEXT: %2 = arith.mulf %0, %1
// CHECK-NEXT: arith.addf %out, %2
func.func @strided_convolution(%a: memref<?x?x?xi8>, %b: memref<?x?x?xf16>, %c: memref<?x?x?xf32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>} ins(%a, %b : memref<?x?x?xi8>, memref<?x?x?xf16>) outs(%c : memref<?x?x?xf32>)
  return
}

// CHECK-LABEL: @zero_points
// CHECK: %0 = arith.extsi %in : i8 to i32
// CHECK-NEXT: %1 = arith.subi %0, %in_1
// CHECK-NEXT: %2 = arith.extsi %in_0 : i8 to i32
// CHECK-NEXT: %3 = arith.subi %2, %in_2
// CHECK-NEXT: arith.muli %1, %3
func.func @zero_points(%a: memref<2x2xi8>, %z: i32, %c: memref<2x2xi32>) {
  linalg.quantized_matmul ins(%a, %a, %z, %z : memref<2x2xi8>, memref<2x2xi8>, i32, i32) outs(%c : memref<2x2xi32>)
  return
}

// CHECK-LABEL: @unsigned_pooling
// CHECK: %0 = arith.extui %in : i8 to i32
// CHECK-NEXT: arith.maxui %out, %0
func.func @unsigned_pooling(%a: memref<1x4x1xi8>, %w: memref<2xi8>, %c: memref<1x3x1xi32>) {
  linalg.pooling_nwc_max_unsigned ins(%a, %w : memref<1x4x1xi8>, memref<2xi8>) outs(%c : memref<1x3x1xi32>)
  return
}

// CHECK-LABEL: @element_types
// CHECK: arith.andi
// CHECK: arith.ori
// CHECK: complex.mul
// CHECK: complex.add
// CHECK: complex.create %in, %cst
func.func @element_types(%b: memref<2xi1>, %r: memref<i1>, %z: memref<2xcomplex<f32>>, %s: memref<complex<f32>>, %f: memref<2xf32>) {
  linalg.dot ins(%b, %b : memref<2xi1>, memref<2xi1>) outs(%r : memref<i1>)
  linalg.dot ins(%z, %z : memref<2xcomplex<f32>>, memref<2xcomplex<f32>>) outs(%s : memref<complex<f32>>)
  linalg.copy ins(%f : memref<2xf32>) outs(%z : memref<2xcomplex<f32>>)
  return
}

// CHECK-LABEL: @transpose
// CHECK-NEXT: indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0, d1)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>]
func.func @transpose(%a: memref<2x3x4xf32>, %b: memref<3x4x2xf32>) {
  linalg.transpose ins(%a : memref<2x3x4xf32>) outs(%b : memref<3x4x2xf32>) permutation = [1, 2, 0]
  return
}
