// RUN: not pyopt %s --split-input-file 2>&1 | FileCheck %s

// CHECK: 'lhs' must be a vector type that matches the size of a SVE vector
func.func @indices(%a: vector<[2]xindex>) {
  arm_sme.outerproduct %a, %a : vector<[2]xindex>, vector<[2]xindex>
  return
}

// -----

// CHECK: result #0 must be a vector type that fits into a SME tile
func.func @fixed() {
  arm_sme.zero : vector<4x4xf32>
  return
}

// -----

// CHECK: tile element size equals input element size * 4
func.func @too_wide(%a: vector<[16]xi8>) {
  arm_sme.smopa_4way %a, %a : vector<[16]xi8>, vector<[16]xi8> into vector<[2]x[2]xi64>
  return
}

// -----

// CHECK: all of {result, base} have same element type
func.func @elements(%m: memref<?x?xi32>, %i: index) {
  arm_sme.tile_load %m[%i, %i] : memref<?x?xi32>, vector<[4]x[4]xf32>
  return
}
