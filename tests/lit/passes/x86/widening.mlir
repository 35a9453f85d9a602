// RUN: pyopt %s | pyopt --mlir-print-op-generic | pyopt --transform-interpreter | FileCheck %s

#a = affine_map<(m,n,k,v)->(m,k,v)>
#b = affine_map<(m,n,k,v)->(k,n,v)>
#c = affine_map<(m,n,k,v)->(m,n)>

// CHECK-LABEL: @row(
// CHECK: memref.subview %arg0[%arg3, %arg4, 1] [1, 1, 1]
// CHECK: x86vector.avx.bcst_to_f32.packed %subview :
// CHECK-NEXT: odd.indexed_to_f32 %subview_1
// CHECK: even.indexed_to_f32 %subview_1
// CHECK-NEXT: vector.fma %4, %5, %3
func.func @row(%A: memref<4x4x2xbf16>, %B: memref<4x32x2xbf16>, %c: vector<1x8xf32>, %i: index, %j: index) -> vector<1x8xf32> {
  %c0 = arith.constant 0 : index
  %p = ub.poison : bf16
  %a = vector.transfer_read %A[%i, %j, %c0], %p {in_bounds = [true, true, true]} : memref<4x4x2xbf16>, vector<1x1x2xbf16>
  %b = vector.transfer_read %B[%i, %j, %c0], %p {in_bounds = [true, true, true]} : memref<4x32x2xbf16>, vector<1x8x2xbf16>
  %r = vector.contract {indexing_maps = [#a, #b, #c], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} %a, %b, %c : vector<1x1x2xbf16>, vector<1x8x2xbf16> into vector<1x8xf32>
  return %r : vector<1x8xf32>
}

// CHECK-LABEL: @packed_column(
// CHECK: memref.subview %arg1[%arg3, %arg4, 1] [1, 1, 1]
// CHECK: x86vector.avx.bcst_to_f32.packed %subview :
// CHECK-NEXT: odd.indexed_to_f32 %subview_1
// CHECK: even.indexed_to_f32 %subview_1
// CHECK-NEXT: vector.fma %4, %5, %3
func.func @packed_column(%A: memref<8x1x2xbf16>, %B: memref<4x32x2xbf16>, %c: vector<4x1xf32>, %i: index, %j: index) -> vector<4x1xf32> {
  %c0 = arith.constant 0 : index
  %p = ub.poison : bf16
  %a = vector.load %A[%i, %j, %c0] : memref<8x1x2xbf16>, vector<4x1x2xbf16>
  %b = vector.load %B[%i, %j, %c0] : memref<4x32x2xbf16>, vector<1x1x2xbf16>
  %r = vector.contract {indexing_maps = [#a, #b, #c], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} %a, %b, %c : vector<4x1x2xbf16>, vector<1x1x2xbf16> into vector<4x1xf32>
  return %r : vector<4x1xf32>
}

// CHECK-LABEL: @column(
// CHECK: vector.contract
func.func @column(%A: memref<4x4x2xbf16>, %B: memref<4x32x2xbf16>, %c: vector<4x1xf32>, %i: index, %j: index) -> vector<4x1xf32> {
  %c0 = arith.constant 0 : index
  %p = ub.poison : bf16
  %a = vector.load %A[%i, %j, %c0] : memref<4x4x2xbf16>, vector<4x1x2xbf16>
  %b = vector.load %B[%i, %j, %c0] : memref<4x32x2xbf16>, vector<1x1x2xbf16>
  %r = vector.contract {indexing_maps = [#a, #b, #c], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} %a, %b, %c : vector<4x1x2xbf16>, vector<1x1x2xbf16> into vector<4x1xf32>
  return %r : vector<4x1xf32>
}

// CHECK-LABEL: @gaps(
// CHECK: vector.contract
func.func @gaps(%A: memref<4x4x2xbf16>, %B: memref<4x32x4xbf16>, %c: vector<1x4xf32>, %i: index, %j: index) -> vector<1x4xf32> {
  %c0 = arith.constant 0 : index
  %p = ub.poison : bf16
  %a = vector.transfer_read %A[%i, %j, %c0], %p {in_bounds = [true, true, true]} : memref<4x4x2xbf16>, vector<1x1x2xbf16>
  %b = vector.transfer_read %B[%i, %j, %c0], %p {in_bounds = [true, true, true]} : memref<4x32x4xbf16>, vector<1x4x2xbf16>
  %r = vector.contract {indexing_maps = [#a, #b, #c], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} %a, %b, %c : vector<1x1x2xbf16>, vector<1x4x2xbf16> into vector<1x4xf32>
  return %r : vector<1x4xf32>
}

// CHECK-LABEL: @unknown_start(
// CHECK: vector.contract
func.func @unknown_start(%A: memref<4x4x2xbf16>, %B: memref<4x32x2xbf16>, %c: vector<1x8xf32>, %i: index, %j: index) -> vector<1x8xf32> {
  %c0 = arith.constant 0 : index
  %p = ub.poison : bf16
  %a = vector.transfer_read %A[%i, %j, %i], %p {in_bounds = [true, true, true]} : memref<4x4x2xbf16>, vector<1x1x2xbf16>
  %b = vector.transfer_read %B[%i, %j, %i], %p {in_bounds = [true, true, true]} : memref<4x32x2xbf16>, vector<1x8x2xbf16>
  %r = vector.contract {indexing_maps = [#a, #b, #c], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} %a, %b, %c : vector<1x1x2xbf16>, vector<1x8x2xbf16> into vector<1x8xf32>
  return %r : vector<1x8xf32>
}

// CHECK-LABEL: @overwritten(
// CHECK: vector.contract
func.func @overwritten(%A: memref<4x4x2xbf16>, %B: memref<4x32x2xbf16>, %c: vector<1x8xf32>, %i: index, %j: index) -> vector<1x8xf32> {
  %c0 = arith.constant 0 : index
  %p = ub.poison : bf16
  %a = vector.transfer_read %A[%i, %j, %c0], %p {in_bounds = [true, true, true]} : memref<4x4x2xbf16>, vector<1x1x2xbf16>
  %b = vector.transfer_read %B[%i, %j, %c0], %p {in_bounds = [true, true, true]} : memref<4x32x2xbf16>, vector<1x8x2xbf16>
  memref.store %p, %B[%i, %j, %c0] : memref<4x32x2xbf16>
  %r = vector.contract {indexing_maps = [#a, #b, #c], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} %a, %b, %c : vector<1x1x2xbf16>, vector<1x8x2xbf16> into vector<1x8xf32>
  return %r : vector<1x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.x86vector.vector_contract_bf16_to_fma
    } : !transform.any_op
    transform.yield
  }
}
