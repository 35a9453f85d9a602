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

// CHECK-LABEL: @lift
// CHECK: %[[TURNED:.*]] = memref.transpose
// CHECK: vector.transfer_read %[[TURNED]]{{.*}} vector<4x[8]xi8>
// CHECK: arith.extsi
func.func @lift(%m: memref<?x?xi8>, %i: index, %j: index, %p: i8) -> vector<4x[8]xi32> {
  %k = vector.create_mask %i, %j : vector<[8]x4xi1>
  %r = vector.transfer_read %m[%i, %j], %p, %k {in_bounds = [true, true]} : memref<?x?xi8>, vector<[8]x4xi8>
  %e = arith.extsi %r : vector<[8]x4xi8> to vector<[8]x4xi32>
  %t = vector.transpose %e, [1, 0] : vector<[8]x4xi32> to vector<4x[8]xi32>
  return %t : vector<4x[8]xi32>
}

// CHECK-LABEL: @masked_columns
// CHECK-COUNT-2: vector.insert
// CHECK: index.mins
// CHECK: vector.transfer_write {{.*}} : vector<[4]x[4]xf32>
func.func @masked_columns(%v: vector<2x[4]xf32>, %m: memref<?x?xf32>, %i: index, %j: index) {
  %k = vector.create_mask %i, %j : vector<[4]x2xi1>
  %t = vector.transpose %v, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
  vector.transfer_write %t, %m[%i, %j], %k {in_bounds = [true, true]} : vector<[4]x2xf32>, memref<?x?xf32>
  return
}

// CHECK-LABEL: @columns
// CHECK: vector.create_mask %c4_vscale, %c2
// CHECK: vector.transfer_write {{.*}} : vector<[4]x[4]xf32>
func.func @columns(%v: vector<2x[4]xf32>, %m: memref<?x?xf32>, %i: index, %j: index) {
  %t = vector.transpose %v, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
  vector.transfer_write %t, %m[%i, %j] : vector<[4]x2xf32>, memref<?x?xf32>
  return
}
