// RUN: pyopt %s | pyopt --transform-interpreter | FileCheck %s
// RUN: pyopt %s --convert-vector-to-llvm="enable-arm-neon enable-arm-sve enable-arm-i8mm enable-arm-bf16" | FileCheck %s --check-prefix=LLVM

#matrix = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
#vector = {indexing_maps = [affine_map<(n, k) -> (k)>, affine_map<(n, k) -> (n, k)>, affine_map<(n, k) -> (n)>], iterator_types = ["parallel", "reduction"]}

// CHECK-LABEL: @signed(
// CHECK-COUNT-4: arm_neon.intr.smmla
// LLVM-COUNT-4: arm_neon.intr.smmla
func.func @signed(%a: vector<4x16xi8>, %b: vector<2x16xi8>, %acc: vector<4x2xi32>) -> vector<4x2xi32> {
  %wide_a = arith.extsi %a : vector<4x16xi8> to vector<4x16xi32>
  %wide_b = arith.extsi %b : vector<2x16xi8> to vector<2x16xi32>
  %sum = vector.contract #matrix %wide_a, %wide_b, %acc : vector<4x16xi32>, vector<2x16xi32> into vector<4x2xi32>
  return %sum : vector<4x2xi32>
}

// CHECK-LABEL: @swapped(
// CHECK-COUNT-2: arm_neon.intr.usmmla
// LLVM-COUNT-2: arm_neon.intr.usmmla
func.func @swapped(%a: vector<2x8xi4>, %b: vector<4x8xi4>, %acc: vector<2x4xi32>) -> vector<2x4xi32> {
  %wide_a = arith.extsi %a : vector<2x8xi4> to vector<2x8xi32>
  %wide_b = arith.extui %b : vector<4x8xi4> to vector<4x8xi32>
  %sum = vector.contract #matrix %wide_a, %wide_b, %acc : vector<2x8xi32>, vector<4x8xi32> into vector<2x4xi32>
  return %sum : vector<2x4xi32>
}

// CHECK-LABEL: @one_row(
// CHECK-COUNT-2: arm_neon.intr.ummla
// LLVM-COUNT-2: arm_neon.intr.ummla
func.func @one_row(%a: vector<8xi8>, %b: vector<4x8xi8>, %acc: vector<4xi32>) -> vector<4xi32> {
  %wide_a = arith.extui %a : vector<8xi8> to vector<8xi32>
  %wide_b = arith.extui %b : vector<4x8xi8> to vector<4x8xi32>
  %sum = vector.contract #vector %wide_a, %wide_b, %acc : vector<8xi32>, vector<4x8xi32> into vector<4xi32>
  return %sum : vector<4xi32>
}

// CHECK-LABEL: @bfloats(
// CHECK-COUNT-2: arm_neon.intr.bfmmla
// LLVM-COUNT-2: arm_neon.intr.bfmmla
func.func @bfloats(%a: vector<1x8xbf16>, %b: vector<2x8xbf16>, %acc: vector<1x2xf32>) -> vector<1x2xf32> {
  %sum = vector.contract #matrix %a, %b, %acc : vector<1x8xbf16>, vector<2x8xbf16> into vector<1x2xf32>
  return %sum : vector<1x2xf32>
}

// CHECK-LABEL: @scalable(
// CHECK-COUNT-4: arm_sve.usmmla
// LLVM-COUNT-4: arm_sve.intr.usmmla
func.func @scalable(%a: vector<4x8xi8>, %b: vector<[4]x8xi8>, %acc: vector<4x[4]xi32>) -> vector<4x[4]xi32> {
  %wide_a = arith.extui %a : vector<4x8xi8> to vector<4x8xi32>
  %wide_b = arith.extsi %b : vector<[4]x8xi8> to vector<[4]x8xi32>
  %sum = vector.contract #matrix %wide_a, %wide_b, %acc : vector<4x8xi32>, vector<[4]x8xi32> into vector<4x[4]xi32>
  return %sum : vector<4x[4]xi32>
}

// CHECK-LABEL: @scalable_swapped(
// CHECK-COUNT-2: arm_sve.usmmla
// LLVM-COUNT-2: arm_sve.intr.usmmla
func.func @scalable_swapped(%a: vector<2x8xi8>, %b: vector<[4]x8xi8>, %acc: vector<2x[4]xi32>) -> vector<2x[4]xi32> {
  %wide_a = arith.extsi %a : vector<2x8xi8> to vector<2x8xi32>
  %wide_b = arith.extui %b : vector<[4]x8xi8> to vector<[4]x8xi32>
  %sum = vector.contract #matrix %wide_a, %wide_b, %acc : vector<2x8xi32>, vector<[4]x8xi32> into vector<2x[4]xi32>
  return %sum : vector<2x[4]xi32>
}

// CHECK-LABEL: @scalable_bfloats(
// CHECK-COUNT-2: arm_sve.intr.bfmmla
// LLVM-COUNT-2: arm_sve.intr.bfmmla
func.func @scalable_bfloats(%a: vector<2x4xbf16>, %b: vector<[4]x4xbf16>, %acc: vector<2x[4]xf32>) -> vector<2x[4]xf32> {
  %sum = vector.contract #matrix %a, %b, %acc : vector<2x4xbf16>, vector<[4]x4xbf16> into vector<2x[4]xf32>
  return %sum : vector<2x[4]xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.arm_neon.vector_contract_to_i8mm
      transform.apply_patterns.arm_neon.vector_contract_to_bfmmla
      transform.apply_patterns.arm_sve.vector_contract_to_i8mm
      transform.apply_patterns.arm_sve.vector_contract_to_bfmmla
    } : !transform.any_op
    transform.yield
  }
}
