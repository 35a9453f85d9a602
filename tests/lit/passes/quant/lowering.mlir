// RUN: pyopt %s --mlir-print-op-generic | pyopt --lower-quant-ops --strip-func-quant-types --mlir-print-local-scope | FileCheck %s

!l = !quant.uniform<i8<-8:7>:f32, 2.0:3>
!u = !quant.uniform<u8:f32, 0.5>
!a = !quant.uniform<i8:f32:1, {2.0:1, 3.0:2}>
!s = !quant.uniform<i8:f32:{0:1, 1:2}, {{2.0:1, 3.0}, {4.0, 5.0:-2}}>
func.func @scalar(%x: f32) -> !l {
  %0 = quant.qcast %x : f32 to !l
  return %0 : !l
}
func.func @dynamic(%x: tensor<?x2x!l>) -> tensor<?x2xf32> {
  %0 = quant.dcast %x : tensor<?x2x!l> to tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}
func.func @unranked(%x: tensor<*xf32>) -> tensor<*x!u> {
  %0 = quant.qcast %x : tensor<*xf32> to tensor<*x!u>
  return %0 : tensor<*x!u>
}
func.func @axis(%x: tensor<?x2xf32>) -> tensor<?x2x!a> {
  %0 = quant.qcast %x : tensor<?x2xf32> to tensor<?x2x!a>
  return %0 : tensor<?x2x!a>
}
func.func @unranked_axis(%x: tensor<*x!a>) -> tensor<*xf32> {
  %0 = quant.dcast %x : tensor<*x!a> to tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func @blocks(%x: tensor<2x4x!s>) -> tensor<2x4xf32> {
  %0 = quant.dcast %x : tensor<2x4x!s> to tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// CHECK: func.func @scalar(%arg0: f32) -> i8 {
// CHECK-NEXT: %cst = arith.constant 2.000000e+00 : f32
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %0 = arith.divf %arg0, %cst : f32
// CHECK-NEXT: %1 = arith.sitofp %c3_i8 : i8 to f32
// CHECK-NEXT: %2 = arith.addf %0, %1 : f32
// CHECK-NEXT: %3 = arith.fptosi %2 : f32 to i8
// CHECK-NEXT: %c-8_i8 = arith.constant -8 : i8
// CHECK-NEXT: %c7_i8 = arith.constant 7 : i8
// CHECK-NEXT: %4 = arith.maxsi %3, %c-8_i8 : i8
// CHECK-NEXT: %5 = arith.minsi %4, %c7_i8 : i8
// CHECK-NEXT: %6 = quant.scast %5 : i8 to !quant.uniform<i8<-8:7>:f32, 2.000000e+00:3>
// CHECK-NEXT: %7 = quant.scast %6 : !quant.uniform<i8<-8:7>:f32, 2.000000e+00:3> to i8
// CHECK-NEXT: return %7 : i8
// CHECK-NEXT: }
// CHECK-NEXT: func.func @dynamic(%arg0: tensor<?x2xi8>) -> tensor<?x2xf32> {
// CHECK-NEXT: %0 = quant.scast %arg0 : tensor<?x2xi8> to tensor<?x2x!quant.uniform<i8<-8:7>:f32, 2.000000e+00:3>>
// CHECK-NEXT: %1 = quant.scast %0 : tensor<?x2x!quant.uniform<i8<-8:7>:f32, 2.000000e+00:3>> to tensor<?x2xi8>
// CHECK-NEXT: %cst = arith.constant 2.000000e+00 : f32
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %dim = tensor.dim %1, %c0 : tensor<?x2xi8>
// CHECK-NEXT: %splat = tensor.splat %cst[%dim] : tensor<?x2xf32>
// CHECK-NEXT: %2 = arith.sitofp %1 : tensor<?x2xi8> to tensor<?x2xf32>
// CHECK-NEXT: %splat_0 = tensor.splat %c3_i8[%dim] : tensor<?x2xi8>
// CHECK-NEXT: %3 = arith.sitofp %splat_0 : tensor<?x2xi8> to tensor<?x2xf32>
// CHECK-NEXT: %4 = arith.subf %2, %3 : tensor<?x2xf32>
// CHECK-NEXT: %5 = arith.mulf %4, %splat : tensor<?x2xf32>
// CHECK-NEXT: return %5 : tensor<?x2xf32>
// CHECK-NEXT: }
// CHECK-NEXT: func.func @unranked(%arg0: tensor<*xf32>) -> tensor<*xi8> {
// CHECK-NEXT: %0 = shape.shape_of %arg0 : tensor<*xf32> -> tensor<?xindex>
// CHECK-NEXT: %1 = shape.num_elements %0 : tensor<?xindex> -> index
// CHECK-NEXT: %from_elements = tensor.from_elements %1 : tensor<1xindex>
// CHECK-NEXT: %reshape = tensor.reshape %arg0(%from_elements) : (tensor<*xf32>, tensor<1xindex>) -> tensor<?xf32>
// CHECK-NEXT: %cst = arith.constant 5.000000e-01 : f32
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %dim = tensor.dim %reshape, %c0 : tensor<?xf32>
// CHECK-NEXT: %splat = tensor.splat %cst[%dim] : tensor<?xf32>
// CHECK-NEXT: %2 = arith.divf %reshape, %splat : tensor<?xf32>
// CHECK-NEXT: %3 = arith.fptoui %2 : tensor<?xf32> to tensor<?xi8>
// CHECK-NEXT: %reshape_0 = tensor.reshape %3(%0) : (tensor<?xi8>, tensor<?xindex>) -> tensor<*xi8>
// CHECK-NEXT: %4 = quant.scast %reshape_0 : tensor<*xi8> to tensor<*x!quant.uniform<u8:f32, 5.000000e-01>>
// CHECK-NEXT: %5 = quant.scast %4 : tensor<*x!quant.uniform<u8:f32, 5.000000e-01>> to tensor<*xi8>
// CHECK-NEXT: return %5 : tensor<*xi8>
// CHECK-NEXT: }
// CHECK-NEXT: func.func @axis(%arg0: tensor<?x2xf32>) -> tensor<?x2xi8> {
// CHECK-NEXT: %cst = arith.constant dense<[2.000000e+00, 3.000000e+00]> : tensor<2xf32>
// CHECK-NEXT: %cst_0 = arith.constant dense<[1, 2]> : tensor<2xi8>
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %dim = tensor.dim %arg0, %c0 : tensor<?x2xf32>
// CHECK-NEXT: %0 = tensor.empty(%dim) : tensor<?x2xi8>
// CHECK-NEXT: %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%arg0, %cst, %cst_0 : tensor<?x2xf32>, tensor<2xf32>, tensor<2xi8>) outs(%0 : tensor<?x2xi8>) {
// CHECK-NEXT: ^bb0(%in: f32, %in_1: f32, %in_2: i8, %out: i8):
// CHECK-NEXT: %4 = arith.divf %in, %in_1 : f32
// CHECK-NEXT: %5 = arith.sitofp %in_2 : i8 to f32
// CHECK-NEXT: %6 = arith.addf %4, %5 : f32
// CHECK-NEXT: %7 = arith.fptosi %6 : f32 to i8
// CHECK-NEXT: linalg.yield %7 : i8
// CHECK-NEXT: } -> tensor<?x2xi8>
// CHECK-NEXT: %2 = quant.scast %1 : tensor<?x2xi8> to tensor<?x2x!quant.uniform<i8:f32:1, {2.000000e+00:1,3.000000e+00:2}>>
// CHECK-NEXT: %3 = quant.scast %2 : tensor<?x2x!quant.uniform<i8:f32:1, {2.000000e+00:1,3.000000e+00:2}>> to tensor<?x2xi8>
// CHECK-NEXT: return %3 : tensor<?x2xi8>
// CHECK-NEXT: }
// CHECK-NEXT: func.func @unranked_axis(%arg0: tensor<*xi8>) -> tensor<*xf32> {
// CHECK-NEXT: %0 = quant.scast %arg0 : tensor<*xi8> to tensor<*x!quant.uniform<i8:f32:1, {2.000000e+00:1,3.000000e+00:2}>>
// CHECK-NEXT: %1 = quant.scast %0 : tensor<*x!quant.uniform<i8:f32:1, {2.000000e+00:1,3.000000e+00:2}>> to tensor<*xi8>
// CHECK-NEXT: %2 = shape.shape_of %1 : tensor<*xi8> -> tensor<?xindex>
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %head, %tail = "shape.split_at"(%2, %c1) : (tensor<?xindex>, index) -> (tensor<?xindex>, tensor<?xindex>)
// CHECK-NEXT: %3 = shape.num_elements %head : tensor<?xindex> -> index
// CHECK-NEXT: %head_0, %tail_1 = "shape.split_at"(%2, %c2) : (tensor<?xindex>, index) -> (tensor<?xindex>, tensor<?xindex>)
// CHECK-NEXT: %4 = shape.num_elements %tail_1 : tensor<?xindex> -> index
// CHECK-NEXT: %c2_2 = arith.constant 2 : index
// CHECK-NEXT: %from_elements = tensor.from_elements %3, %c2_2, %4 : tensor<3xindex>
// CHECK-NEXT: %reshape = tensor.reshape %1(%from_elements) : (tensor<*xi8>, tensor<3xindex>) -> tensor<?x2x?xi8>
// CHECK-NEXT: %cst = arith.constant dense<[2.000000e+00, 3.000000e+00]> : tensor<2xf32>
// CHECK-NEXT: %cst_3 = arith.constant dense<[1, 2]> : tensor<2xi8>
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %dim = tensor.dim %reshape, %c0 : tensor<?x2x?xi8>
// CHECK-NEXT: %c2_4 = arith.constant 2 : index
// CHECK-NEXT: %dim_5 = tensor.dim %reshape, %c2_4 : tensor<?x2x?xi8>
// CHECK-NEXT: %5 = tensor.empty(%dim, %dim_5) : tensor<?x2x?xf32>
// CHECK-NEXT: %6 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d1)>, affine_map<(d0, d1, d2) -> (d1)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%reshape, %cst, %cst_3 : tensor<?x2x?xi8>, tensor<2xf32>, tensor<2xi8>) outs(%5 : tensor<?x2x?xf32>) {
// CHECK-NEXT: ^bb0(%in: i8, %in_7: f32, %in_8: i8, %out: f32):
// CHECK-NEXT: %7 = arith.sitofp %in : i8 to f32
// CHECK-NEXT: %8 = arith.sitofp %in_8 : i8 to f32
// CHECK-NEXT: %9 = arith.subf %7, %8 : f32
// CHECK-NEXT: %10 = arith.mulf %9, %in_7 : f32
// CHECK-NEXT: linalg.yield %10 : f32
// CHECK-NEXT: } -> tensor<?x2x?xf32>
// CHECK-NEXT: %reshape_6 = tensor.reshape %6(%2) : (tensor<?x2x?xf32>, tensor<?xindex>) -> tensor<*xf32>
// CHECK-NEXT: return %reshape_6 : tensor<*xf32>
// CHECK-NEXT: }
// CHECK-NEXT: func.func @blocks(%arg0: tensor<2x4xi8>) -> tensor<2x4xf32> {
// CHECK-NEXT{LITERAL}: %0 = quant.scast %arg0 : tensor<2x4xi8> to tensor<2x4x!quant.uniform<i8:f32:{0:1, 1:2}, {{2.000000e+00:1, 3.000000e+00}, {4.000000e+00, 5.000000e+00:-2}}>>
// CHECK-NEXT{LITERAL}: %1 = quant.scast %0 : tensor<2x4x!quant.uniform<i8:f32:{0:1, 1:2}, {{2.000000e+00:1, 3.000000e+00}, {4.000000e+00, 5.000000e+00:-2}}>> to tensor<2x4xi8>
// CHECK-NEXT{LITERAL}: %cst = arith.constant dense<[[2.000000e+00, 3.000000e+00], [4.000000e+00, 5.000000e+00]]> : tensor<2x2xf32>
// CHECK-NEXT{LITERAL}: %cst_0 = arith.constant dense<[[1, 0], [0, -2]]> : tensor<2x2xi8>
// CHECK-NEXT: %2 = tensor.empty() : tensor<2x4xf32>
// CHECK-NEXT: %3 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1 floordiv 2)>, affine_map<(d0, d1) -> (d0, d1 floordiv 2)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%1, %cst, %cst_0 : tensor<2x4xi8>, tensor<2x2xf32>, tensor<2x2xi8>) outs(%2 : tensor<2x4xf32>) {
// CHECK-NEXT: ^bb0(%in: i8, %in_1: f32, %in_2: i8, %out: f32):
// CHECK-NEXT: %4 = arith.sitofp %in : i8 to f32
// CHECK-NEXT: %5 = arith.sitofp %in_2 : i8 to f32
// CHECK-NEXT: %6 = arith.subf %4, %5 : f32
// CHECK-NEXT: %7 = arith.mulf %6, %in_1 : f32
// CHECK-NEXT: linalg.yield %7 : f32
// CHECK-NEXT: } -> tensor<2x4xf32>
// CHECK-NEXT: return %3 : tensor<2x4xf32>
// CHECK-NEXT: }
