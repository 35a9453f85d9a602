// RUN: pyopt %s | pyopt --mlir-print-op-generic | pyopt --transform-interpreter | FileCheck %s

// CHECK-LABEL: @row(
// CHECK: vector.fma %3, %2, %0 : vector<8xf32>
func.func @row(%a: vector<1x1xf32>, %b: vector<1x8xf32>, %c: vector<1x8xf32>) -> vector<1x8xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m,n,k)->(m,k)>,affine_map<(m,n,k)->(k,n)>,affine_map<(m,n,k)->(m,n)>], iterator_types = ["parallel","parallel","reduction"]} %a, %b, %c : vector<1x1xf32>, vector<1x8xf32> into vector<1x8xf32>
  return %r : vector<1x8xf32>
}

// CHECK-LABEL: @column(
// CHECK: vector.fma %1, %3, %0 : vector<8xf32>
func.func @column(%a: vector<8x1xf32>, %b: vector<1x1xf32>, %c: vector<8x1xf32>) -> vector<8x1xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m,n,k)->(m,k)>,affine_map<(m,n,k)->(k,n)>,affine_map<(m,n,k)->(m,n)>], iterator_types = ["parallel","parallel","reduction"]} %a, %b, %c : vector<8x1xf32>, vector<1x1xf32> into vector<8x1xf32>
  return %r : vector<8x1xf32>
}

// CHECK-LABEL: @outer(
// CHECK: vector.contract
func.func @outer(%a: vector<8x1xf32>, %b: vector<1x8xf32>, %c: vector<8x8xf32>) -> vector<8x8xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m,n,k)->(m,k)>,affine_map<(m,n,k)->(k,n)>,affine_map<(m,n,k)->(m,n)>], iterator_types = ["parallel","parallel","reduction"]} %a, %b, %c : vector<8x1xf32>, vector<1x8xf32> into vector<8x8xf32>
  return %r : vector<8x8xf32>
}

// CHECK-LABEL: @pairs(
// CHECK: x86vector.avx512.dot %0, %5, %1 : vector<32xbf16> -> vector<16xf32>
func.func @pairs(%a: vector<1x1x2xbf16>, %b: vector<1x16x2xbf16>, %c: vector<1x16xf32>) -> vector<1x16xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m,n,k,v)->(m,k,v)>,affine_map<(m,n,k,v)->(k,n,v)>,affine_map<(m,n,k,v)->(m,n)>], iterator_types = ["parallel","parallel","reduction","reduction"]} %a, %b, %c : vector<1x1x2xbf16>, vector<1x16x2xbf16> into vector<1x16xf32>
  return %r : vector<1x16xf32>
}

// CHECK-LABEL: @pairs_column(
// CHECK: x86vector.avx512.dot %0, %1, %5
func.func @pairs_column(%a: vector<4x1x2xbf16>, %b: vector<1x1x2xbf16>, %c: vector<4x1xf32>) -> vector<4x1xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m,n,k,v)->(m,k,v)>,affine_map<(m,n,k,v)->(k,n,v)>,affine_map<(m,n,k,v)->(m,n)>], iterator_types = ["parallel","parallel","reduction","reduction"]} %a, %b, %c : vector<4x1x2xbf16>, vector<1x1x2xbf16> into vector<4x1xf32>
  return %r : vector<4x1xf32>
}

// CHECK-LABEL: @quads(
// CHECK: x86vector.avx.dot.i8 %0, %5, %1 : vector<32xi8> -> vector<8xi32>
func.func @quads(%a: vector<1x1x4xi8>, %b: vector<1x8x4xi8>, %c: vector<1x8xi32>) -> vector<1x8xi32> {
  %r = vector.contract {indexing_maps = [affine_map<(m,n,k,v)->(m,k,v)>,affine_map<(m,n,k,v)->(k,n,v)>,affine_map<(m,n,k,v)->(m,n)>], iterator_types = ["parallel","parallel","reduction","reduction"]} %a, %b, %c : vector<1x1x4xi8>, vector<1x8x4xi8> into vector<1x8xi32>
  return %r : vector<1x8xi32>
}

// CHECK-LABEL: @quads_column(
// CHECK: x86vector.avx.dot.i8 %0, %1, %5
func.func @quads_column(%a: vector<4x1x4xi8>, %b: vector<1x1x4xi8>, %c: vector<4x1xi32>) -> vector<4x1xi32> {
  %r = vector.contract {indexing_maps = [affine_map<(m,n,k,v)->(m,k,v)>,affine_map<(m,n,k,v)->(k,n,v)>,affine_map<(m,n,k,v)->(m,n)>], iterator_types = ["parallel","parallel","reduction","reduction"]} %a, %b, %c : vector<4x1x4xi8>, vector<1x1x4xi8> into vector<4x1xi32>
  return %r : vector<4x1xi32>
}

// CHECK-LABEL: @too_wide(
// CHECK: vector.contract
func.func @too_wide(%a: vector<1x1x4xi8>, %b: vector<1x16x4xi8>, %c: vector<1x16xi32>) -> vector<1x16xi32> {
  %r = vector.contract {indexing_maps = [affine_map<(m,n,k,v)->(m,k,v)>,affine_map<(m,n,k,v)->(k,n,v)>,affine_map<(m,n,k,v)->(m,n)>], iterator_types = ["parallel","parallel","reduction","reduction"]} %a, %b, %c : vector<1x1x4xi8>, vector<1x16x4xi8> into vector<1x16xi32>
  return %r : vector<1x16xi32>
}

// CHECK-LABEL: @deep(
// CHECK: vector.contract
func.func @deep(%a: vector<1x2x2xbf16>, %b: vector<2x8x2xbf16>, %c: vector<1x8xf32>) -> vector<1x8xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m,n,k,v)->(m,k,v)>,affine_map<(m,n,k,v)->(k,n,v)>,affine_map<(m,n,k,v)->(m,n)>], iterator_types = ["parallel","parallel","reduction","reduction"]} %a, %b, %c : vector<1x2x2xbf16>, vector<2x8x2xbf16> into vector<1x8xf32>
  return %r : vector<1x8xf32>
}

// CHECK-LABEL: @halves(
// CHECK: vector.contract
func.func @halves(%a: vector<1x1x2xf16>, %b: vector<1x8x2xf16>, %c: vector<1x8xf32>) -> vector<1x8xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m,n,k,v)->(m,k,v)>,affine_map<(m,n,k,v)->(k,n,v)>,affine_map<(m,n,k,v)->(m,n)>], iterator_types = ["parallel","parallel","reduction","reduction"]} %a, %b, %c : vector<1x1x2xf16>, vector<1x8x2xf16> into vector<1x8xf32>
  return %r : vector<1x8xf32>
}

// CHECK-LABEL: @quad_halves(
// CHECK: vector.contract
func.func @quad_halves(%a: vector<1x1x4xbf16>, %b: vector<1x8x4xbf16>, %c: vector<1x8xf32>) -> vector<1x8xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m,n,k,v)->(m,k,v)>,affine_map<(m,n,k,v)->(k,n,v)>,affine_map<(m,n,k,v)->(m,n)>], iterator_types = ["parallel","parallel","reduction","reduction"]} %a, %b, %c : vector<1x1x4xbf16>, vector<1x8x4xbf16> into vector<1x8xf32>
  return %r : vector<1x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.x86vector.vector_contract_to_fma
      transform.apply_patterns.x86vector.vector_contract_to_packed_type_dot_product
    } : !transform.any_op
    transform.yield
  }
}
