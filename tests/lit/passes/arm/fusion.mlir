// RUN: pyopt %s --arm-sme-outer-product-fusion | FileCheck %s

// CHECK-LABEL: @pair
// CHECK-COUNT-4: vector.interleave
// CHECK: arm_sme.fmops_2way {{.*}} acc(%arg3) masks(
func.func @pair(%a: vector<2x[4]xf16>, %b: vector<[8]xf16>, %p: vector<[4]xi1>, %acc: vector<[4]x[4]xf32>) -> vector<[4]x[4]xf32> {
  %rows = arith.extf %a : vector<2x[4]xf16> to vector<2x[4]xf32>
  %halves = arith.extf %b : vector<[8]xf16> to vector<[8]xf32>
  %a0 = vector.extract %rows[0] : vector<[4]xf32> from vector<2x[4]xf32>
  %a1 = vector.extract %rows[1] : vector<[4]xf32> from vector<2x[4]xf32>
  %b0 = vector.scalable.extract %halves[0] : vector<[4]xf32> from vector<[8]xf32>
  %b1 = vector.scalable.extract %halves[4] : vector<[4]xf32> from vector<[8]xf32>
  %0 = arm_sme.outerproduct %a0, %b0 kind<sub> acc(%acc) masks(%p, %p) : vector<[4]xf32>, vector<[4]xf32>
  %1 = arm_sme.outerproduct %a1, %b1 kind<sub> acc(%0) masks(%p, %p) : vector<[4]xf32>, vector<[4]xf32>
  return %1 : vector<[4]x[4]xf32>
}

// CHECK-LABEL: @quad
// CHECK-COUNT-6: vector.interleave
// CHECK: arm_sme.sumopa_4way
func.func @quad(%x: vector<[4]xi8>, %y: vector<[4]xi8>) -> vector<[4]x[4]xi32> {
  %a = arith.extsi %x : vector<[4]xi8> to vector<[4]xi32>
  %b = arith.extsi %y : vector<[4]xi8> to vector<[4]xi32>
  %c = arith.extui %x : vector<[4]xi8> to vector<[4]xi32>
  %d = arith.extui %y : vector<[4]xi8> to vector<[4]xi32>
  %0 = arm_sme.outerproduct %a, %c : vector<[4]xi32>, vector<[4]xi32>
  %1 = arm_sme.outerproduct %a, %d acc(%0) : vector<[4]xi32>, vector<[4]xi32>
  %2 = arm_sme.outerproduct %b, %c acc(%1) : vector<[4]xi32>, vector<[4]xi32>
  %3 = arm_sme.outerproduct %b, %d acc(%2) : vector<[4]xi32>, vector<[4]xi32>
  return %3 : vector<[4]x[4]xi32>
}
