// RUN: pyopt %s | pyopt --transform-interpreter | FileCheck %s

#a = affine_map<(m, n, k) -> (m, k)>
#b = affine_map<(m, n, k) -> (k, n)>
#c = affine_map<(m, n, k) -> (m, n)>
// CHECK-COUNT-4: vector.transfer_read {{.*}} vector<16x8xf16>
// CHECK-COUNT-4: vector.transfer_read {{.*}} vector<8x16xf16>
// CHECK-COUNT-8: vector.contract {{.*}} vector<16x8xf16>, vector<8x16xf16> into vector<16x16xf16>
// CHECK-COUNT-4: arith.addf
// CHECK-COUNT-4: vector.transfer_write {{.*}} memref
// CHECK-COUNT-4: vector.transfer_write {{.*}} tensor
func.func @f(%A: memref<32x32xf16>, %C: memref<32x32xf16>, %T: tensor<32x32xf16>, %i: index) -> tensor<32x32xf16> {
  %z = arith.constant 0.0 : f16
  %a = vector.transfer_read %A[%i, %i], %z {in_bounds = [true, true]} : memref<32x32xf16>, vector<32x16xf16>
  %b = vector.transfer_read %A[%i, %i], %z {in_bounds = [true, true], permutation_map = affine_map<(a,b)->(b,a)>} : memref<32x32xf16>, vector<16x32xf16>
  %c = vector.transfer_read %C[%i, %i], %z : memref<32x32xf16>, vector<32x32xf16>
  %d = vector.contract {indexing_maps = [#a, #b, #c], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<32x16xf16>, vector<16x32xf16> into vector<32x32xf16>
  %e = arith.addf %d, %c : vector<32x32xf16>
  vector.transfer_write %e, %C[%i, %i] {in_bounds = [true, true]} : vector<32x32xf16>, memref<32x32xf16>
  %t = vector.transfer_write %e, %T[%i, %i] {in_bounds = [true, true]} : vector<32x32xf16>, tensor<32x32xf16>
  return %t : tensor<32x32xf16>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %r : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.gpu.unroll_vectors_subgroup_mma [16, 16, 8]
    } : !transform.any_op
    transform.yield
  }
}
