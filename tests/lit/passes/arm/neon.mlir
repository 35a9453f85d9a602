// RUN: pyopt %s | pyopt --arm-neon-2d-to-intr | FileCheck %s

// CHECK: %[[FLAT:.*]] = vector.shape_cast %arg1 : vector<2x4xi8> to vector<8xi8>
// CHECK: arm_neon.intr.sdot %arg0, %[[FLAT]], %{{.*}} : vector<8xi8>, vector<8xi8> to vector<2xi32>
func.func @rows(%a: vector<2xi32>, %b: vector<2x4xi8>, %c: vector<2x4xi8>) -> vector<2xi32> {
  %r = arm_neon.2d.sdot %a, %b, %c : vector<2x4xi8>, vector<2x4xi8> to vector<2xi32>
  return %r : vector<2xi32>
}
