// RUN: pyopt %s --pass-pipeline="builtin.module(func.func(affine-simplify-min-max))" | FileCheck %s

// CHECK: threads(%[[X:[^,]*]], {{.*}}) in (%[[SIZE:[^ ]*]] =
// CHECK: %[[LANE:.*]] = gpu.lane_id
// CHECK-NEXT: gpu.printf "", %[[X]], %[[SIZE]], %[[LANE]]
func.func @ids(%n: index) {
  %c8 = arith.constant 8 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%x, %y, %z) in (%sx = %c8, %sy = %n, %sz = %n) {
    %id = affine.min affine_map<()[s0] -> (s0, 10)>()[%x]
    %size = affine.min affine_map<()[s0] -> (s0, 10)>()[%sx]
    %lane = gpu.lane_id
    %positive = affine.max affine_map<()[s0] -> (s0, -1)>()[%lane]
    gpu.printf "", %id, %size, %positive : index, index, index
    gpu.terminator
  }
  return
}
