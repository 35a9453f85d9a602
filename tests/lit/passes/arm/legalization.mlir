// RUN: pyopt %s --arm-sme-vector-legalization | FileCheck %s

// CHECK-LABEL: @one_mask
// CHECK: %[[ROWS:.*]] = arith.select
// CHECK: vector.create_mask %[[ROWS]], %arg2 : vector<[4]x[4]xi1>
func.func @one_mask(%k: index, %i: index, %j: index) -> vector<[4]x[4]xi1> {
  %masks = vector.create_mask %k, %i, %j : vector<4x[4]x[4]xi1>
  %mask = vector.extract %masks[2] : vector<[4]x[4]xi1> from vector<4x[4]x[4]xi1>
  return %mask : vector<[4]x[4]xi1>
}

// CHECK-LABEL: @column
// CHECK: scf.for
// CHECK: memref.load
// CHECK: vector.shape_cast %{{.*}} : vector<[4]xf32> to vector<[4]x1xf32>
func.func @column(%m: memref<?x?xf32>, %i: index, %j: index, %pad: f32) -> vector<[4]x1xf32> {
  %column = vector.transfer_read %m[%i, %j], %pad {in_bounds = [true, true]} : memref<?x?xf32>, vector<[4]x1xf32>
  return %column : vector<[4]x1xf32>
}

// CHECK-LABEL: @signature(%arg0: vector<[4]x[4]xi32>, %arg1: vector<[4]x[4]xi32>)
// CHECK: return %arg0, %arg1
func.func @signature(%tiles: vector<[4]x[8]xi32>) -> vector<[4]x[8]xi32> {
  return %tiles : vector<[4]x[8]xi32>
}
